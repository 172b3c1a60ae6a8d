import {
  createPostgresBackend,
  DelayedError,
  WaitingChildrenError,
  Worker,
  type Job as BullJob,
} from 'bullmq';
import type { Logger } from 'pino';
import type { Configuration } from '../base/configuration.js';
import type { Database } from '../database/database.js';
import { claimJob } from '../jobs/attempts.js';
import { runClock } from './clock.js';
import { connectionTo } from './queue-connection.js';
import { StepRunner } from './step-runner.js';
import { sweep } from './sweep.js';
import { SharedQueue, TICKET, TICKET_OPTIONS, type LaneQueue } from './shared-queue.js';
import { mustWait } from './job-kinds.js';

/**
 * Jobs run in a child process, so the worker is always free to renew its lock. A dead worker's job goes to another
 * worker within `LOCK_MS + STALL_CHECK_MS`.
 */
const LOCK_MS = 6000;
const STALL_CHECK_MS = 2000;
const WAIT_MS = 300;
const RECONCILE_MS = 10_000;
const SWEEP_MS = 3_600_000;

export interface WorkerOptions {
  readonly database: Database;
  readonly configuration: Configuration;
  readonly log: Logger;
}

async function putBack(ticket: BullJob<unknown>, token?: string): Promise<never> {
  await ticket.moveToDelayed(Date.now() + WAIT_MS, token);
  throw new DelayedError();
}

/**
 * Adds a child ticket for each part. The job's own ticket runs again, as the finishing step, once they are all done.
 */
async function addParts(queue: LaneQueue, ticket: BullJob<unknown>, parts: readonly number[]) {
  const { jobId } = TICKET.read(ticket.data);
  const parent = { id: ticket.id as string, queue: ticket.queueQualifiedName };
  await queue.addBulk(
    parts.map((part) => ({
      name: 'part',
      data: TICKET.write({ jobId, step: { part, count: parts.length } }),
      opts: { ...TICKET_OPTIONS, parent, jobId: `job-${jobId}-part-${part}`, failParentOnFailure: true },
    })),
  );
  await ticket.updateData(TICKET.write({ jobId, step: 'finish' }));
}

function processorFor(database: Database, queue: LaneQueue, runner: StepRunner) {
  return async function process(ticket: BullJob<unknown>, token = ''): Promise<void> {
    const { jobId, step } = TICKET.read(ticket.data);
    const row = await database.read.job.findFirst({ where: { id: jobId, finishedAt: null } });
    if (!row) return;
    // Check on every try, since a worker may have died just after adding the parts.
    if (step === 'finish' && (await ticket.moveToWaitingChildren(token))) throw new WaitingChildrenError();
    if (step === 'start' && (await mustWait(database, row))) await putBack(ticket, token);
    const job = step === 'start' ? await claimJob(database, jobId) : row;
    const result = job ? await runner.run(job, step) : 'ended';
    if (typeof result === 'object')
      return addParts(queue, ticket, result.parts).then(() => process(ticket, token));
    // A part that ended because its job was started again must still be run.
    const isUnfinished = result === 'ended' && typeof step === 'object';
    if (result === 'interrupted' || isUnfinished) await putBack(ticket, token);
  };
}

/** Runs one job of each lane at a time, until the returned function stops it and hands its jobs back. */
export async function startWorker({
  database,
  configuration,
  log,
}: WorkerOptions): Promise<() => Promise<void>> {
  if (!('url' in database.location)) throw new Error('A worker needs PostgreSQL.');
  const { url } = database.location;
  const shutdown = new AbortController();
  const queue = new SharedQueue(database, url, log);
  await queue.start();
  const lanes = [...queue.lanes].map(([name, lane]) => {
    const runner = new StepRunner(database, configuration, shutdown.signal, log);
    const options = {
      connection: connectionTo(url),
      lockDuration: LOCK_MS,
      stalledInterval: STALL_CHECK_MS,
      maxStalledCount: TICKET_OPTIONS.attempts,
      runRetryDelay: STALL_CHECK_MS,
    };
    const worker = new Worker(name, processorFor(database, lane, runner), options, createPostgresBackend);
    worker.on('error', (error) => log.warn({ err: error }, 'The worker has lost its connection or its lock'));
    worker.on('failed', (ticket, error) =>
      log.warn({ err: error, ticket: ticket?.id }, 'A job will be tried again'),
    );
    return { worker, runner };
  });
  const tidy = (): void =>
    void sweep(database).catch((error: unknown) =>
      log.warn({ err: error }, 'Abandoned stages and files could not be deleted'),
    );
  const timers = [setInterval(() => void queue.enqueue(), RECONCILE_MS), setInterval(tidy, SWEEP_MS)];
  await Promise.all(lanes.map(({ worker }) => worker.waitUntilReady()));
  const clock = runClock({ database, configuration, log }, () => queue.enqueue(), shutdown.signal);

  return async () => {
    timers.forEach(clearInterval);
    const closing = lanes.map(({ worker }) => worker.close());
    shutdown.abort();
    await Promise.all([...closing, clock]);
    for (const { runner } of lanes) runner.close();
    await queue.stop();
  };
}
