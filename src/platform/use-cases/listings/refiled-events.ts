import { globalIdOf } from '../../base/global-id.js';
import type { Transaction } from '../../database/database.js';
import type { Listing } from '../../database/generated/client.js';
import { announce } from '../../webhooks/events.js';

type Refiled = Pick<
  Listing,
  | 'id'
  | 'accountId'
  | 'taxonomyId'
  | 'externalId'
  | 'categoryId'
  | 'filer'
  | 'published'
  | 'publishesAfterReview'
> & {
  readonly formerCategoryId: number | null;
};

export const categoryInEvent = (id: number | null) => (id === null ? null : globalIdOf('Category', id));

/** `findListings` is called only if a webhook asks for the event. */
export function announceRefiled(
  transaction: Transaction,
  findListings: () => Refiled[] | Promise<Refiled[]>,
): Promise<void> {
  return announce(transaction, 'LISTING_REFILED', async () =>
    (await findListings()).map((listing) => ({
      accountId: listing.accountId,
      subject: ['taxonomy', listing.taxonomyId],
      data: {
        listingId: globalIdOf('Listing', listing.id),
        externalId: listing.externalId,
        categoryId: categoryInEvent(listing.categoryId),
        formerCategoryId: categoryInEvent(listing.formerCategoryId),
        filer: listing.filer,
        held: listing.publishesAfterReview !== null,
        published: listing.published,
      },
    })),
  );
}
