import type { Logger } from 'pino';
import { discardAbandonedStages } from '../corpora/staging.js';
import type { Job } from '../database/generated/client.js';
import type { Services } from '../platform.js';
import { isCurrent, recordFailure } from './attempts.js';
import type { JobProcess } from './job-process.js';

/** How soon a cancellation stops the work. */
const CHECK_MS = 200;

const UNEXPECTED = {
  code: 'INTERNAL_SERVER_ERROR',
  message: "The job failed unexpectedly. The server's log has the details.",
};

export interface Runner extends Pick<Services, 'database' | 'configuration'> {
  readonly process: JobProcess;
  readonly shutdown: AbortSignal;
  readonly log: Logger;
}

/** Runs a claimed job until it ends, is cancelled or the server stops. */
export async function runAttempt(
  { database, configuration, process, shutdown, log }: Runner,
  job: Job,
): Promise<void> {
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  shutdown.addEventListener('abort', abort);
  const check = (): void =>
    void isCurrent(database, job).then(
      (holds) => holds || abort(),
      () => undefined,
    );
  const timer = setInterval(check, CHECK_MS);
  const { failure, crash } = await process.run(
    { job, databaseFile: database.file, configuration },
    stop.signal,
  );
  clearInterval(timer);
  shutdown.removeEventListener('abort', abort);
  if (shutdown.aborted) return;

  const hasFailed =
    (failure ?? crash) !== undefined && (await recordFailure(database, job, failure ?? UNEXPECTED));
  if (hasFailed && crash !== undefined) log.error({ jobId: job.id, crash }, 'A job failed');
  else log.info({ jobId: job.id, kind: job.kind, code: failure?.code }, 'A job ended');
  if (failure ?? crash) await discardAbandonedStages(database);
}
