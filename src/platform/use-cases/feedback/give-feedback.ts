// Confirming and correcting predictions.
import type { Viewer } from '../../access/scopes.js';
import { checkBatchSize, sift } from '../../base/batch.js';
import { found, PlatformError } from '../../base/errors.js';
import type { Services } from '../../caches/services.js';
import type { Prediction } from '../../database/generated/client.js';
import { ownListings } from '../listings/listings.js';
import { suggestionsOf } from '../predictions/predictions.js';
import { openCategories } from '../taxonomies/open-categories.js';
import type { FeedbackBatch } from './feedback.js';
import { authorOf, recordFeedback, type Choice } from './record-feedback.js';
import { requireUndecided, reviewerOf } from './reviewers.js';
import { treesOf } from './training-copies.js';

export interface NewFeedback {
  /** Null if the client's id is not the id of a prediction. */
  readonly predictionId: number | null;
  /**
   * The right categories. The listing is filed under the first. If absent, the model's own categories are confirmed.
   */
  readonly categoryIds?: readonly number[];
}

function confirmed(prediction: Prediction): number[] {
  const assigned = suggestionsOf(prediction, 'categories');
  const meant = assigned.length > 0 ? assigned : suggestionsOf(prediction, 'suggestions').slice(0, 1);
  if (meant.length > 0) return meant.map(({ categoryId }) => categoryId);
  throw new PlatformError('INVALID_INPUT', 'The prediction suggests no category. Correct it instead.');
}

export function giveFeedback(
  services: Services,
  viewer: Viewer,
  items: readonly NewFeedback[],
  session?: string | null,
): Promise<FeedbackBatch> {
  checkBatchSize(items, 'predictions');
  const reviewer = reviewerOf(viewer, session);
  return services.database.write(async (transaction) => {
    const rows = await transaction.prediction.findMany({
      where: { id: { in: items.map(({ predictionId }) => predictionId ?? 0) }, listing: ownListings(viewer) },
      include: { listing: true },
    });
    const predictions = new Map(rows.map((row) => [row.id, row]));
    const treeOf = await treesOf(services.trees, transaction, rows);
    const { accepted, refusals } = sift(items, ({ predictionId, categoryIds: given }): Choice => {
      const prediction = found(predictions.get(predictionId ?? 0), 'prediction', given ? 'predictionId' : '');
      const [{ listing }, tree] = [prediction, treeOf(prediction)];
      if (listing.textHash !== prediction.textHash)
        throw new PlatformError(
          'INVALID_INPUT',
          'The listing’s text has changed since this prediction. Use its current prediction.',
        );
      const categoryIds = openCategories(tree, given ?? confirmed(prediction), 'categoryId');
      if (authorOf(viewer) === 'REVIEWER') requireUndecided(listing, categoryIds[0], reviewer, tree);
      return { listing, prediction, categoryIds, tree };
    });
    return { ...(await recordFeedback(services, transaction, { viewer, session }, accepted)), refusals };
  });
}
