import type { Bytes } from '../../formats/streams/decode-text.js';
import { actorOf } from '../access/audit.js';
import { may, type Viewer } from '../access/scopes.js';
import { rowsOf } from '../database/collection.js';
import type { Database, Reader, Transaction } from '../database/database.js';
import type { Job, JobKind, JobStatus, Prisma } from '../database/generated/client.js';
import { found, PlatformError } from '../base/errors.js';
import { storeFile } from '../database/stored-files.js';
import { announceFinished } from './finished-event.js';
import type { ServicesWithQueue } from './queue.js';
import type { JobDefinition } from './job-definition.js';
import { JOB_WARNINGS } from './stored-json.js';

type NewJob<Input> = { readonly input: NoInfer<Input> } & Pick<
  Prisma.JobUncheckedCreateInput,
  'corpusId' | 'modelId' | 'accountId' | 'uploadId' | 'fileName' | 'experiment' | 'reclassification'
>;

/** The queue must be told once the transaction has been committed. */
export function addJob<Input, Report>(
  transaction: Transaction,
  definition: JobDefinition<JobKind, Input, Report>,
  { input, ...links }: NewJob<Input>,
  actor = actorOf(transaction),
): Promise<Job> {
  const stored = {
    kind: definition.kind,
    input: definition.input.write(input),
    warnings: JOB_WARNINGS.write([]),
  };
  return transaction.job.create({ data: { ...links, ...actor, ...stored } });
}

/** Queues a job of this kind. `describe` runs in the transaction that stores the job, so what it checks still holds. */
export async function submitJob<Input, Report>(
  { database, queue }: ServicesWithQueue,
  definition: JobDefinition<JobKind, Input, Report>,
  describe: (transaction: Transaction) => Promise<NewJob<Input>>,
): Promise<Job> {
  const job = await database.write(async (transaction) =>
    addJob(transaction, definition, await describe(transaction)),
  );
  await queue.enqueue(job.id);
  return job;
}

/** Stores the upload first, so that the job can run again after a restart. */
export function submitUpload<Input, Report>(
  services: ServicesWithQueue,
  definition: JobDefinition<JobKind, Input, Report>,
  upload: Bytes & { readonly fileName?: string },
  describe: (transaction: Transaction) => Promise<NewJob<Input>>,
): Promise<Job> {
  return storeFile(services.database, upload, ({ id, size }) => {
    if (size === 0)
      throw new PlatformError('INVALID_INPUT', 'The file is empty, or was not sent as the request’s body.');
    return submitJob(services, definition, async (transaction) => ({
      ...(await describe(transaction)),
      uploadId: id,
      fileName: upload.fileName,
    }));
  });
}

/** The condition for the jobs that the viewer may see. Without MANAGE, those are the jobs of the viewer's account. */
const ownJobs = (viewer: Viewer) => (may(viewer, 'MANAGE') ? {} : { accountId: viewer.accountId });

export async function findJob(reader: Reader, viewer: Viewer, id: number): Promise<Job | null> {
  const job = await reader.job.findFirst({ where: { id, ...ownJobs(viewer) } });
  if (job || may(viewer, 'MANAGE')) return job;
  throw new PlatformError(
    'FORBIDDEN',
    'Without the scope MANAGE, a key can use only its own account’s jobs.',
  );
}

export function listJobs(database: Database, viewer: Viewer, status?: JobStatus) {
  return rowsOf<Job, Prisma.JobWhereInput>(database.read.job, { status, ...ownJobs(viewer) }, 'desc');
}

/** Takes effect at once: the job cannot store a result any more, even if its process has not stopped yet. */
export function cancelJob(database: Database, viewer: Viewer, id: number): Promise<Job> {
  return database.write(async (transaction) => {
    const job = found(await findJob(transaction, viewer, id), 'job');
    if (job.status === 'CANCELLED') return job;
    if (job.finishedAt) throw new PlatformError('INVALID_INPUT', 'The job has already finished.', 'id');
    await deleteUpload(transaction, job);
    const data = { status: 'CANCELLED', stage: null, finishedAt: new Date() } as const;
    const cancelled = await transaction.job.update({ where: { id }, data });
    await announceFinished(transaction, id);
    return cancelled;
  });
}

export async function deleteUpload(transaction: Transaction, { uploadId }: Job): Promise<void> {
  if (uploadId !== null) await transaction.storedFile.deleteMany({ where: { id: uploadId } });
}

export async function deleteJob(database: Database, viewer: Viewer, id: number): Promise<void> {
  await database.write(async (transaction) => {
    const job = found(await findJob(transaction, viewer, id), 'job');
    if (!job.finishedAt)
      throw new PlatformError('IN_USE', 'The job has not finished. Cancel it first.', 'id');
    await transaction.job.delete({ where: { id } });
    if (job.resultId !== null) await transaction.storedFile.delete({ where: { id: job.resultId } });
  });
}
