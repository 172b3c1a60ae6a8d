import type { Transaction } from '../../database/database.js';
import { chunksOf } from '../../database/insert-rows.js';
import { addToChangeFeeds } from './changes.js';
import { refreshPlaces } from './places.js';
import { FULL_CERTAINTY } from './listing-state.js';
import { announceRefiled } from './refiled-events.js';
import { refreshSearchPlaces } from './search-index.js';
import { selectListings, type ListingCondition } from './selection.js';

export interface TreeChange {
  /** For each merged category's id, the id of its successor. */
  readonly merges: ReadonlyMap<number, number>;
  /** The categories whose ancestors have changed. */
  readonly movedIds: readonly number[];
  readonly retiredIds: readonly number[];
  readonly restoredIds: readonly number[];
}

/** Gives listings back the place in the review queue that they had before their category was retired. */
async function restoreCertainty(transaction: Transaction, selection: ListingCondition): Promise<void> {
  await transaction.$executeRaw`
    UPDATE "Listing" SET "certainty" = CASE WHEN "filer" <> 'MODEL' THEN NULL ELSE COALESCE((
      SELECT ROUND(COALESCE("probability", 1) * ${FULL_CERTAINTY}) FROM "Prediction"
      WHERE "listingId" = "Listing"."id" AND "Prediction"."modelId" = "Listing"."modelId"
        AND "Prediction"."textHash" = "Listing"."textHash" AND "abstention" IS NULL), 0) END
    WHERE "certainty" = 0 AND "reviewReason" IS NULL AND ${selection}`;
}

/**
 * Moves the listings of merged categories to their successors. Listings in a retired category stay there, and go to the
 * head of the review queue.
 */
export async function followTreeChange(transaction: Transaction, change: TreeChange): Promise<void> {
  const { merges, movedIds, retiredIds, restoredIds } = change;
  for (const selection of selectListings('categoryId', [...restoredIds, ...merges.keys()]))
    await restoreCertainty(transaction, selection);
  for (const ids of chunksOf(retiredIds))
    await transaction.listing.updateMany({
      where: { categoryId: { in: ids } },
      data: { certainty: 0 },
    });
  for (const [id, successorId] of merges) {
    const where = { categoryId: id };
    await transaction.listing.updateMany({ where, data: { updatedAt: new Date() } });
    await addToChangeFeeds(transaction, selectListings('categoryId', [id])[0]);
    await announceRefiled(transaction, async () =>
      (
        await transaction.listing.findMany({
          where,
          omit: { text: true, description: true, searchText: true, metadata: true },
        })
      ).map((listing) => ({ ...listing, categoryId: successorId, formerCategoryId: id })),
    );
    await transaction.listing.updateMany({ where, data: { categoryId: successorId } });
  }
  for (const selection of selectListings('categoryId', merges.values()))
    await refreshSearchPlaces(transaction, selection);
  for (const selection of selectListings('categoryId', [...movedIds, ...merges.values()]))
    await refreshPlaces(transaction, selection);
}
