import { quote } from '../../../formats/base/errors.js';
import { storable } from '../../../formats/base/document-fields.js';
import { actsFor, may, type Viewer } from '../../access/scopes.js';
import { rowsOf } from '../../database/collection.js';
import type { Database, Reader } from '../../database/database.js';
import type { Listing, Prisma } from '../../database/generated/client.js';
import { found, PlatformError } from '../../base/errors.js';
import type { TreeCategory } from '../../caches/tree.js';
import { inBranch } from '../taxonomies/branch-condition.js';
import { withPublishing } from './listing-state.js';
import { saveListings } from './save-listings.js';
import { candidatesFor } from './substring-search.js';

/** The condition for the listings that the viewer may change: all for MANAGE, and the account's own for SUBMIT. */
export function ownListings(viewer: Viewer): Prisma.ListingWhereInput {
  if (may(viewer, 'MANAGE')) return {};
  return { accountId: { in: may(viewer, 'SUBMIT') ? [viewer.accountId] : [] } };
}

function visibleListings(viewer: Viewer): Prisma.ListingWhereInput {
  const alsoSeesPublished = may(viewer, 'BROWSE') && !may(viewer, 'MANAGE');
  return alsoSeesPublished ? { OR: [ownListings(viewer), { published: true }] } : ownListings(viewer);
}

export function maySeeListing(viewer: Viewer, listing: Listing): boolean {
  return actsFor(viewer, listing.accountId) || (listing.published && may(viewer, 'BROWSE'));
}

export async function listListings(
  database: Database,
  viewer: Viewer,
  { taxonomyId, branch, words }: { taxonomyId?: number; branch?: TreeCategory; words: readonly string[] },
) {
  const ids = await candidatesFor(database, words);
  const where = {
    AND: [visibleListings(viewer), ...words.map((word) => ({ searchText: { contains: word } }))],
    id: ids && { in: ids },
    taxonomyId,
    ...(branch && inBranch(branch)),
  };
  return rowsOf<Listing, Prisma.ListingWhereInput>(database.read.listing, where, 'desc');
}

export async function findListing(
  reader: Reader,
  where: { accountId: number; taxonomyId?: number; externalId: string },
): Promise<Listing | null> {
  if (where.externalId !== storable(where.externalId)) return null;
  // Naming every taxonomy lets the unique index find it.
  const taxonomyId = where.taxonomyId ?? { in: (await reader.taxonomy.findMany()).map(({ id }) => id) };
  const listings = await reader.listing.findMany({ where: { ...where, taxonomyId }, take: 2 });
  if (listings.length < 2) return listings.at(0) ?? null;
  const message = `Several taxonomies have a listing ${quote(where.externalId)}. Give a taxonomyId.`;
  throw new PlatformError('INVALID_INPUT', message, 'taxonomyId');
}

/** Another account's listing counts as missing. */
export async function requireOwnListing(reader: Reader, viewer: Viewer, id: number): Promise<Listing> {
  return found(await reader.listing.findFirst({ where: { id, AND: ownListings(viewer) } }), 'listing');
}

/**
 * Unpublishes the listing. It stays out of the review queue and of reclassifications until it is submitted or published
 * again.
 */
export function withdrawListing(database: Database, viewer: Viewer, id: number): Promise<unknown> {
  return database.write(async (transaction) => {
    const before = await requireOwnListing(transaction, viewer, id);
    return saveListings(transaction, [
      { before, after: withPublishing({ ...before, withdrawn: true }, false) },
    ]);
  });
}
