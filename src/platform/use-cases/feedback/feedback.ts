// A reviewer's decisions on pending feedback.
import { beyondLimits } from '../../access/key-limits.js';
import type { Viewer } from '../../access/scopes.js';
import { checkBatchSize, sift, type ItemRefusal } from '../../base/batch.js';
import { found, PlatformError } from '../../base/errors.js';
import type { Services } from '../../caches/services.js';
import type { Tree } from '../../caches/tree.js';
import { rowsOf } from '../../database/collection.js';
import type { Database, Transaction } from '../../database/database.js';
import type { Feedback, FeedbackStatus, Listing, Prisma } from '../../database/generated/client.js';
import { FULL_CERTAINTY, placed, UNFILED, type Place } from '../listings/listing-state.js';
import { ownListings } from '../listings/listings.js';
import { saveListings } from '../listings/save-listings.js';
import { currentPrediction } from '../predictions/predictions.js';
import { openCategories } from '../taxonomies/open-categories.js';
import { announceDecided } from './decided-events.js';
import type { Author } from './record-feedback.js';
import { reviewedPlace } from './reviewers.js';
import { FEEDBACK_CATEGORY_IDS, FORMER_PLACE } from './stored-json.js';
import { acceptInto, destinationsOf, mayAddTo, treesOf } from './training-copies.js';
import { noteUndo, placeToday } from './undo.js';

/** Loads the feedback with these ids. `pending` looks one up, and refuses it if it is missing or already decided. */
async function pendingAmong(transaction: Transaction, ids: readonly (number | null)[]) {
  const where = { id: { in: ids.map((id) => id ?? 0) } };
  const rows = await transaction.feedback.findMany({ where, include: { listing: true } });
  const byId = new Map(rows.map((row) => [row.id, row]));
  const pending = (id: number | null) => {
    const feedback = found(byId.get(id ?? 0), 'feedback', '');
    if (feedback.status === 'PENDING') return feedback;
    throw new PlatformError(
      'INVALID_INPUT',
      `The feedback has been ${feedback.status.toLowerCase()} already.`,
    );
  };
  return { rows, pending };
}

export interface FeedbackBatch {
  readonly feedback: Feedback[];
  readonly refusals: ItemRefusal[];
  readonly warnings?: string[];
}

const lastForEachListing = <Entry extends { listing: Listing }>(entries: readonly Entry[]): Entry[] => [
  ...new Map(entries.map((each) => [each.listing.id, each])).values(),
];

/** The listing is filed as the feedback says, and that is a reviewer's decision from now on. */
export function acceptFeedback(
  { database, trees }: Services,
  viewer: Viewer,
  ids: readonly (number | null)[],
): Promise<FeedbackBatch> {
  checkBatchSize(ids, 'ids');
  return database.write(async (transaction) => {
    const { rows, pending } = await pendingAmong(transaction, ids);
    const treeOf = await treesOf(trees, transaction, rows);
    const corpusOf = await destinationsOf(transaction, rows);
    if (rows.map(corpusOf).some((corpus) => corpus && !mayAddTo(viewer, corpus)))
      throw beyondLimits('the corpus of this feedback');
    const { accepted, refusals } = sift(ids, (id) => {
      const feedback = pending(id);
      const categoryIds = openCategories(
        treeOf(feedback),
        FEEDBACK_CATEGORY_IDS.read(feedback.categoryIds),
        '',
      );
      return { feedback, listing: feedback.listing, categoryIds, corpusId: corpusOf(feedback)?.id ?? null };
    });
    const inOrder = accepted.toSorted((a, b) => a.feedback.id - b.feedback.id);
    await acceptInto(transaction, inOrder);
    const ofPartners = inOrder.filter(({ feedback }) => feedback.author !== 'REVIEWER');
    await noteUndo(
      transaction,
      ofPartners.map(({ feedback }) => feedback),
    );
    const listingIds = await saveListings(
      transaction,
      lastForEachListing(ofPartners).map(({ listing, categoryIds }) => ({
        before: listing,
        after: placed(listing, reviewedPlace(categoryIds[0], viewer)),
      })),
    );
    await transaction.feedback.deleteMany({ where: { listingId: { in: listingIds }, status: 'PENDING' } });
    await announceDecided(
      transaction,
      accepted.map(({ feedback }) => feedback),
      () => 'ACCEPTED',
    );
    return { feedback: accepted.map(({ feedback }) => ({ ...feedback, status: 'ACCEPTED' })), refusals };
  });
}

/** Feedback of an earlier release has not noted its listing's place. It was the last accepted one, or the model's. */
async function inferredPlace(transaction: Transaction, listing: Listing): Promise<Place> {
  const where = { listingId: listing.id };
  const accepted = await transaction.feedback.findFirst({
    where: { ...where, status: 'ACCEPTED' },
    orderBy: { id: 'desc' },
  });
  if (accepted)
    return { ...UNFILED, categoryId: FEEDBACK_CATEGORY_IDS.read(accepted.categoryIds)[0], filer: 'REVIEWER' };
  const { categoryId = null, probability } =
    currentPrediction(listing, await transaction.prediction.findMany({ where })) ?? {};
  return {
    ...UNFILED,
    categoryId,
    filer: 'MODEL',
    certainty: Math.round(FULL_CERTAINTY * (probability ?? 0)),
  };
}

/** Null unless the listing still is where the feedback has put it. */
async function placeBefore(transaction: Transaction, feedback: Feedback & { listing: Listing }, tree: Tree) {
  const { listing, author, formerPlace } = feedback;
  if (listing.filer !== (author ?? 'PARTNER') || listing.reviewReason !== null) return null;
  if (formerPlace !== null) return placeToday(FORMER_PLACE.read(formerPlace), tree);
  return author === null ? placeToday(await inferredPlace(transaction, listing), tree) : null;
}

/** Keeps the listing out of the corpus, and returns it to where it was before the feedback. */
export function rejectFeedback(
  { database, trees }: Services,
  ids: readonly (number | null)[],
): Promise<FeedbackBatch> {
  checkBatchSize(ids, 'ids');
  return database.write(async (transaction) => {
    const { rows, pending } = await pendingAmong(transaction, ids);
    const treeOf = await treesOf(trees, transaction, rows);
    const { accepted, refusals } = sift(ids, pending);
    await noteUndo(transaction, accepted);
    const returning = [];
    for (const feedback of accepted) {
      const place = await placeBefore(transaction, feedback, treeOf(feedback));
      if (place) returning.push({ listing: feedback.listing, place });
    }
    await saveListings(
      transaction,
      lastForEachListing(returning).map(({ listing, place }) => ({
        before: listing,
        after: placed(listing, place),
      })),
    );
    const data = { status: 'REJECTED' } as const;
    await transaction.feedback.updateMany({ where: { id: { in: accepted.map(({ id }) => id) } }, data });
    await announceDecided(transaction, accepted, () => data.status);
    return { feedback: accepted.map((feedback) => ({ ...feedback, ...data })), refusals };
  });
}

export function listFeedback(
  { read }: Database,
  viewer: Viewer,
  { status, author }: { status?: FeedbackStatus; author?: Author },
) {
  const byAuthor =
    author === 'PARTNER'
      ? { OR: [{ author }, { author: null, status: { not: 'ACCEPTED' as const } }] }
      : { author };
  return rowsOf<Feedback, Prisma.FeedbackWhereInput>(
    read.feedback,
    { status, ...byAuthor, listing: ownListings(viewer) },
    'asc',
  );
}
