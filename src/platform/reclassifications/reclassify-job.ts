import type { Demands } from '../../engine/serving/rule.js';
import type { Transaction } from '../database/database.js';
import { Prisma, type Job, type Listing, type Reclassification } from '../database/generated/client.js';
import { insertRows } from '../database/insert-rows.js';
import { found } from '../errors.js';
import type { Task } from '../jobs/task.js';
import { saveListings } from '../listings/save-listings.js';
import type { Services } from '../platform.js';
import type { Classification } from '../predictions/classify-texts.js';
import { classifyAndStore, filedByModel } from '../predictions/filing.js';
import { savePredictions } from '../predictions/predictions.js';
import type { Tree } from '../taxonomies/tree.js';
import type { ReclassifyInput } from './reclassifications.js';

const LISTINGS_PER_CHUNK = 2000;

interface Reclassified {
  readonly listing: Listing;
  readonly answer: Classification;
}

/** A person's decision is never overridden, so those listings are not even asked about. */
function covered({ accountId, taxonomyId, lastListingId }: Reclassification): Prisma.ListingWhereInput {
  const undecided = [{ filedBy: null }, { filedBy: 'MODEL' as const }];
  return {
    accountId: accountId ?? undefined,
    taxonomyId,
    id: { lte: lastListingId },
    withdrawn: false,
    OR: undecided,
  };
}

const wouldMove = ({ listing, answer }: Reclassified): boolean =>
  answer.category !== null && answer.category.id !== listing.categoryId;

async function preview(transaction: Transaction, { id }: Reclassification, all: readonly Reclassified[]) {
  const moves = all.filter(wouldMove).map(({ listing, answer }) => ({
    ...{ reclassificationId: id, listingId: listing.id, textHash: listing.textHash },
    ...{ fromId: listing.categoryId, toId: answer.category?.id, probability: answer.probability },
  }));
  await insertRows(transaction, 'Move', moves, Prisma.sql`ON CONFLICT DO NOTHING`);
}

/** Makes no move that the preview did not show. Where the version abstains, the listing stays where it is. */
async function apply(
  transaction: Transaction,
  { id }: Reclassification,
  all: readonly Reclassified[],
  tree: Tree,
) {
  const where = { reclassificationId: id, listingId: { in: all.map(({ listing }) => listing.id) } };
  const moves = new Map((await transaction.move.findMany({ where })).map((move) => [move.listingId, move]));
  const todaysId = (categoryId: number | null) => tree.byId.get(categoryId ?? 0)?.id ?? null;
  const wasShown = ({ listing, answer }: Reclassified): boolean => {
    const move = moves.get(listing.id);
    return (
      move?.textHash === listing.textHash &&
      todaysId(move.fromId) === listing.categoryId &&
      todaysId(move.toId) === answer.category?.id
    );
  };
  const taken = all.filter((each) => !wouldMove(each) || wasShown(each));
  const revisions = taken.map(({ listing, answer }) => {
    const { categoryId, filedBy, certainty } = listing;
    // In a retired category it keeps its place at the head of the review queue.
    const stays = { categoryId, filedBy, ...(tree.byId.get(categoryId ?? 0)?.retired && { certainty }) };
    return {
      before: listing,
      after: { ...filedByModel(listing, answer), ...(answer.category ? {} : stays) },
    };
  });
  await saveListings(transaction, revisions);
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

/** Previews or applies a chunk at a time. Doing a chunk again changes nothing, so an interrupted job can start over. */
export async function runReclassification(services: Services, job: Job, task: Task) {
  const { read } = services.database;
  const { reclassificationId: id, applies } = job.input as ReclassifyInput;
  const run = found(
    await read.reclassification.findUnique({ where: { id }, include: { model: true } }),
    'reclassification',
  );
  const model = found(run.model, 'model');
  const total = await read.listing.count({ where: covered(run) });
  for (let [after, done] = [0, 0]; ;) {
    task.signal.throwIfAborted();
    task.onProgress({
      fraction: Math.min(done / (total || 1), 1),
      stage: applies ? 'Moving listings' : 'Classifying',
    });
    const where = { AND: [covered(run), { id: { gt: after } }] };
    const texts = await read.listing.findMany({ where, orderBy: { id: 'asc' }, take: LISTINGS_PER_CHUNK });
    if (texts.length === 0) break;
    const request = { model, texts, wishes: run.demands as Demands, write: task.save };
    await classifyAndStore(services, request, async (transaction, answers, tree) => {
      // A person or a partner may have come in between.
      const now = await transaction.listing.findMany({
        where: { AND: [covered(run), { id: { in: texts.map((each) => each.id) } }] },
      });
      const current = new Map(now.map((listing) => [listing.id, listing]));
      const unchanged = texts.flatMap((asked, at) => {
        const listing = current.get(asked.id);
        return listing?.textHash === asked.textHash ? { listing, answer: answers[at] } : [];
      });
      await (applies ? apply : preview)(transaction, run, unchanged, tree);
    });
    [after, done] = [texts[texts.length - 1].id, done + texts.length];
  }
  return task.commit(async (transaction) => {
    await transaction.reclassification.update({
      where: { id },
      data: { stage: applies ? 'APPLIED' : 'PREVIEWED' },
    });
    return { warnings: [] };
  });
}
