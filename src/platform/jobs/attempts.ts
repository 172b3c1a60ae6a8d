import { storable } from '../../formats/base/document-fields.js';
import type { Database, Transaction } from '../database/database.js';
import type { Job, JobKind, Prisma } from '../database/generated/client.js';
import { announceFinished } from './finished-event.js';
import { deleteUpload } from './jobs.js';
import type { WorkResult, Progress } from './work-context.js';
import { JOB_WARNINGS } from './stored-json.js';
import type { JobFailure } from './job-failure.js';

/** Matches the job's row only while this attempt is current: the job has not been cancelled or started again. */
const ifCurrent = ({ id, attempt }: Job) => ({ id, attempt, status: 'RUNNING' }) as const;

export async function isCurrent({ read }: Database, job: Job): Promise<boolean> {
  return (await read.job.count({ where: ifCurrent(job) })) === 1;
}

async function updateIfCurrent(transaction: Transaction, job: Job, data: Prisma.JobUncheckedUpdateManyInput) {
  return (await transaction.job.updateMany({ where: ifCurrent(job), data })).count === 1;
}

/** Starts a new attempt, which replaces any earlier one. Returns null if the job has finished meanwhile. */
export function claimJob(database: Database, id: number): Promise<Job | null> {
  const data = {
    status: 'RUNNING',
    attempt: { increment: 1 },
    progress: 0,
    stage: 'Starting',
    startedAt: new Date(),
  } as const;
  return database.write(
    async ({ job }) =>
      (await job.updateManyAndReturn({ where: { id, finishedAt: null }, data })).at(0) ?? null,
  );
}

export async function claimNextJob(database: Database, kinds: JobKind[]): Promise<Job | null> {
  const next = await database.read.job.findFirst({
    where: { status: 'QUEUED', kind: { in: kinds } },
    orderBy: { id: 'asc' },
  });
  return next && ((await claimJob(database, next.id)) ?? claimNextJob(database, kinds));
}

export async function requeueInterruptedJobs(database: Database, kinds: JobKind[]): Promise<void> {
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
  return database.append((transaction) => updateIfCurrent(transaction, job, { progress: fraction, stage }));
}

/**
 * Advances the progress by one part, leaving a share for the finishing step. A part that runs twice counts twice, so
 * the progress is capped below 1.
 */
export async function recordPart(database: Database, job: Job, partCount: number): Promise<void> {
  const share = 1 / (partCount + 1);
  const where = { ...ifCurrent(job), progress: { lt: 1 - 1.5 * share } };
  const data = { progress: { increment: share }, stage: `Working through ${partCount} parts` };
  await database.append((transaction) => transaction.job.updateMany({ where, data }));
}

/** Updates the job's row. Throws if the attempt is not current, which rolls back the whole transaction. */
export async function updateOrGiveUp(
  transaction: Transaction,
  job: Job,
  data: Prisma.JobUncheckedUpdateManyInput = { attempt: job.attempt },
): Promise<void> {
  if (!(await updateIfCurrent(transaction, job, data)))
    throw new Error('The job was cancelled or started again elsewhere.');
}

/** `report` is in its stored form, which depends on the job's kind. */
export async function recordSuccess(
  transaction: Transaction,
  job: Job,
  result: WorkResult<Prisma.InputJsonValue>,
): Promise<void> {
  const { corpusId, modelId, resultId, report } = result;
  const warnings = JOB_WARNINGS.write(result.warnings);
  const end = { status: 'SUCCEEDED', progress: 1, stage: null, finishedAt: new Date() } as const;
  await updateOrGiveUp(transaction, job, { ...end, corpusId, modelId, resultId, warnings, report });
  await deleteUpload(transaction, job);
  await announceFinished(transaction, job.id);
}

/** Returns false, and stores nothing, if the attempt is not current. */
export function recordFailure(database: Database, job: Job, { code, message }: JobFailure): Promise<boolean> {
  return database.write(async (transaction) => {
    const end = {
      status: 'FAILED',
      error: storable(message),
      errorCode: code,
      stage: null,
      finishedAt: new Date(),
    } as const;
    const isStored = await updateIfCurrent(transaction, job, end);
    if (!isStored) return false;
    await deleteUpload(transaction, job);
    await announceFinished(transaction, job.id);
    return true;
  });
}
