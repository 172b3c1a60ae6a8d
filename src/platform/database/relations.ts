import type { Order, Slice } from './collection.js';
import type { Reader } from './database.js';
import { Prisma } from './generated/client.js';
import { identifier } from './insert-rows.js';

/** A one-to-many relation whose children are paged. */
export interface Relation {
  readonly parent: Prisma.ModelName;
  readonly child: Prisma.ModelName;
  readonly foreignKey: string;
  readonly order: Order;
}

export const RELATIONS = {
  apiKeysOfAccount: { parent: 'Account', child: 'ApiKey', foreignKey: 'accountId', order: 'asc' },
  corporaOfTaxonomy: { parent: 'Taxonomy', child: 'Corpus', foreignKey: 'taxonomyId', order: 'asc' },
  documentsOfCorpus: { parent: 'Corpus', child: 'Document', foreignKey: 'corpusId', order: 'asc' },
  modelsOfCorpus: { parent: 'Corpus', child: 'Model', foreignKey: 'corpusId', order: 'desc' },
  modelsOfTaxonomy: { parent: 'Taxonomy', child: 'Model', foreignKey: 'taxonomyId', order: 'desc' },
  predictionsOfListing: { parent: 'Listing', child: 'Prediction', foreignKey: 'listingId', order: 'desc' },
} satisfies Record<string, Relation>;

/** The same slice of each parent's children, in one statement. Prisma's `include` would read every child. */
export function sliceChildren(
  reader: Reader,
  relation: Relation,
  parentIds: readonly number[],
  slice: Slice,
) {
  const child = identifier(relation.child);
  const direction = Prisma.raw(relation.order);
  const beyond = Prisma.raw(relation.order === 'asc' ? '>' : '<');
  return reader.$queryRaw<{ parentId: number; id: number }[]>`
    SELECT parent."id" AS "parentId", child."id"
    FROM ${identifier(relation.parent)} AS parent
    JOIN ${child} AS child ON child."id" IN (
      SELECT sibling."id" FROM ${child} AS sibling
      WHERE sibling.${identifier(relation.foreignKey)} = parent."id"
        ${slice.after === undefined ? Prisma.empty : Prisma.sql`AND sibling."id" ${beyond} ${slice.after}`}
      ORDER BY sibling."id" ${direction} LIMIT ${slice.limit})
    WHERE parent."id" IN (${Prisma.join([...parentIds])})
    ORDER BY child."id" ${direction}`;
}

export async function countChildren(reader: Reader, relation: Relation, parentIds: readonly number[]) {
  const foreignKey = identifier(relation.foreignKey);
  const rows = await reader.$queryRaw<{ parentId: number; count: bigint }[]>`
    SELECT ${foreignKey} AS "parentId", COUNT(*) AS "count" FROM ${identifier(relation.child)}
    WHERE ${foreignKey} IN (${Prisma.join([...parentIds])}) GROUP BY ${foreignKey}`;
  return new Map(rows.map(({ parentId, count }) => [parentId, Number(count)]));
}
