// The ways in which a category is put into words. A text's score for the category is that for the best of them.
import { pathKey, type CategoryPath } from '../base/paths.js';
import type { TaxonomyCategory } from '../base/taxonomy.js';
import { encoderTextOf } from '../text/encoder-text.js';
import { spokenName } from './passage.js';

/** A category as names see it. */
export interface NamedCategory {
  readonly path: CategoryPath;
  /** Its synonyms, translations and description. */
  readonly otherWords: readonly string[];
}

export interface Wording {
  readonly category: number;
  /** The path, with other words in place of the category's own name where this is not the first wording. */
  readonly phrases: readonly string[];
}

/** Each wording costs as much as a category, and a large tree may come in dozens of languages. */
const MOST_TRANSLATIONS = 4;

/** Translations into `language` come first. */
export function namedCategoryOf(category: TaxonomyCategory, language: string): NamedCategory {
  const { path, description, synonyms, translations } = category;
  const isPreferred = (tag: string): number => Number(tag.split('-')[0] === language);
  const translated = Object.entries(translations ?? {})
    .sort(([a], [b]) => isPreferred(b) - isPreferred(a))
    .slice(0, MOST_TRANSLATIONS)
    .map(([, name]) => name);
  const words = [...(synonyms ?? []), ...translated, description ?? ''].filter(Boolean).map(encoderTextOf);
  return { path, otherWords: [...new Set(words)].filter((each) => each !== '' && each !== path.at(-1)) };
}

export function wordingsOf(categories: readonly NamedCategory[]): Wording[] {
  return categories.flatMap(({ path, otherWords }, category) => {
    const names = path.map(spokenName);
    const others = otherWords.map((words) => [...names.slice(0, -1), words]);
    return [names, ...others].map((phrases) => ({ category, phrases }));
  });
}

/** For each category: whether another lies directly under it. */
export function parentsAmong(categories: readonly { readonly path: CategoryPath }[]): boolean[] {
  const parents = new Set(categories.map(({ path }) => pathKey(path.slice(0, -1))));
  return categories.map(({ path }) => parents.has(pathKey(path)));
}

/**
 * The candidates that machines for `learnt` lack. A category above a learnt one is left out too: the documents show that
 * people file below it.
 */
export function unlearntAmong<Category extends { readonly path: CategoryPath }>(
  candidates: readonly Category[],
  learnt: readonly CategoryPath[],
): Category[] {
  const covered = new Set(
    learnt.flatMap((path) => path.map((_, depth) => pathKey(path.slice(0, depth + 1)))),
  );
  return candidates.filter(({ path }) => !covered.has(pathKey(path)));
}
