// Decorators need this before any GraphQL type is declared, and the routes declare some.
import 'reflect-metadata';
import type { AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import { Authenticator } from '../platform/access/authenticate.js';
import type { Configuration } from '../platform/base/configuration.js';
import { createEncoderHost } from '../platform/caches/services.js';
import type { Database, OnStatement } from '../platform/database/database.js';
import type { JobQueue } from '../platform/jobs/queue.js';
import { createPlatform } from '../platform/platform.js';
import { createApp, type AppParts } from './http/app.js';
import { createSchema } from './schema.js';
import { RequestThread, type ThreadHost } from './threads/request-thread.js';
import { ThreadPool } from './threads/thread-pool.js';
import { ThreadQueue } from './threads/thread-queue.js';

export interface ServerOptions {
  readonly database: Database;
  readonly configuration: Configuration;
  readonly host: string;
  /** The port to listen on. 0 takes any free port. */
  readonly port: number;
  readonly log: Logger;
  /** A key with the scope ADMIN that is not stored. */
  readonly adminKey?: string;
  readonly onRoute?: AppParts['onRoute'];
  /** Told of the statements of the request threads, which have their own connections. */
  readonly onStatement?: OnStatement;
  /** Runs once the server is listening, and before it reports itself ready. */
  readonly onListening?: (url: string) => Promise<void>;
}

export interface Server {
  readonly url: string;
  /** Finishes open requests and interrupts the running job. The database stays open. */
  stop(): Promise<void>;
}

const IDLE_CHECK_MS = 100;
/** A smaller model is ready to classify within a few hundredths of a second, and so may run on the serving thread. */
const LARGE_MODEL_BYTES = 4 * 2 ** 20;
/** More threads than cores let the system share the time between keys. Each costs memory and database connections. */
const LONG_THREADS = { least: 4, most: 8 };

/** An address that means "every interface" cannot be visited, so loopback stands for it. */
function urlOf({ address, family, port }: AddressInfo): string {
  if (family === 'IPv6') return `http://[${address === '::' ? '::1' : address}]:${port}`;
  return `http://${address === '0.0.0.0' ? '127.0.0.1' : address}:${port}`;
}

export async function startServer({
  database,
  configuration,
  onRoute,
  onStatement,
  host,
  port,
  log,
  adminKey,
  onListening,
}: ServerOptions): Promise<Server> {
  const { location } = database;
  const encoders = createEncoderHost(configuration);
  const threadHost: ThreadHost = {
    settings: {
      location,
      configuration,
      adminKey,
      logLevel: log.level,
      reportsStatements: Boolean(onStatement),
    },
    log,
    onStatement,
    encoders,
    onJobStored: (jobId) => void queue.enqueue(jobId),
    readModelFile: (modelId) => platform.models.file(modelId),
  };
  const startThread = () => new RequestThread(threadHost);
  const longCount = Math.min(Math.max(configuration.threads, LONG_THREADS.least), LONG_THREADS.most);
  const threads = { brief: new ThreadPool(startThread, 1), long: new ThreadPool(startThread, longCount) };
  const allThreads = () => [...threads.brief.threads, ...threads.long.threads];
  const queue: JobQueue =
    'url' in location
      ? new (await import('../platform/workers/shared-queue.js')).SharedQueue(database, location.url, log)
      : new ThreadQueue(threads.long);
  const platform = createPlatform(database, configuration, queue, {
    encoders,
    ownThreadFromBytes: LARGE_MODEL_BYTES,
  });
  // The threads start while this one builds its schema.
  const firstThreads = [threads.long.first, threads.brief.first];
  let isReady = false;
  const app = createApp({
    schema: createSchema(),
    platform,
    threads,
    authenticator: new Authenticator(database, adminKey),
    onRoute,
    log,
    isReady: () => isReady,
  });
  const stop = async () => {
    // Keep-alive would hold the server open with connections that fall idle while it stops.
    const closer = setInterval(() => app.server.closeIdleConnections(), IDLE_CHECK_MS);
    for (const thread of allThreads()) thread.send({ kind: 'end subscriptions' });
    await app.close().finally(() => clearInterval(closer));
    await queue.stop();
    await Promise.all(allThreads().map((thread) => thread.stop()));
    platform.models.clear();
    encoders.close();
  };

  try {
    // Listen before starting the queue, so that a second server, started by mistake, fails before it touches any
    // job.
    await app.listen({ host, port });
    const url = urlOf(app.server.address() as AddressInfo);
    await Promise.all(firstThreads.map(({ started }) => started));
    await queue.start();
    await onListening?.(url);
    isReady = true;
    return { url, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
