import type { Database, Transaction } from '../database/database.js';
import type { Job, Prisma } from '../database/generated/client.js';
import { deleteUpload } from './jobs.js';
import type { Outcome, Progress } from './task.js';

/** Changes the row only while this attempt is the one that counts: not cancelled, and not taken over. */
async function updateIfCurrent(transaction: Transaction, job: Job, data: Prisma.JobUncheckedUpdateManyInput) {
  const where = { id: job.id, attempt: job.attempt, status: 'RUNNING' } as const;
  return (await transaction.job.updateMany({ where, data })).count === 1;
}

/** Starts a new attempt at the oldest queued job. */
export function claimNextJob(database: Database): Promise<Job | null> {
  return database.write(async (transaction) => {
    const job = await transaction.job.findFirst({ where: { status: 'QUEUED' }, orderBy: { id: 'asc' } });
    const data = { status: 'RUNNING', attempt: { increment: 1 }, startedAt: new Date() } as const;
    return job && transaction.job.update({ where: { id: job.id }, data });
  });
}

export async function requeueInterruptedJobs(database: Database): Promise<void> {
  const data = { status: 'QUEUED', progress: 0, stage: null } as const;
  await database.write((transaction) => transaction.job.updateMany({ where: { status: 'RUNNING' }, data }));
}

/** Returns whether the attempt should go on. */
export function recordProgress(
  database: Database,
  job: Job,
  { fraction, stage }: Progress,
): Promise<boolean> {
  return database.write((transaction) => updateIfCurrent(transaction, job, { progress: fraction, stage }));
}

/** Throws if the attempt no longer counts, which rolls back what the same transaction wrote. */
export async function updateOrGiveUp(
  transaction: Transaction,
  job: Job,
  data: Prisma.JobUncheckedUpdateManyInput = { attempt: job.attempt },
): Promise<void> {
  if (!(await updateIfCurrent(transaction, job, data)))
    throw new Error('The job was cancelled or started again elsewhere.');
}

export async function recordSuccess(transaction: Transaction, job: Job, outcome: Outcome): Promise<void> {
  const { corpusId, modelId, warnings } = outcome;
  const end = { status: 'SUCCEEDED', progress: 1, stage: null, finishedAt: new Date() } as const;
  await updateOrGiveUp(transaction, job, { ...end, corpusId, modelId, warnings });
  await deleteUpload(transaction, job);
}

/** Returns whether the failure counts. */
export function recordFailure(database: Database, job: Job, error: string): Promise<boolean> {
  return database.write(async (transaction) => {
    const end = { status: 'FAILED', error, stage: null, finishedAt: new Date() } as const;
    const isCurrent = await updateIfCurrent(transaction, job, end);
    if (isCurrent) await deleteUpload(transaction, job);
    return isCurrent;
  });
}
