import { z } from 'zod';
import type { CategoryPath } from '../../engine/base.js';
import type { Category } from '../database/generated/client.js';
import { jsonText, storedAs } from '../database/json-column.js';

/** A category's row, with its JSON columns parsed. */
export interface CategoryRow extends Readonly<
  Omit<Category, 'formerSlugs' | 'formerPaths' | 'translations' | 'synonyms'>
> {
  readonly formerSlugs: readonly string[];
  readonly formerPaths: readonly CategoryPath[];
  readonly translations: Readonly<Record<string, string>>;
  readonly synonyms: readonly string[];
}

const FORMER_SLUGS = storedAs(z.array(z.string())).column<CategoryRow['formerSlugs']>('Category.formerSlugs');

const FORMER_PATHS = storedAs(z.array(z.array(z.string()))).column<CategoryRow['formerPaths']>(
  'Category.formerPaths',
);

const TRANSLATIONS = storedAs(z.record(z.string(), z.string())).column<CategoryRow['translations']>(
  'Category.translations',
);

const SYNONYMS = storedAs(z.array(z.string())).column<CategoryRow['synonyms']>('Category.synonyms');

export function parseCategory(row: Category): CategoryRow {
  return {
    ...row,
    formerSlugs: FORMER_SLUGS.read(row.formerSlugs),
    formerPaths: FORMER_PATHS.read(row.formerPaths),
    translations: TRANSLATIONS.read(row.translations),
    synonyms: row.synonyms === null ? [] : SYNONYMS.read(row.synonyms),
  };
}

/** The category's columns, as `insertRows` takes them. */
export function categoryColumns(row: CategoryRow) {
  return {
    ...row,
    formerSlugs: jsonText(FORMER_SLUGS, row.formerSlugs),
    formerPaths: jsonText(FORMER_PATHS, row.formerPaths),
    translations: jsonText(TRANSLATIONS, row.translations),
    synonyms: row.synonyms.length === 0 ? null : jsonText(SYNONYMS, row.synonyms),
  };
}
