import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Transaction } from '../../database/database.js';
import { Prisma, type Job, type Listing, type Reclassification } from '../../database/generated/client.js';
import { insertRows } from '../../database/insert-rows.js';
import { found } from '../../base/errors.js';
import { isHeld, type ListingState } from '../listings/listing-state.js';
import { saveListings } from '../listings/save-listings.js';
import { rulesLetStand } from '../predictions/apply-rules.js';
import type { Classification } from '../predictions/classification.js';
import { classifyAndStore, filedByAnswer } from '../predictions/filing.js';
import { savePredictions } from '../predictions/predictions.js';
import type { Tree } from '../../caches/tree.js';
import type { Services } from '../../caches/services.js';
import { storedAs } from '../../database/json-column.js';
import { defineJob, type JobWith, type PartsHandler } from '../../jobs/job-definition.js';
import { DRAFT_RULE, type Rule } from '../../database/rule-row.js';
import { ANSWER_OPTIONS } from './stored-json.js';
import { withAttributes } from '../../database/attributes-column.js';

const IDS_PER_PART = 2000;

interface ReclassifyInput {
  readonly reclassificationId: number;
  /** False for the preview. */
  readonly applies: boolean;
}

interface Reclassified {
  readonly listing: Listing;
  readonly answer: Classification;
}

/** The condition for the listings to reclassify. Nothing overrides a reviewer, and only a rule overrides a partner. */
function covered({ accountId, taxonomyId, lastListingId }: Reclassification): Prisma.ListingWhereInput {
  const movable = [{ filedBy: null }, { filedBy: 'MODEL' as const }, { filer: 'PARTNER' }];
  return {
    accountId: accountId ?? undefined,
    taxonomyId,
    id: { lte: lastListingId },
    withdrawn: false,
    OR: movable,
  };
}

const holds = ({ answer }: Reclassified): boolean => answer.abstention === 'HELD_BY_RULE';

/** The category that the listing would move to or, where a rule would hold it, be suggested for. */
function destinationOf(each: Reclassified): number | undefined {
  const { listing, answer } = each;
  if (holds(each))
    return isHeld(listing)
      ? undefined
      : (answer.suggestions.at(0)?.category.id ?? listing.categoryId ?? undefined);
  const mayMove = listing.reviewReason !== 'RETURNED' && answer.category?.id !== listing.categoryId;
  return mayMove ? answer.category?.id : undefined;
}

const wouldMove = (each: Reclassified): boolean => destinationOf(each) !== undefined;

/** The preview of a rule shows only what that rule does. */
async function preview(
  transaction: Transaction,
  { id }: Reclassification,
  all: readonly Reclassified[],
  draft?: Rule,
) {
  const moves = all
    .filter((each) => wouldMove(each) && (!draft || each.answer.rule?.id === draft.id))
    .map((each) => ({
      reclassificationId: id,
      listingId: each.listing.id,
      textHash: each.listing.textHash,
      fromId: each.listing.categoryId,
      toId: destinationOf(each),
      holds: holds(each),
      probability: each.answer.probability,
    }));
  await insertRows(transaction, 'Move', moves, Prisma.sql`ON CONFLICT DO NOTHING`);
}

/** If the model abstains, the listing stays where it is. */
function reclassified(each: Reclassified, tree: Tree): ListingState {
  const { listing, answer } = each;
  const filed = filedByAnswer(listing, answer);
  if (answer.category || holds(each)) return filed;
  const keepsPlaceInQueue =
    listing.filer === 'RULE' ||
    listing.reviewReason !== null ||
    tree.byId.get(listing.categoryId ?? 0)?.retired;
  return {
    ...listing,
    modelId: filed.modelId,
    certainty: keepsPlaceInQueue ? listing.certainty : filed.certainty,
  };
}

/** Makes only the moves that the preview showed. */
async function apply(
  transaction: Transaction,
  { id }: Reclassification,
  all: readonly Reclassified[],
  tree: Tree,
) {
  const where = { reclassificationId: id, listingId: { in: all.map(({ listing }) => listing.id) } };
  const moves = new Map((await transaction.move.findMany({ where })).map((move) => [move.listingId, move]));
  const todaysId = (categoryId: number | null) => tree.byId.get(categoryId ?? 0)?.id ?? null;
  const wasShown = (each: Reclassified): boolean => {
    const { listing } = each;
    const move = moves.get(listing.id);
    return (
      move?.textHash === listing.textHash &&
      todaysId(move.fromId) === listing.categoryId &&
      todaysId(move.toId) === destinationOf(each) &&
      (move.holds ?? false) === holds(each)
    );
  };
  const taken = all.filter((each) => !wouldMove(each) || wasShown(each));
  await saveListings(
    transaction,
    taken.map((each) => ({ before: each.listing, after: reclassified(each, tree) })),
  );
  await savePredictions(
    transaction,
    taken.map(({ listing, answer }) => ({ listingId: listing.id, textHash: listing.textHash, answer })),
  );
  const moved = taken.filter(wouldMove).map(({ listing }) => listing.id);
  await transaction.move.updateMany({
    where: { ...where, listingId: { in: moved } },
    data: { applied: true },
  });
}

async function runOf({ database }: Services, job: JobWith<ReclassifyInput>) {
  const { reclassificationId: id, applies } = job.input;
  const run = found(
    await database.read.reclassification.findUnique({ where: { id }, include: { model: true } }),
    'reclassification',
  );
  return { run, applies, model: found(run.model, 'model') };
}

/** Each part is a range of listing ids, known by the first id. */
const handler: PartsHandler<ReclassifyInput> = {
  async plan(services, job) {
    const { run } = await runOf(services, job);
    const parts: number[] = [];
    for (let from = 0; ; from = parts[parts.length - 1] + IDS_PER_PART) {
      const where = { AND: [covered(run), { id: { gte: from } }] };
      const next = await services.database.read.listing.findFirst({
        where,
        select: { id: true },
        orderBy: { id: 'asc' },
      });
      if (!next) return parts;
      parts.push(next.id);
    }
  },

  async runPart(services, job, context, first) {
    const { run, applies, model } = await runOf(services, job);
    const where = {
      AND: [covered(run), { id: { gte: first, lte: Math.min(first + IDS_PER_PART - 1, run.lastListingId) } }],
    };
    const texts = await services.database.read.listing.findMany({ where, orderBy: { id: 'asc' } });
    const request = {
      model,
      texts: texts.map(withAttributes),
      options: {
        ...ANSWER_OPTIONS.read(run.answerOptions),
        accountIds: texts.map(({ accountId }) => accountId),
      },
      draftRule: run.draftRule === null ? undefined : DRAFT_RULE.read(run.draftRule),
      write: context.save,
    };
    await classifyAndStore(services, request, async (transaction, { answers, tree, book }) => {
      // Read the listings again, since someone may have edited or refiled them during classification.
      const current = new Map(
        (await transaction.listing.findMany({ where })).map((listing) => [listing.id, listing]),
      );
      const unchanged = texts.flatMap((asked, at) => {
        const listing = current.get(asked.id);
        const isSame =
          listing?.textHash === asked.textHash && isDeepStrictEqual(listing.attributes, asked.attributes);
        const mayMove = isSame && (listing.filer !== 'PARTNER' || !rulesLetStand(listing, { book, tree }));
        return mayMove ? { listing, answer: answers[at] } : [];
      });
      if (applies) await apply(transaction, run, unchanged, tree);
      else await preview(transaction, run, unchanged, request.draftRule);
    });
  },

  async finish(services, job, context) {
    const { run, applies } = await runOf(services, job);
    await context.commit(async (transaction) => {
      await transaction.reclassification.update({
        where: { id: run.id },
        data: { stage: applies ? 'APPLIED' : 'PREVIEWED' },
      });
      return { warnings: [] };
    });
  },
};

export const reclassificationJob = defineJob({
  kind: 'RECLASSIFY',
  lane: 'ordered',
  input: storedAs(z.object({ reclassificationId: z.int(), applies: z.boolean() })).column<ReclassifyInput>(
    'Job.input of a reclassification',
  ),
  handler,
});

export const reclassificationIdOf = ({ input }: Job): number =>
  reclassificationJob.input.read(input).reclassificationId;
