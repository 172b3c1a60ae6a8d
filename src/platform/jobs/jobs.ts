import { rowsOf } from '../database/collection.js';
import type { Database, Transaction } from '../database/database.js';
import type { Job, JobStatus, Prisma } from '../database/generated/client.js';
import { found, PlatformError } from '../errors.js';
import type { Platform } from '../platform.js';

type NewJob = Pick<Prisma.JobUncheckedCreateInput, 'kind' | 'input' | 'corpusId' | 'uploadId'>;

/** Queues the job that `describe` returns. That runs in the transaction, so what it checks still holds. */
export async function submitJob(
  { database, queue }: Platform,
  describe: (transaction: Transaction) => Promise<NewJob>,
): Promise<Job> {
  const job = await database.write(async (transaction) =>
    transaction.job.create({ data: { ...(await describe(transaction)), warnings: [] } }),
  );
  await queue.enqueue(job.id);
  return job;
}

export function listJobs(database: Database, status?: JobStatus) {
  return rowsOf<Job, Prisma.JobWhereInput>(database.read.job, { status }, 'desc');
}

/** Takes effect at once: from here on the job cannot store a result, even before its thread has stopped. */
export function cancelJob(database: Database, id: number): Promise<Job> {
  return database.write(async (transaction) => {
    const job = found(await transaction.job.findUnique({ where: { id } }), 'job');
    if (job.status === 'CANCELLED') return job;
    if (job.finishedAt) throw new PlatformError('INVALID_INPUT', 'The job has already finished.', 'id');
    await deleteUpload(transaction, job);
    const data = { status: 'CANCELLED', stage: null, finishedAt: new Date() } as const;
    return transaction.job.update({ where: { id }, data });
  });
}

export async function deleteUpload(transaction: Transaction, { uploadId }: Job): Promise<void> {
  if (uploadId !== null) await transaction.storedFile.deleteMany({ where: { id: uploadId } });
}

export async function deleteJob(database: Database, id: number): Promise<void> {
  await database.write(async (transaction) => {
    const job = found(await transaction.job.findUnique({ where: { id } }), 'job');
    if (!job.finishedAt)
      throw new PlatformError('IN_USE', 'The job has not finished. Cancel it first.', 'id');
    await transaction.job.delete({ where: { id } });
  });
}
