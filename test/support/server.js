import { pino } from 'pino';
import { afterAll, expect } from 'vitest';
import { startServer } from '../../dist/api/server.js';
import { readConfiguration } from '../../dist/platform/base/configuration.js';
import { openDatabase } from '../../dist/platform/database/open-database.js';
import { ADMIN_KEY, Client } from './client.js';
import { newDatabaseUrl, skipWithoutDatabase } from './databases.js';
import { scratchFolder } from './folders.js';

/** Starts a server in this process, on PostgreSQL with a worker. */
export async function startDeployment({ databaseUrl, dataFolder, environment = {} }) {
  const [statements, logged, routes, lanes] = [[], [], [], new Map()];
  // The clock looks for due webhooks and schedules every second, whatever the requests do.
  const onStatement = (sql) => /busyUntil\W+<=|nextRunAt\W+<=/.test(sql) || statements.push(sql);
  const database = await openDatabase({
    dataFolder,
    databaseUrl,
    onStatement,
  });
  const write = (line) => {
    const { level, reqId, lane } = JSON.parse(line);
    if (level >= pino.levels.values.error) logged.push(line);
    if (lane) lanes.set(reqId, lane);
  };
  const log = pino({}, { write });
  const parts = { database, log, configuration: readConfiguration(environment) };
  const server = await startServer({
    ...parts,
    host: '127.0.0.1',
    port: 0,
    adminKey: ADMIN_KEY,
    onStatement,
    onRoute: (route) => routes.push(route),
  });
  // Its own connection keeps its statements out of the counts.
  const workers = databaseUrl ? await openDatabase({ databaseUrl }) : undefined;
  const stopWorker = databaseUrl
    ? await (
        await import('../../dist/platform/workers/shared-worker.js')
      ).startWorker({ ...parts, database: workers })
    : undefined;
  async function stop() {
    await Promise.all([server.stop(), stopWorker?.()]);
    await Promise.all([database.close(), workers?.close()]);
    expect(logged).toEqual([]);
  }
  return {
    api: new Client(server.url),
    database,
    location: { dataFolder, databaseUrl },
    statements,
    routes,
    logged,
    lanes,
    stop,
  };
}

/** Serves a new database for as long as the test file runs. A logged error fails the file. */
export async function serveForTests(environment = {}) {
  skipWithoutDatabase();
  const dataFolder = scratchFolder().path('data');
  const deployment = await startDeployment({ databaseUrl: await newDatabaseUrl(), dataFolder, environment });
  afterAll(deployment.stop);
  return deployment;
}
