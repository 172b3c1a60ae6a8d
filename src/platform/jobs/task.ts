import type { Database, Transaction } from '../database/database.js';

export interface Progress {
  /** From 0 to 1. */
  readonly fraction: number;
  readonly stage: string;
}

export interface Outcome {
  readonly warnings: readonly string[];
  readonly corpusId?: number;
  readonly modelId?: number;
}

/** What long work needs from whoever runs it: a job, or a command. */
export interface Task {
  readonly jobId?: number;
  readonly signal: AbortSignal;
  readonly onProgress: (progress: Progress) => void;
  /** Stores a finished part, which outlasts a cancellation. Refused once this attempt no longer counts. */
  save(write: (transaction: Transaction) => Promise<unknown>): Promise<unknown>;
  /** Runs the one transaction that makes the work visible. A job succeeds in that same transaction. */
  commit<Result extends Outcome>(publish: (transaction: Transaction) => Promise<Result>): Promise<Result>;
}

/** For work that a command runs itself, with no job row. */
export function foregroundTask(
  database: Database,
  onProgress: Task['onProgress'],
  signal = new AbortController().signal,
): Task {
  return {
    signal,
    onProgress,
    save: (write) => database.write(write),
    commit: (publish) => database.write(publish),
  };
}
