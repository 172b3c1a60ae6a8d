import { actsFor, may, type Viewer } from '../access/scopes.js';
import { rowsOf } from '../database/collection.js';
import type { Database } from '../database/database.js';
import type { Listing, Prisma } from '../database/generated/client.js';
import { found } from '../errors.js';
import { branchIds, type TreeCategory } from '../taxonomies/tree.js';

/** The listings that the viewer acts for, as a condition. */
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

export function listListings(
  database: Database,
  viewer: Viewer,
  { taxonomyId, branch }: { taxonomyId?: number; branch?: TreeCategory },
) {
  const where = { ...visibleListings(viewer), taxonomyId, categoryId: branch && { in: branchIds(branch) } };
  return rowsOf<Listing, Prisma.ListingWhereInput>(database.read.listing, where, 'desc');
}

/** Erases the listing and its predictions. Another account's listing counts as missing. */
export async function deleteListing(database: Database, viewer: Viewer, id: number): Promise<void> {
  await database.write(async (transaction) => {
    found(await transaction.listing.findFirst({ where: { id, ...ownListings(viewer) } }), 'listing');
    await transaction.listing.delete({ where: { id } });
  });
}
