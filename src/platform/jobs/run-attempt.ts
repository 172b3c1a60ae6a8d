import { Worker } from 'node:worker_threads';
import type { Logger } from 'pino';
import { packageFile } from '../../engine/package-file.js';
import type { Database } from '../database/database.js';
import type { Job } from '../database/generated/client.js';
import { recordFailure, recordProgress } from './attempts.js';
import type { JobThreadData } from './job-thread.js';
import type { Progress } from './task.js';

/** How often progress is stored, and so how soon a cancellation is noticed. */
const HEARTBEAT_MS = 200;

function explain(crash: unknown): string {
  return (crash as NodeJS.ErrnoException | undefined)?.code === 'ERR_WORKER_OUT_OF_MEMORY'
    ? 'The job ran out of memory.'
    : "The job failed unexpectedly. The server's log has the details.";
}

/** Runs a claimed job on a thread of its own, whose memory is freed when it ends. */
export async function runAttempt(
  database: Database,
  job: Job,
  shutdown: AbortSignal,
  log: Logger,
): Promise<void> {
  const workerData: JobThreadData = { databaseFile: database.file, job };
  const thread = new Worker(packageFile('dist/platform/jobs/job-thread.js'), { workerData });
  let progress: Progress = { fraction: 0, stage: 'Starting' };
  let crash: unknown;
  thread.on('message', (latest: Progress) => (progress = latest));
  thread.on('error', (error) => (crash = error));
  const exited = new Promise<true>((resolve) => thread.once('exit', () => resolve(true)));
  const pause = () => new Promise<false>((resolve) => setTimeout(resolve, HEARTBEAT_MS, false).unref());

  try {
    while (!shutdown.aborted && (await recordProgress(database, job, progress))) {
      if (await Promise.race([exited, pause()])) break;
    }
  } catch (error) {
    log.error({ err: error, jobId: job.id }, "A job's progress could not be stored");
  }
  thread.postMessage('stop');
  await exited;

  // A job that is still marked as running now has lost its thread.
  if (!shutdown.aborted && (await recordFailure(database, job, explain(crash)))) {
    log.error({ err: crash, jobId: job.id }, 'A job failed');
  }
}
