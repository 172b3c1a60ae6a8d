import { globalIdOf } from '../../base/global-id.js';
import type { Transaction } from '../../database/database.js';
import type { Feedback, FeedbackStatus, Listing } from '../../database/generated/client.js';
import { announce } from '../../webhooks/events.js';
import { categoryInEvent } from '../listings/refiled-events.js';
import { FEEDBACK_CATEGORY_IDS } from './stored-json.js';

/** Tells each listing's account what has become of its own feedback. */
export function announceDecided<Decided extends Feedback & { listing: Listing }>(
  transaction: Transaction,
  all: readonly Decided[],
  statusOf: (feedback: Decided) => FeedbackStatus,
): Promise<void> {
  return announce(transaction, 'FEEDBACK_DECIDED', () =>
    [...new Set(all)]
      .filter(({ author }) => author !== 'REVIEWER')
      .map((feedback) => ({
        accountId: feedback.listing.accountId,
        subject: ['taxonomy', feedback.listing.taxonomyId],
        data: {
          feedbackId: globalIdOf('Feedback', feedback.id),
          status: statusOf(feedback),
          listingId: globalIdOf('Listing', feedback.listingId),
          externalId: feedback.listing.externalId,
          categoryIds: FEEDBACK_CATEGORY_IDS.read(feedback.categoryIds).map(categoryInEvent),
        },
      })),
  );
}
