import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Configuration } from '../base/configuration.js';
import type { Database } from '../database/database.js';
import type { Job, JobKind } from '../database/generated/client.js';
import { claimNextJob, requeueInterruptedJobs } from '../jobs/attempts.js';
import { LANES, type JobQueue } from '../jobs/queue.js';
import { runClock } from './clock.js';
import { StepRunner } from './step-runner.js';
import { sweep } from './sweep.js';
import { kindsIn } from './job-kinds.js';

const RETRY_MS = 2000;

async function runWhole(runner: StepRunner, job: Job): Promise<void> {
  const started = await runner.run(job, 'start');
  if (typeof started === 'string') return;
  for (const part of started.parts) {
    if ((await runner.run(job, { part, count: started.parts.length })) !== 'done') return;
  }
  await runner.run(job, 'finish');
}

/** For SQLite: the server runs each lane's jobs oldest first and one at a time, since training uses every core. */
export class EmbeddedQueue implements JobQueue {
  readonly #shutdown = new AbortController();
  readonly #lanes: { readonly kinds: JobKind[]; readonly runner: StepRunner; work?: Promise<void> }[];
  #clock: Promise<void> | undefined;

  constructor(
    private readonly database: Database,
    private readonly configuration: Configuration,
    private readonly log: Logger,
  ) {
    this.#lanes = LANES.map((lane) => ({
      kinds: kindsIn(lane),
      runner: new StepRunner(database, configuration, this.#shutdown.signal, log),
    }));
  }

  start(): Promise<void> {
    for (const lane of this.#lanes) lane.work = this.#drain(lane.kinds, lane.runner, true);
    const { database, configuration, log } = this;
    this.#clock = runClock({ database, configuration, log }, () => this.enqueue(), this.#shutdown.signal);
    return Promise.resolve();
  }

  enqueue(): Promise<void> {
    for (const lane of this.#lanes)
      lane.work = lane.work?.then(() => this.#drain(lane.kinds, lane.runner, false));
    return Promise.resolve();
  }

  async stop(): Promise<void> {
    this.#shutdown.abort();
    await this.#clock;
    for (const { work, runner } of this.#lanes) {
      await work;
      runner.close();
    }
  }

  /**
   * Runs a lane's jobs until none is queued. It retries after a failed write, as on a full disk, and then first
   * requeues any job that is still marked as running.
   */
  async #drain(kinds: JobKind[], runner: StepRunner, mayBeInterrupted: boolean): Promise<void> {
    const { database } = this;
    const { signal } = this.#shutdown;
    for (let needsRequeue = mayBeInterrupted; !signal.aborted;) {
      try {
        if (needsRequeue) await requeueInterruptedJobs(database, kinds).then(() => sweep(database));
        needsRequeue = false;
        const job = await claimNextJob(database, kinds);
        if (!job) return;
        await runWhole(runner, job);
      } catch (error) {
        needsRequeue = true;
        this.log.error({ err: error }, 'The job queue could not write to the database');
        await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
      }
    }
  }
}
