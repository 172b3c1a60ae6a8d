// The entry file of the worker thread that runs one attempt at one job.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { runImportJob } from '../corpora/import-job.js';
import { connectDatabase, type Database } from '../database/database.js';
import type { Job, JobKind } from '../database/generated/client.js';
import { isRefusal } from '../errors.js';
import { runExperimentJob } from '../experiments/experiment-job.js';
import { runTrainingJob } from '../models/training-job.js';
import { recordFailure, recordSuccess, updateOrGiveUp } from './attempts.js';
import type { Task } from './task.js';

export interface JobThreadData {
  readonly databaseFile: string;
  readonly job: Job;
}

const HANDLERS: Record<JobKind, (database: Database, job: Job, task: Task) => Promise<unknown>> = {
  IMPORT: runImportJob,
  TRAIN: runTrainingJob,
  EXPERIMENT: runExperimentJob,
};

const { databaseFile, job } = workerData as JobThreadData;
const port = parentPort as MessagePort;
const database = connectDatabase(databaseFile);

// The only message is the request to stop. Ending the thread from outside could strand the write lock.
const stop = new AbortController();
port.once('message', () => stop.abort()).unref();

try {
  await HANDLERS[job.kind](database, job, {
    jobId: job.id,
    signal: stop.signal,
    onProgress: (progress) => port.postMessage(progress),
    save: (write) =>
      database.write((transaction) => updateOrGiveUp(transaction, job).then(() => write(transaction))),
    commit: (publish) =>
      database.write(async (transaction) => {
        const outcome = await publish(transaction);
        await recordSuccess(transaction, job, outcome);
        return outcome;
      }),
  });
} catch (error) {
  if (!isRefusal(error)) throw error;
  await recordFailure(database, job, error.message);
} finally {
  await database.close();
}
