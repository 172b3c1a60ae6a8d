import type { Services } from '../caches/services.js';

/**
 * Each lane runs one job at a time on each worker. Jobs that change or learn from corpora, or refile stored listings,
 * keep their order in `ordered`. The other jobs work on an upload, and go in `uploads` so that they need not wait.
 */
export const LANES = ['ordered', 'uploads'] as const;

export type Lane = (typeof LANES)[number];

/** Runs queued jobs. A job's state is in its row; the queue only decides when and where the job runs. */
export interface JobQueue {
  /** Starts running jobs, among them those that the last run left unfinished. */
  start(): Promise<void>;
  /** Tells the queue that this job's row has been committed. Without an id, the queue looks for any job that it lacks. */
  enqueue(jobId?: number): Promise<void>;
  /** Interrupts the running job, which runs again after the next start. */
  stop(): Promise<void>;
}

/** What submitting a job needs. A job itself has no queue, so it cannot submit another. */
export interface ServicesWithQueue extends Services {
  readonly queue: Pick<JobQueue, 'enqueue'>;
}
