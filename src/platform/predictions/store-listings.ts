import type { Transaction } from '../database/database.js';
import { type Decider, Prisma } from '../database/generated/client.js';
import { insertRows } from '../database/insert-rows.js';
import type { CleanListing } from './listing-fields.js';

/** Whose listings these are. An external id is unique within it. */
export interface Owner {
  readonly accountId: number;
  readonly taxonomyId: number;
}

export interface FiledListing extends CleanListing {
  /** Where the model files it. */
  readonly categoryId: number | null;
}

/** What a listing keeps unless it is given anew. */
interface Lasting {
  readonly metadata: string | null;
  readonly published: boolean;
  readonly categoryId: number | null;
  readonly filedBy: Decider | null;
}

const NEW_LISTING: Lasting = { metadata: null, published: false, categoryId: null, filedBy: null };

const REPLACE_LISTING = Prisma.sql`
  ON CONFLICT ("accountId", "taxonomyId", "externalId") DO UPDATE SET
    "text" = excluded."text", "title" = excluded."title", "description" = excluded."description",
    "metadata" = excluded."metadata", "published" = excluded."published",
    "categoryId" = excluded."categoryId", "filedBy" = excluded."filedBy", "updatedAt" = excluded."updatedAt"`;

function revise(before: Lasting, listing: FiledListing) {
  const byModel = {
    categoryId: listing.categoryId,
    filedBy: listing.categoryId === null ? null : 'MODEL',
  } as const;
  // A model never overrides a person.
  const { categoryId, filedBy } = before.filedBy === 'PERSON' ? before : byModel;
  const {
    externalId,
    text,
    title,
    description,
    metadata = before.metadata,
    published = before.published,
  } = listing;
  return { externalId, text, title, description, metadata, published, categoryId, filedBy };
}

/** Creates or updates the listings, in their order, and returns their ids by external id. */
export async function storeListings(
  transaction: Transaction,
  owner: Owner,
  listings: readonly FiledListing[],
): Promise<Map<string, number>> {
  const where = { ...owner, externalId: { in: listings.map(({ externalId }) => externalId) } };
  const stored = new Map<string, Lasting>();
  for (const row of await transaction.listing.findMany({ where })) {
    stored.set(row.externalId, {
      ...row,
      metadata: row.metadata === null ? null : JSON.stringify(row.metadata),
    });
  }
  const revised = new Map<string, ReturnType<typeof revise>>();
  for (const listing of listings) {
    const before = revised.get(listing.externalId) ?? stored.get(listing.externalId) ?? NEW_LISTING;
    revised.set(listing.externalId, revise(before, listing));
  }

  const now = new Date();
  const rows = [...revised.values()].map((row) => ({ ...owner, ...row, createdAt: now, updatedAt: now }));
  await insertRows(transaction, 'Listing', rows, REPLACE_LISTING);
  const ids = await transaction.listing.findMany({ where, select: { id: true, externalId: true } });
  return new Map(ids.map(({ id, externalId }) => [externalId, id]));
}
