// Erases listings with their predictions, their feedback and their copies in corpora.
import { z } from 'zod';
import { quote } from '../../../formats/base/errors.js';
import { audit } from '../../access/audit.js';
import type { Viewer } from '../../access/scopes.js';
import { found } from '../../base/errors.js';
import type { Services } from '../../caches/services.js';
import type { Database, Transaction } from '../../database/database.js';
import type { Job } from '../../database/generated/client.js';
import { chunksOf } from '../../database/insert-rows.js';
import { storedAs } from '../../database/json-column.js';
import { forgetWords } from '../../database/search/full-text.js';
import { tokensOf } from '../../database/search-entries/tokens.js';
import { defineJob, type JobContext, type JobWith } from '../../jobs/job-definition.js';
import { submitJob } from '../../jobs/jobs.js';
import type { ServicesWithQueue } from '../../jobs/queue.js';
import { markCorpusChanged } from '../corpora/corpora.js';
import { addToChangeFeeds } from './changes.js';
import { requireOwnListing } from './listings.js';
import { removePlaces } from './places.js';
import { selectListings } from './selection.js';

const LISTINGS_PER_TRANSACTION = 500;
const WORDS_PER_TRANSACTION = 2000;

interface Erasure {
  /** A job runs without its key's limits, so these are named when it is submitted. */
  readonly taxonomyIds: readonly number[];
}

/** Adds the listings' words to `words`. */
async function erase(transaction: Transaction, words: Set<string>, ids: number[]): Promise<void> {
  const where = { id: { in: ids } };
  await transaction.listing.updateMany({ where, data: { updatedAt: new Date() } });
  for (const selection of selectListings('id', ids)) {
    await addToChangeFeeds(transaction, selection);
    await removePlaces(transaction, selection);
  }
  for (const { corpusId } of await transaction.document.groupBy({
    by: 'corpusId',
    where: { listingId: where.id },
  }))
    await markCorpusChanged(transaction, corpusId);
  for (const listing of await transaction.listing.findMany({
    where,
    select: { title: true, text: true, description: true },
  }))
    tokensOf(listing, words);
  await transaction.listing.deleteMany({ where });
}

export async function deleteListing(database: Database, viewer: Viewer, id: number): Promise<void> {
  await database.write(async (transaction) => {
    await requireOwnListing(transaction, viewer, id);
    const words = new Set<string>();
    await erase(transaction, words, [id]);
    await forgetWords(transaction, database.location, words);
  });
}

async function runErasure({ database }: Services, job: JobWith<Erasure>, context: JobContext) {
  const account = found(
    await database.read.account.findUnique({ where: { id: job.accountId ?? 0 } }),
    'account',
  );
  const where = { accountId: account.id, taxonomyId: { in: [...job.input.taxonomyIds] } };
  const total = await database.read.listing.count({ where });
  const words = new Set<string>();
  let erasedCount = 0;
  for (let isDone = false; !isDone;) {
    context.signal.throwIfAborted();
    context.onProgress({ fraction: Math.min(erasedCount / (total || 1), 1), stage: 'Erasing listings' });
    const count = await context.save(async (transaction) => {
      const rows = await transaction.listing.findMany({
        where,
        select: { id: true },
        take: LISTINGS_PER_TRANSACTION,
      });
      await erase(
        transaction,
        words,
        rows.map(({ id }) => id),
      );
      return rows.length;
    });
    [erasedCount, isDone] = [erasedCount + count, count < LISTINGS_PER_TRANSACTION];
  }
  for (const some of chunksOf([...words], WORDS_PER_TRANSACTION))
    await context.save((transaction) => forgetWords(transaction, database.location, new Set(some)));
  return context.commit(async (transaction) => {
    await audit(
      transaction,
      'LISTINGS_ERASED',
      account.id,
      `Listings of ${quote(account.name)}: ${erasedCount}`,
    );
    return { warnings: [] };
  });
}

export const erasureJob = defineJob({
  kind: 'ERASE_LISTINGS',
  lane: 'uploads',
  input: storedAs(z.object({ taxonomyIds: z.array(z.int()) })).column<Erasure>('Job.input of an erasure'),
  waitsFor: (earlier, job) => earlier.kind === 'IMPORT_LISTINGS' && earlier.accountId === job.accountId,
  handler: { run: runErasure },
});

/** Erases an account's listings in one taxonomy, or in all that the key may see. */
export async function submitErasure(
  services: ServicesWithQueue,
  accountId: number,
  taxonomyId?: number,
): Promise<Job> {
  const taxonomies = await services.database.read.taxonomy.findMany({ where: { id: taxonomyId } });
  if (taxonomyId !== undefined) found(taxonomies.at(0), 'taxonomy', 'taxonomyId');
  return submitJob(services, erasureJob, async (transaction) => {
    found(await transaction.account.findUnique({ where: { id: accountId } }), 'account', 'accountId');
    return { accountId, input: { taxonomyIds: taxonomies.map(({ id }) => id) } };
  });
}
