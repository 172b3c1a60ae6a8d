import { EngineError } from './errors.js';
import { pathKey, type CategoryPath } from './paths.js';

/** What people have written about a category, besides its name. */
export interface CategoryWording {
  /** What belongs in the category. */
  readonly description?: string | null;
  /** Other words for the category, or for what is in it. */
  readonly synonyms?: readonly string[];
  /** The category's names by language tag. */
  readonly translations?: Readonly<Record<string, string>>;
}

export interface TaxonomyCategory extends CategoryWording {
  readonly path: CategoryPath;
  /** The category's own id, such as `3032` in Google's taxonomy. */
  readonly externalId?: string | null;
  /** False if the category may not be an answer. */
  readonly assignable?: boolean;
}

/** A category may be given by its path alone. A parent that is not listed is no answer. */
export type Taxonomy = readonly (CategoryPath | TaxonomyCategory)[];

const isString = (value: unknown): value is string => typeof value === 'string';
const isStringList = (value: unknown): boolean => Array.isArray(value) && value.every(isString);

export function isPath(path: unknown): path is CategoryPath {
  return Array.isArray(path) && path.length > 0 && path.every((name) => isString(name) && name !== '');
}

function isCategory(given: unknown): given is TaxonomyCategory {
  const { path, externalId, assignable, description, synonyms, translations } = (given ?? {}) as Record<
    string,
    unknown
  >;
  return (
    isPath(path) &&
    isString(externalId ?? '') &&
    typeof (assignable ?? true) === 'boolean' &&
    isString(description ?? '') &&
    isStringList(synonyms ?? []) &&
    typeof (translations ?? {}) === 'object' &&
    isStringList(Object.values(translations ?? {}))
  );
}

/** Checked at run time, because callers in plain JavaScript can pass anything. Of two with one path, the last counts. */
export function checkedCategories(taxonomy: Taxonomy): TaxonomyCategory[] {
  const refusal = (message: string) => new EngineError('INVALID_INPUT', message, 'taxonomy');
  const given: unknown = taxonomy;
  if (!Array.isArray(given)) throw refusal('The taxonomy must be a list of categories.');
  const categories = given.map((entry: unknown, at) => {
    const category = Array.isArray(entry) ? { path: entry } : entry;
    if (isCategory(category)) return category;
    throw refusal(
      `Category ${at + 1} of the taxonomy must be a path such as ["Vehicles", "Cars"], or an object with such a path and any of externalId, assignable, description, synonyms and translations.`,
    );
  });
  return [...new Map(categories.map((category) => [pathKey(category.path), category])).values()];
}
