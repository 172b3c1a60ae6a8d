import { createPostgresBackend, Queue } from 'bullmq';
import type { Logger } from 'pino';
import { z } from 'zod';
import type { Database } from '../database/database.js';
import { LANES, type JobQueue, type Lane } from '../jobs/queue.js';
import type { Step } from '../jobs/job-definition.js';
import { storedAs } from '../database/json-column.js';
import { cannotUse } from '../database/postgres/sessions.js';
import { JOB_KINDS } from './job-kinds.js';
import { connectionTo, prepareQueue } from './queue-connection.js';

/** What BullMQ holds for a job or for one of its parts. Everything else is in the job's row. */
interface Ticket {
  readonly jobId: number;
  readonly step: Step;
}

export const TICKET = storedAs(
  z.object({
    jobId: z.int(),
    step: z.union([z.enum(['start', 'finish']), z.object({ part: z.int(), count: z.int() })]),
  }),
).column<Ticket>('a BullMQ job’s data');

const RETRY_MS = 1000;

/**
 * A job that fails has that written to its row, and its ticket completes. A ticket is retried, for hours, only if the
 * worker could not use the database.
 */
export const TICKET_OPTIONS = {
  attempts: 10_000,
  backoff: { type: 'fixed', delay: RETRY_MS },
  removeOnComplete: true,
  removeOnFail: true,
};

function openLane(name: Lane, url: string, log: Logger) {
  const options = { connection: connectionTo(url), defaultJobOptions: TICKET_OPTIONS };
  return new Queue(name, options, createPostgresBackend).on('error', (error) =>
    log.warn({ err: error }, 'The queue has lost its connection'),
  );
}

export type LaneQueue = ReturnType<typeof openLane>;

/** For PostgreSQL: gives BullMQ a ticket for each unfinished job, which any worker may take. */
export class SharedQueue implements JobQueue {
  /** Empty until `start`, because BullMQ connects at once and needs its tables. */
  readonly lanes = new Map<Lane, LaneQueue>();
  #adding: Promise<void> = Promise.resolve();

  constructor(
    private readonly database: Database,
    private readonly url: string,
    private readonly log: Logger,
  ) {}

  /** Fails unless the queue can be used, since its jobs would otherwise wait for ever. */
  async start(): Promise<void> {
    await prepareQueue(this.url);
    for (const name of LANES) this.lanes.set(name, openLane(name, this.url, this.log));
    try {
      for (const queue of this.lanes.values()) await queue.getWaitingCount();
    } catch (error) {
      await this.stop();
      throw cannotUse(this.url, error);
    }
    await this.enqueue();
  }

  /**
   * Adds a ticket for this job, or for every unfinished one. BullMQ ignores duplicates, so workers also ask for all
   * periodically, in case a server died between storing a job and adding its ticket.
   */
  enqueue(jobId?: number): Promise<void> {
    // One at a time, so that the tickets keep the jobs' order.
    return (this.#adding = this.#adding.then(() => this.#addTickets(jobId)));
  }

  async stop(): Promise<void> {
    await Promise.all([...this.lanes.values()].map((queue) => queue.close()));
  }

  async #addTickets(jobId?: number): Promise<void> {
    try {
      const jobs = await this.database.read.job.findMany({
        where: { id: jobId, status: { in: ['QUEUED', 'RUNNING'] } },
        select: { id: true, kind: true },
        orderBy: { id: 'asc' },
      });
      for (const [name, queue] of this.lanes) {
        const tickets = jobs
          .filter(({ kind }) => JOB_KINDS[kind].lane === name)
          .map(({ id, kind }) => ({
            name: kind,
            data: TICKET.write({ jobId: id, step: 'start' }),
            opts: { jobId: `job-${id}` },
          }));
        if (tickets.length > 0) await queue.addBulk(tickets);
      }
    } catch (error) {
      this.log.warn({ err: error }, 'Jobs could not be passed to the queue yet');
    }
  }
}
