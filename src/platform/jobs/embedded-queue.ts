import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Configuration } from '../configuration.js';
import type { Database } from '../database/database.js';
import { claimNextJob, requeueInterruptedJobs } from './attempts.js';
import { JobProcess } from './job-process.js';
import { LANES, type JobQueue, type Lane } from './queue.js';
import { runAttempt, type Runner } from './run-attempt.js';
import { sweep } from './sweep.js';

const RETRY_MS = 2000;

/** Runs each lane's jobs oldest first and one at a time, since training uses every core. */
export class EmbeddedQueue implements JobQueue {
  readonly #shutdown = new AbortController();
  readonly #lanes: { readonly kinds: Lane; readonly runner: Runner; work?: Promise<void> }[];

  constructor(
    private readonly database: Database,
    configuration: Configuration,
    private readonly log: Logger,
  ) {
    const shared = { database, configuration, log, shutdown: this.#shutdown.signal };
    this.#lanes = Object.values(LANES).map((kinds) => ({
      kinds,
      runner: { ...shared, process: new JobProcess(configuration) },
    }));
  }

  start(): Promise<void> {
    for (const lane of this.#lanes) lane.work = this.#drain(lane.kinds, lane.runner, true);
    return Promise.resolve();
  }

  enqueue(): Promise<void> {
    for (const lane of this.#lanes)
      lane.work = lane.work?.then(() => this.#drain(lane.kinds, lane.runner, false));
    return Promise.resolve();
  }

  async stop(): Promise<void> {
    this.#shutdown.abort();
    for (const { work, runner } of this.#lanes) {
      await work;
      runner.process.close();
    }
  }

  /** A job that is marked as running while its lane is idle has been interrupted, or its end could not be written. */
  #drain(kinds: Lane, runner: Runner, mayBeInterrupted: boolean): Promise<void> {
    let needsRequeue = mayBeInterrupted;
    return this.#persist(async () => {
      if (needsRequeue) {
        await requeueInterruptedJobs(this.database, kinds);
        if (kinds === LANES.ordered) await sweep(this.database);
      }
      needsRequeue = true;
      while (!this.#shutdown.signal.aborted) {
        const job = await claimNextJob(this.database, kinds);
        if (!job) return;
        await runAttempt(runner, job);
      }
    });
  }

  /** Tries until it works, as it will once a full disk has room again. */
  async #persist(work: () => Promise<void>): Promise<void> {
    const { signal } = this.#shutdown;
    while (!signal.aborted) {
      try {
        return await work();
      } catch (error) {
        this.log.error({ err: error }, 'The job queue could not write to the database');
        await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
      }
    }
  }
}
