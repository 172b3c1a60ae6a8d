// Keeps ListingWords, SearchWord and ListingAttribute in step with the listings.
import { isDeepStrictEqual } from 'node:util';
import { withAttributes } from '../../database/attributes-column.js';
import type { Transaction } from '../../database/database.js';
import { Prisma } from '../../database/generated/client.js';
import { chunksOf, identifier, insertRows, replacing } from '../../database/insert-rows.js';
import { attributeRowsOf } from '../../database/search-entries/attribute-rows.js';
import { addWords } from '../../database/search/full-text.js';
import { tokensOf } from '../../database/search-entries/tokens.js';
import type { ListingState } from './listing-state.js';
import { selectListings, type ListingCondition } from './selection.js';

interface Revision {
  readonly id: number;
  readonly before: ListingState | undefined;
  readonly after: ListingState;
}

/** Must follow any change to the listings' `published` or `categoryId`. */
export async function refreshSearchPlaces(
  transaction: Transaction,
  selection: ListingCondition,
): Promise<void> {
  const category = Prisma.sql`"categoryId" = "Listing"."categoryId"`;
  const changes = {
    ListingWords: Prisma.sql`${category}, "published" = "Listing"."published"`,
    ListingAttribute: category,
  };
  for (const [table, change] of Object.entries(changes))
    await transaction.$executeRaw`
      UPDATE ${identifier(table)} SET ${change} FROM "Listing" WHERE "Listing"."id" = ${identifier(table)}."id" AND ${selection}`;
}

async function indexWords(transaction: Transaction, revisions: readonly Revision[]): Promise<void> {
  const words = new Set<string>();
  const rows = revisions.map(({ id, after }) => {
    const { taxonomyId, published, categoryId } = after;
    return { id, taxonomyId, published, categoryId, tokens: tokensOf(after, words) };
  });
  // FTS5 writes a new segment whenever an id is lower than the one before it.
  await insertRows(
    transaction,
    'ListingWords',
    rows.sort((a, b) => a.id - b.id),
    replacing(['id'], ['tokens']),
  );
  await addWords(transaction, words);
}

async function indexAttributes(transaction: Transaction, revisions: readonly Revision[]): Promise<void> {
  for (const ids of chunksOf(revisions.flatMap(({ id, before }) => (before?.published ? id : []))))
    await transaction.listingAttribute.deleteMany({ where: { id: { in: ids } } });
  const rows = revisions.flatMap(({ id, after }) => {
    const { taxonomyId, categoryId, published, attributes } = withAttributes(after);
    return attributeRowsOf(published ? attributes : null).map((row) => ({
      id,
      taxonomyId,
      categoryId,
      ...row,
    }));
  });
  await insertRows(transaction, 'ListingAttribute', rows);
}

/** Call it once the listings' own rows are written. */
export async function indexListings(transaction: Transaction, revisions: readonly Revision[]): Promise<void> {
  const changedIn = (...fields: (keyof ListingState)[]) =>
    revisions.filter(
      ({ before, after }) =>
        !before || fields.some((field) => !isDeepStrictEqual(before[field], after[field])),
    );
  await indexWords(transaction, changedIn('textHash'));
  await indexAttributes(transaction, changedIn('attributes', 'published'));
  const moved = changedIn('published', 'categoryId').flatMap(({ id, before }) => (before ? id : []));
  for (const selection of selectListings('id', moved)) await refreshSearchPlaces(transaction, selection);
}
