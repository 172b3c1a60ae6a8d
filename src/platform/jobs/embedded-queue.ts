import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { discardAbandonedStages } from '../corpora/staging.js';
import type { Database } from '../database/database.js';
import { deleteAbandonedFiles } from '../files/stored-files.js';
import { claimNextJob, requeueInterruptedJobs } from './attempts.js';
import type { JobQueue } from './queue.js';
import { runAttempt } from './run-attempt.js';

/** Anything younger may belong to a command that shares the database and is still at work. */
const ABANDONED_AFTER_MS = 24 * 3_600_000;
const RETRY_MS = 5000;

/** Runs jobs in the serving process, oldest first and one at a time, since training uses every core. */
export class EmbeddedQueue implements JobQueue {
  readonly #shutdown = new AbortController();
  #work: Promise<void> | undefined;

  constructor(
    private readonly database: Database,
    private readonly log: Logger,
  ) {}

  async start(): Promise<void> {
    await requeueInterruptedJobs(this.database);
    const longAgo = new Date(Date.now() - ABANDONED_AFTER_MS);
    await discardAbandonedStages(this.database, longAgo);
    await deleteAbandonedFiles(this.database, longAgo);
    this.#work = this.#drain();
  }

  enqueue(): Promise<void> {
    this.#work = this.#work?.then(() => this.#drain());
    return Promise.resolve();
  }

  async stop(): Promise<void> {
    this.#shutdown.abort();
    await this.#work;
  }

  async #drain(): Promise<void> {
    const { signal } = this.#shutdown;
    while (!signal.aborted) {
      try {
        const job = await claimNextJob(this.database);
        if (!job) return;
        await runAttempt(this.database, job, signal, this.log);
      } catch (error) {
        this.log.error({ err: error }, 'The job queue could not write to the database');
        await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
      }
    }
  }
}
