// Stores what people say of listings, and moves the listings where those people have the right to.
import { may, type Viewer } from '../../access/scopes.js';
import { groupBy } from '../../base/group-by.js';
import type { Services } from '../../caches/services.js';
import { categoryIn, type Tree } from '../../caches/tree.js';
import { withAttributes } from '../../database/attributes-column.js';
import type { Transaction } from '../../database/database.js';
import type { Feedback, Listing, Prediction } from '../../database/generated/client.js';
import { placed, placeOf, UNFILED, type Place } from '../listings/listing-state.js';
import { saveListings } from '../listings/save-listings.js';
import { rulesAllow } from '../predictions/apply-rules.js';
import { dayOf } from '../predictions/day-totals.js';
import { suggestionsOf } from '../predictions/predictions.js';
import { announceDecided } from './decided-events.js';
import { acceptInto, destinationsOf, mayAddTo } from './training-copies.js';
import { reviewedPlace } from './reviewers.js';
import { FEEDBACK_CATEGORY_IDS, FORMER_PLACE } from './stored-json.js';
import { undoOf } from './undo.js';

export type Author = 'PARTNER' | 'REVIEWER';

export const authorOf = (viewer: Viewer): Author => (may(viewer, 'MANAGE') ? 'REVIEWER' : 'PARTNER');

/** A person's choice of open categories for a listing, which is filed under the first. */
export interface Choice {
  readonly listing: Listing;
  readonly prediction: Prediction | null;
  readonly categoryIds: readonly number[];
  readonly tree: Tree;
}

export interface Recorded {
  readonly feedback: Feedback[];
  readonly warnings: string[];
}

/** A partner never overrides a reviewer or a rule, nor takes a listing away from a reviewer who has asked for it. */
async function partnerMayFile({ rules }: Services, transaction: Transaction, choices: readonly Choice[]) {
  const allowed = new Set<Choice>();
  for (const [taxonomyId, some] of groupBy(choices, ({ listing }) => listing.taxonomyId)) {
    const book = await rules.book(taxonomyId, transaction);
    const read = book.factsReader();
    for (const choice of some) {
      const { listing, categoryIds, tree } = choice;
      if (listing.filer === 'REVIEWER' || listing.filer === 'RULE' || listing.reviewReason !== null) continue;
      const categories = categoryIds.map((id) => categoryIn(tree, id));
      if (rulesAllow(book, tree, read(withAttributes(listing), listing.accountId), categories))
        allowed.add(choice);
    }
  }
  return allowed;
}

function rowOf({ listing, prediction, categoryIds, tree }: Choice, author: Author) {
  const first = prediction && tree.byId.get(suggestionsOf(prediction, 'suggestions').at(0)?.categoryId ?? 0);
  return {
    listingId: listing.id,
    predictionId: prediction?.id,
    modelId: prediction?.modelId,
    day: dayOf(prediction?.createdAt ?? new Date()),
    categoryIds: FEEDBACK_CATEGORY_IDS.write(categoryIds),
    wasRight: categoryIds.includes(first?.id ?? 0),
    status: 'PENDING' as const,
    author,
  };
}

/**
 * Deletes the pending feedback that new feedback replaces, or rejects it where a reviewer disagrees. Returns, by listing id,
 * where that had found the listing.
 */
async function dropReplaced(transaction: Transaction, choices: readonly Choice[], author: Author) {
  const byListing = new Map(choices.map((each) => [each.listing.id, each]));
  const ofPartners = { OR: [{ author: 'PARTNER' }, { author: null }] };
  const where = {
    listingId: { in: [...byListing.keys()] },
    status: 'PENDING' as const,
    ...(author === 'PARTNER' && ofPartners),
  };
  const replaced = await transaction.feedback.findMany({ where, include: { listing: true } });
  // A reviewer's own choice settles what the partner has proposed.
  const settled = author === 'REVIEWER' ? replaced.filter((each) => each.author !== 'REVIEWER') : [];
  const statusOf = ({ listingId, categoryIds }: Feedback) => {
    const { tree, categoryIds: chosen } = byListing.get(listingId) as Choice;
    return tree.byId.get(FEEDBACK_CATEGORY_IDS.read(categoryIds)[0])?.id === chosen[0]
      ? 'ACCEPTED'
      : 'REJECTED';
  };
  const rejectedIds = settled.filter((each) => statusOf(each) === 'REJECTED').map(({ id }) => id);
  if (rejectedIds.length > 0)
    await transaction.feedback.updateMany({
      where: { id: { in: rejectedIds } },
      data: { status: 'REJECTED' },
    });
  await transaction.feedback.deleteMany({ where });
  await announceDecided(transaction, settled, statusOf);
  return new Map(
    replaced.flatMap(({ listingId, formerPlace }) =>
      formerPlace === null ? [] : [[listingId, FORMER_PLACE.read(formerPlace)]],
    ),
  );
}

/** Accepts a reviewer's feedback at once, where the key may add to its corpus. */
async function acceptOwn(
  transaction: Transaction,
  viewer: Viewer,
  choices: readonly Choice[],
  stored: Map<number, Feedback>,
) {
  const corpusOf = await destinationsOf(transaction, choices);
  const entries = choices.flatMap(({ listing, categoryIds }) => {
    const feedback = stored.get(listing.id) as Feedback;
    const corpus = corpusOf({ ...feedback, listing });
    return mayAddTo(viewer, corpus) ? { feedback, listing, categoryIds, corpusId: corpus.id } : [];
  });
  await acceptInto(transaction, entries);
  for (const { feedback } of entries) stored.set(feedback.listingId, { ...feedback, status: 'ACCEPTED' });
  return choices.length - entries.length;
}

/** Of two choices for one listing, the later counts. */
export async function recordFeedback(
  services: Services,
  transaction: Transaction,
  { viewer, session }: { viewer: Viewer; session?: string | null },
  choices: readonly Choice[],
): Promise<Recorded> {
  const author = authorOf(viewer);
  const latest = [...new Map(choices.map((each) => [each.listing.id, each])).values()];
  const moving =
    author === 'REVIEWER' ? new Set(latest) : await partnerMayFile(services, transaction, latest);
  const placeFor = ({ categoryIds: [categoryId] }: Choice): Place =>
    author === 'REVIEWER'
      ? reviewedPlace(categoryId, viewer, session)
      : { ...UNFILED, categoryId, filer: 'PARTNER' };
  await saveListings(
    transaction,
    [...moving].map((each) => ({ before: each.listing, after: placed(each.listing, placeFor(each)) })),
  );

  const earlier = await dropReplaced(transaction, latest, author);
  const data = latest.map((each) => {
    const { listing } = each;
    // The earlier feedback's move is undone with this one's, since nobody has accepted it.
    const former =
      (listing.filer === author || listing.filer === 'PARTNER' ? earlier.get(listing.id) : undefined) ??
      (moving.has(each) ? placeOf(listing) : undefined);
    return {
      ...rowOf(each, author),
      formerPlace: former && FORMER_PLACE.write(former),
      undo: author === 'REVIEWER' ? undoOf(listing) : undefined,
    };
  });
  const stored = new Map(
    (await transaction.feedback.createManyAndReturn({ data })).map((row) => [row.listingId, row]),
  );
  const waitingCount =
    author === 'REVIEWER'
      ? await acceptOwn(transaction, viewer, latest, stored)
      : latest.length - moving.size;
  const warning =
    author === 'REVIEWER'
      ? `Decisions that wait to become training data: ${waitingCount}. Their listings are filed, but the model has no corpus that this key may use. A key that may use it can accept them.`
      : `Listings that stay as they are until a reviewer accepts the feedback: ${waitingCount}. A reviewer or a rule has the say on them.`;
  return {
    feedback: choices.map(({ listing }) => stored.get(listing.id) as Feedback),
    warnings: waitingCount > 0 ? [warning] : [],
  };
}
