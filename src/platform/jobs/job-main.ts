// The entry file of the process that runs jobs, one at a time.
import { Worker } from 'node:worker_threads';
import { packageFile } from '../../engine/package-file.js';
import { actingAs } from '../access/audit.js';
import type { Configuration } from '../configuration.js';
import { connectDatabase } from '../database/database.js';
import type { Job } from '../database/generated/client.js';
import { explainFault } from '../faults.js';
import { createServices } from '../platform.js';
import { recordProgress, recordSuccess, updateOrGiveUp } from './attempts.js';
import { HANDLERS } from './handlers.js';
import type { Progress, Task } from './task.js';

export type Order =
  { readonly job: Job; readonly databaseFile: string; readonly configuration: Configuration } | 'stop';

export interface Ending {
  readonly failure?: { readonly code: string; readonly message: string };
  /** For the log, where the failure is none that a user can mend. */
  readonly crash?: string;
  readonly memoryBytes: number;
}

const PROGRESS_MS = 250;

let stop = new AbortController();
let watchdog: Worker | undefined;

async function run({ job, databaseFile, configuration }: Exclude<Order, 'stop'>): Promise<void> {
  const workerData = { maxBytes: configuration.jobMemoryBytes, parentId: process.ppid };
  watchdog ??= new Worker(packageFile('dist/platform/jobs/watchdog.js'), { workerData });
  watchdog.unref();
  const database = actingAs(connectDatabase(databaseFile), job);
  let [latest, stored]: (Progress | undefined)[] = [];
  let storing: Promise<unknown> = Promise.resolve();
  const timer = setInterval(() => {
    const progress = latest;
    if (!progress || progress === stored) return;
    stored = progress;
    storing = storing.then(() => recordProgress(database, job, progress)).catch(() => undefined);
  }, PROGRESS_MS);
  const task: Task = {
    jobId: job.id,
    signal: (stop = new AbortController()).signal,
    onProgress: (progress) => (latest = progress),
    save: (write) =>
      database.write((transaction) => updateOrGiveUp(transaction, job).then(() => write(transaction))),
    commit: (publish) =>
      database.write(async (transaction) => {
        const outcome = await publish(transaction);
        await recordSuccess(transaction, job, outcome);
        return outcome;
      }),
  };
  try {
    await HANDLERS[job.kind](createServices(database, configuration), job, task);
  } finally {
    clearInterval(timer);
    await storing;
    await database.close();
  }
}

function failureOf(error: unknown): Partial<Ending> {
  const known = explainFault(error);
  return known
    ? { failure: { code: known.code, message: known.message } }
    : { crash: error instanceof Error ? error.stack : String(error) };
}

// A terminal's Ctrl-C reaches this process too, but the server decides when it stops.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
process.on('disconnect', () => process.exit());
process.on('message', (order: Order) => {
  if (order === 'stop') return stop.abort();
  void run(order)
    .then(() => ({}), failureOf)
    .then((ending) => process.send?.({ ...ending, memoryBytes: process.memoryUsage.rss() } satisfies Ending));
});
