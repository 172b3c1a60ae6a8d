// The entry point of a request thread.
import 'reflect-metadata';
import { EventEmitter, once } from 'node:events';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { GraphQLError } from 'graphql';
import { pino } from 'pino';
import { Authenticator } from '../platform/access/authenticate.js';
import { LOG_FORMAT } from '../platform/base/log-format.js';
import { connectDatabase } from '../platform/database/open-database.js';
import type { JobQueue } from '../platform/jobs/queue.js';
import { createPlatform } from '../platform/platform.js';
import { EmbeddedQueue } from '../platform/workers/embedded-queue.js';
import { createThreadApp } from './http/thread-app.js';
import { createSchema } from './schema.js';
import { BorrowedEncoders } from './threads/encoder-calls.js';
import { garbageCollector } from './threads/garbage.js';
import type { FromThread, ThreadSettings, ToThread } from './threads/messages.js';
import { PortSocket } from './threads/port-socket.js';

const { location, configuration, adminKey, logLevel, reportsStatements } = workerData as ThreadSettings;
const servingThread = parentPort as MessagePort;
const send = (message: FromThread): void => servingThread.postMessage(message);

const log = pino(
  { ...LOG_FORMAT, level: logLevel, timestamp: false },
  { write: (line) => send({ kind: 'log', line }) },
);
const database = await connectDatabase(
  location,
  reportsStatements ? (sql) => send({ kind: 'statement', sql }) : undefined,
);

const modelFiles = new EventEmitter();
async function borrowFile(modelId: number): Promise<Uint8Array | null> {
  send({ kind: 'model file', modelId });
  return ((await once(modelFiles, String(modelId))) as [Uint8Array | null])[0];
}

const encoders = new BorrowedEncoders(send);
const queue: Pick<JobQueue, 'enqueue'> = {
  enqueue: (jobId) => Promise.resolve(send({ kind: 'job stored', jobId })),
};
const stopping = new AbortController();
const app = createThreadApp({
  schema: createSchema(),
  platform: createPlatform(database, configuration, queue, { borrowFile, encoders }),
  authenticator: new Authenticator(database, adminKey),
  log,
  stopping: stopping.signal,
});
const collectGarbage = garbageCollector();
// Not after the answer, which the fields of a stopped query outlive for a moment.
app.addHook('onRequest', (_request, _reply, done) => {
  collectGarbage();
  done();
});
await app.ready();

// When an item of a list fails at once, graphql-js 16 drops the promises of the items before it. The answer has the error.
process.on('unhandledRejection', (error) => {
  if (!(error instanceof GraphQLError)) throw error;
});

/** Only one thread of a server on SQLite is told to run jobs. */
let jobs: EmbeddedQueue | undefined;

async function stop(): Promise<void> {
  await Promise.all([app.close(), jobs?.stop()]);
  await database.close();
  process.exit();
}

servingThread.on('message', (message: ToThread) => {
  if (message.kind === 'connection') app.server.emit('connection', new PortSocket(message.port));
  if (message.kind === 'model file') modelFiles.emit(String(message.modelId), message.file);
  if (message.kind === 'encoder') encoders.receive(message);
  if (message.kind === 'run jobs')
    void (jobs?.enqueue() ?? (jobs = new EmbeddedQueue(database, configuration, log)).start());
  if (message.kind === 'end subscriptions') stopping.abort();
  if (message.kind === 'stop') void stop();
});
send({ kind: 'ready' });
