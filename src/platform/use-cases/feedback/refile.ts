// Decisions on any listing, whether or not it has a prediction or is in the queue.
import type { Viewer } from '../../access/scopes.js';
import { PlatformError } from '../../base/errors.js';
import type { Services } from '../../caches/services.js';
import type { Transaction } from '../../database/database.js';
import { markCorpusChanged } from '../corpora/corpora.js';
import { isHeld, withPublishing } from '../listings/listing-state.js';
import { requireOwnListing } from '../listings/listings.js';
import { saveListings } from '../listings/save-listings.js';
import { currentPrediction } from '../predictions/predictions.js';
import { openCategories } from '../taxonomies/open-categories.js';
import { authorOf, recordFeedback, type Recorded } from './record-feedback.js';
import { describePlace } from './reviewers.js';
import { mayAddTo } from './training-copies.js';

interface Target {
  readonly id: number;
  /** The listing's `updatedAt`, as the person saw it. */
  readonly expectedUpdatedAt?: Date | null;
}

async function unchangedListing(
  { trees }: Services,
  transaction: Transaction,
  viewer: Viewer,
  { id, expectedUpdatedAt }: Target,
) {
  const listing = await requireOwnListing(transaction, viewer, id);
  const tree = await trees.tree(listing.taxonomyId, transaction);
  if (!expectedUpdatedAt || expectedUpdatedAt.getTime() === listing.updatedAt.getTime())
    return { listing, tree };
  // A partner may not read the names of the reviewers' keys.
  const place = describePlace(
    authorOf(viewer) === 'REVIEWER' ? listing : { ...listing, reviewerName: null },
    tree,
  );
  throw new PlatformError('CONFLICT', `The listing has changed meanwhile. ${place}`, 'expectedUpdatedAt');
}

export function refileListing(
  services: Services,
  viewer: Viewer,
  request: Target & { readonly categoryIds: readonly number[]; readonly session?: string | null },
): Promise<Recorded> {
  return services.database.write(async (transaction) => {
    const { listing, tree } = await unchangedListing(services, transaction, viewer, request);
    const categoryIds = openCategories(tree, request.categoryIds, 'categoryId');
    const prediction = currentPrediction(
      listing,
      await transaction.prediction.findMany({ where: { listingId: listing.id } }),
    );
    return recordFeedback(services, transaction, { viewer, session: request.session }, [
      { listing, prediction, categoryIds, tree },
    ]);
  });
}

/** The decision is in doubt, so it neither teaches a model nor measures one. */
async function takeDecisionBack(transaction: Transaction, viewer: Viewer, listingId: number): Promise<void> {
  const copies = await transaction.document.findMany({ where: { listingId }, include: { corpus: true } });
  for (const { id, corpus } of copies.filter((copy) => mayAddTo(viewer, copy.corpus))) {
    await transaction.document.delete({ where: { id } });
    await markCorpusChanged(transaction, corpus.id);
  }
  await transaction.feedback.deleteMany({
    where: { listingId, OR: [{ status: 'ACCEPTED' }, { status: 'PENDING', author: 'REVIEWER' }] },
  });
}

/** The listing stays where it is filed, and leads the queue until a reviewer decides. */
export function returnToQueue(
  services: Services,
  viewer: Viewer,
  request: Target & { readonly hold: boolean },
): Promise<void> {
  return services.database.write(async (transaction) => {
    const { listing } = await unchangedListing(services, transaction, viewer, request);
    if (listing.withdrawn)
      throw new PlatformError(
        'INVALID_INPUT',
        'The listing is withdrawn, and so cannot be in the queue.',
        'id',
      );
    const returned = { ...listing, certainty: 0, reviewReason: 'RETURNED' };
    const after = withPublishing(
      returned,
      listing.publishesAfterReview ?? listing.published,
      request.hold || isHeld(listing),
    );
    await saveListings(transaction, [{ before: listing, after }]);
    await takeDecisionBack(transaction, viewer, listing.id);
  });
}
