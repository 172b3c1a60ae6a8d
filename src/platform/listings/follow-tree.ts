import type { Transaction } from '../database/database.js';
import { chunksOf } from '../database/insert-rows.js';
import { noteChanges } from './changes.js';
import { refreshPlaces } from './places.js';
import { selectListings } from './selection.js';

export interface TreeChange {
  /** Each merged category's successor. */
  readonly merges: ReadonlyMap<number, number>;
  /** The categories that have other ancestors now. */
  readonly movedIds: readonly number[];
  readonly retiredIds: readonly number[];
  readonly restoredIds: readonly number[];
}

/** Listings follow a merge. In a retired category they stay, and go to the head of the review queue. */
export async function followTreeChange(transaction: Transaction, change: TreeChange): Promise<void> {
  const { merges, movedIds, retiredIds, restoredIds } = change;
  for (const ids of chunksOf(restoredIds)) {
    const where = { categoryId: { in: ids }, filedBy: 'PERSON' } as const;
    await transaction.listing.updateMany({ where, data: { certainty: null } });
  }
  for (const ids of chunksOf(retiredIds))
    await transaction.listing.updateMany({
      where: { categoryId: { in: ids } },
      data: { certainty: 0 },
    });
  for (const [id, successorId] of merges) {
    const where = { categoryId: id };
    await transaction.listing.updateMany({ where, data: { updatedAt: new Date() } });
    await transaction.listing.updateMany({
      where: { ...where, filedBy: 'PERSON' },
      data: { certainty: null },
    });
    await noteChanges(transaction, selectListings('categoryId', [id])[0]);
    await transaction.listing.updateMany({ where, data: { categoryId: successorId } });
  }
  for (const selection of selectListings('categoryId', [...movedIds, ...merges.values()]))
    await refreshPlaces(transaction, selection);
}
