import { z } from 'zod';
import { found } from '../../base/errors.js';
import type { Transaction } from '../../database/database.js';
import type { Job } from '../../database/generated/client.js';
import { storedAs } from '../../database/json-column.js';
import { defineJob, isImport } from '../../jobs/job-definition.js';
import { submitJob } from '../../jobs/jobs.js';
import type { ServicesWithQueue } from '../../jobs/queue.js';
import { findBaseline } from './baseline.js';
import { retrain, type RetrainingRequest } from './retrain.js';

export const retrainingJob = defineJob({
  kind: 'RETRAIN',
  lane: 'ordered',
  input: storedAs(
    z.object({ name: z.string(), testCorpusId: z.int().optional(), needsComparison: z.boolean().optional() }),
  ).column<RetrainingRequest>('Job.input of a retraining'),
  waitsFor: (earlier, job) => isImport(earlier) || earlier.kind === job.kind,
  handler: { run: (services, { input }, context) => retrain(services, input, context) },
});

/** Refuses what cannot be retrained, and the corpora that the transaction's key may not use. */
export async function checkRetraining(transaction: Transaction, { name, testCorpusId }: RetrainingRequest) {
  const { baseline, origin } = await findBaseline(transaction, name);
  for (const id of [origin.corpusId ?? [], testCorpusId ?? []].flat())
    found(await transaction.corpus.findUnique({ where: { id } }), 'corpus', 'testCorpusId');
  return { baseline, corpusId: origin.corpusId };
}

export function submitRetraining(services: ServicesWithQueue, request: RetrainingRequest): Promise<Job> {
  return submitJob(services, retrainingJob, async (transaction) => {
    const { baseline, corpusId } = await checkRetraining(transaction, request);
    return { corpusId, input: { ...request, name: baseline.name } };
  });
}
