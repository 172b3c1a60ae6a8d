/** Gets queued jobs run. The job's row is the truth; the queue only decides when and where. */
export interface JobQueue {
  /** Starts running jobs, among them those that the last run left unfinished. */
  start(): Promise<void>;
  /** Tells the queue of a job whose row has been committed. */
  enqueue(jobId: number): Promise<void>;
  /** Interrupts the running job, which runs again after the next start. */
  stop(): Promise<void>;
}
