// Takes back a reviewer's decision: their own filing, or their accepting or rejecting of a partner's feedback.
import { beyondLimits } from '../../access/key-limits.js';
import type { Viewer } from '../../access/scopes.js';
import { found, PlatformError } from '../../base/errors.js';
import type { Services } from '../../caches/services.js';
import type { Tree } from '../../caches/tree.js';
import type { Transaction } from '../../database/database.js';
import type { Feedback, Listing } from '../../database/generated/client.js';
import { markCorpusChanged } from '../corpora/corpora.js';
import { placed, placeOf, type Place } from '../listings/listing-state.js';
import { saveListings } from '../listings/save-listings.js';
import { copyToCorpora } from './copy-to-corpus.js';
import { describePlace } from './reviewers.js';
import { UNDO } from './stored-json.js';
import { mayAddTo } from './training-copies.js';

/** For the feedback's row. `listing` is as it was before the decision. */
export const undoOf = (listing: Listing) =>
  UNDO.write({ place: placeOf(listing), textHash: listing.textHash });

/** Call it before the listings are moved. */
export async function noteUndo(
  transaction: Transaction,
  decided: readonly (Feedback & { listing: Listing })[],
): Promise<void> {
  for (const { id, listing } of decided)
    await transaction.feedback.updateMany({ where: { id }, data: { undo: undoOf(listing) } });
}

/** A listing whose former category has been retired or deleted since goes to the head of the queue. */
export function placeToday(former: Place, tree: Tree): Place {
  const category = tree.byId.get(former.categoryId ?? 0);
  if (!category)
    return {
      ...former,
      categoryId: null,
      filer: null,
      reviewer: null,
      reviewerName: null,
      certainty: former.certainty ?? 0,
    };
  return { ...former, categoryId: category.id, certainty: category.retired ? 0 : former.certainty };
}

/** The listing's copies go back to an earlier reviewer's decision, or else leave their corpora. */
async function restoreCopies(
  transaction: Transaction,
  viewer: Viewer,
  listing: Listing,
  { filer, categoryId, certainty }: Place,
) {
  for (const { id, corpus } of await transaction.document.findMany({
    where: { listingId: listing.id },
    include: { corpus: true },
  })) {
    const corpusId = corpus.id;
    if (!mayAddTo(viewer, corpus)) throw beyondLimits('the corpus of this feedback');
    if (filer === 'REVIEWER' && categoryId !== null && certainty === null) {
      await copyToCorpora(transaction, [{ corpusId, listing, categoryIds: [categoryId] }]);
    } else {
      await transaction.document.delete({ where: { id } });
      await markCorpusChanged(transaction, corpusId);
    }
  }
}

/** Returns the listing's id. A partner's feedback is pending again afterwards, and a reviewer's is deleted. */
export function undoFeedback({ database, trees }: Services, viewer: Viewer, id: number): Promise<number> {
  return database.write(async (transaction) => {
    const { listing, author, status, undo } = found(
      await transaction.feedback.findUnique({ where: { id }, include: { listing: true } }),
      'feedback',
    );
    if (undo === null || (author !== 'REVIEWER' && status === 'PENDING'))
      throw new PlatformError('INVALID_INPUT', 'This feedback has no decision that can be undone.', 'id');
    const [former, tree] = [UNDO.read(undo), await trees.tree(listing.taxonomyId, transaction)];
    const later = await transaction.feedback.findFirst({ where: { listingId: listing.id, id: { gt: id } } });
    if (later || former.textHash !== listing.textHash)
      throw new PlatformError(
        'CONFLICT',
        `The listing has changed since that decision. ${describePlace(listing, tree)}`,
        'id',
      );

    // A reviewer's own filing has settled the partner's feedback, so nothing else would bring the listing up again.
    const isOrphaned = author === 'REVIEWER' && former.place.filer === 'PARTNER';
    const place = placeToday(
      { ...former.place, ...(isOrphaned && { certainty: 0, reviewReason: 'RETURNED' }) },
      tree,
    );
    await saveListings(transaction, [{ before: listing, after: placed(listing, place) }]);
    if (status === 'ACCEPTED') await restoreCopies(transaction, viewer, listing, place);
    if (author === 'REVIEWER' && status !== 'REJECTED') await transaction.feedback.delete({ where: { id } });
    else await transaction.feedback.update({ where: { id }, data: { status: 'PENDING' } });
    return listing.id;
  });
}
