import type { CategoryPath } from '../../engine/base.js';
import { pathInCell } from '../base/label-values.js';
import { properties, tableOf, toCsv } from '../tables/table.js';

export interface WrittenCategory {
  readonly id: string;
  readonly parentId: string | null;
  readonly path: CategoryPath;
  readonly assignable: boolean;
  readonly description: string | null;
  readonly synonyms: readonly string[];
  readonly translations: Readonly<Record<string, string>>;
}

type Writer = (categories: readonly WrittenCategory[], version: number) => string;

function list(heading: string, separator: string, categories: readonly WrittenCategory[]): string {
  const lines = categories.map(({ id, path }) => {
    const plainId = /^[^\s"#]\S*$/.test(id) ? id : `"${id.replace(/["\\]/g, '\\$&')}"`;
    return `${plainId} ${separator} ${pathInCell(path)}\n`;
  });
  return `# ${heading}\n${lines.join('')}`;
}

function traitColumns(categories: readonly WrittenCategory[]) {
  const languages = [...new Set(categories.flatMap(({ translations }) => Object.keys(translations)))].sort();
  const names = languages.map(
    (tag) => [`name (${tag})`, (each: WrittenCategory) => each.translations[tag]] as const,
  );
  return {
    ...properties('assignable'),
    ...Object.fromEntries(names),
    ...(categories.some(({ description }) => description !== null) && properties('description')),
    // The last separator keeps a lone synonym with a comma in one piece.
    ...(categories.some(({ synonyms }) => synonyms.length > 0) && {
      synonyms: ({ synonyms }: WrittenCategory) =>
        synonyms.join(' | ') + (synonyms.length === 1 && /[,;]/.test(synonyms[0]) ? ' |' : ''),
    }),
  };
}

/** Each writer takes the categories with parents first and siblings in order. */
export const TAXONOMY_WRITERS = {
  GOOGLE: (all, version) => list(`Google_Product_Taxonomy_Version: ${version}`, '-', all),
  SHOPIFY: (all, version) => list(`Shopify Product Taxonomy - Categories: ${version}`, ':', all),
  PATHS: (all) =>
    toCsv(tableOf(all, { ...properties('id'), path: ({ path }) => pathInCell(path), ...traitColumns(all) })),
  PARENTS: (all) =>
    toCsv(
      tableOf(all, {
        ...properties('id'),
        'parent id': ({ parentId }) => parentId,
        name: ({ path }) => path.at(-1),
        ...traitColumns(all),
      }),
    ),
} satisfies Record<string, Writer>;

export type TaxonomyFormat = keyof typeof TAXONOMY_WRITERS;
