import { asJson, type Database, type Transaction } from '../database/database.js';
import type { Job, Prisma } from '../database/generated/client.js';
import { deleteUpload } from './jobs.js';
import type { Lane } from './queue.js';
import type { Outcome, Progress } from './task.js';
import { fileReportOf } from './uploads.js';

/** Matches the row only while this attempt is the one that counts: not cancelled, and not taken over. */
const ifCurrent = ({ id, attempt }: Job) => ({ id, attempt, status: 'RUNNING' }) as const;

export async function isCurrent({ read }: Database, job: Job): Promise<boolean> {
  return (await read.job.count({ where: ifCurrent(job) })) === 1;
}

async function updateIfCurrent(transaction: Transaction, job: Job, data: Prisma.JobUncheckedUpdateManyInput) {
  return (await transaction.job.updateMany({ where: ifCurrent(job), data })).count === 1;
}

/** Starts a new attempt at the oldest queued job. */
export async function claimNextJob(database: Database, kinds: Lane): Promise<Job | null> {
  const where = { status: 'QUEUED', kind: { in: kinds } } as const;
  if (!(await database.read.job.findFirst({ where, select: { id: true } }))) return null;
  return database.write(async (transaction) => {
    const job = await transaction.job.findFirst({ where, orderBy: { id: 'asc' } });
    const data = {
      status: 'RUNNING',
      attempt: { increment: 1 },
      stage: 'Starting',
      startedAt: new Date(),
    } as const;
    return job && transaction.job.update({ where: { id: job.id }, data });
  });
}

export async function requeueInterruptedJobs(database: Database, kinds: Lane): Promise<void> {
  const where = { status: 'RUNNING', kind: { in: kinds } } as const;
  if (!(await database.read.job.findFirst({ where, select: { id: true } }))) return;
  const data = { status: 'QUEUED', progress: 0, stage: null } as const;
  await database.write((transaction) => transaction.job.updateMany({ where, data }));
}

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
  const { corpusId, modelId, resultId, warnings } = outcome;
  const report = outcome.report && asJson(fileReportOf({ ...outcome, report: outcome.report }));
  const end = { status: 'SUCCEEDED', progress: 1, stage: null, finishedAt: new Date() } as const;
  await updateOrGiveUp(transaction, job, { ...end, corpusId, modelId, resultId, warnings, report });
  await deleteUpload(transaction, job);
}

/** Returns whether the failure counts. */
export function recordFailure(
  database: Database,
  job: Job,
  { code, message }: { code: string; message: string },
): Promise<boolean> {
  return database.write(async (transaction) => {
    const end = {
      status: 'FAILED',
      error: message,
      errorCode: code,
      stage: null,
      finishedAt: new Date(),
    } as const;
    const counts = await updateIfCurrent(transaction, job, end);
    if (counts) await deleteUpload(transaction, job);
    return counts;
  });
}
