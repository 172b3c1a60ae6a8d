import { pino } from 'pino';
import { afterAll, expect } from 'vitest';
import { startServer } from '../../src/api/server.js';
import { readConfiguration } from '../../src/platform/configuration.js';
import { openDatabase } from '../../src/platform/database/open-database.js';
import { ADMIN_KEY, Client } from './client.js';
import { scratchFolder } from './folders.js';

/** Serves a new database for as long as the test file runs. A logged error fails the file. */
export async function serveForTests(environment = {}) {
  const statements = [];
  const logged = [];
  const database = await openDatabase({
    dataFolder: scratchFolder().path('data'),
    onStatement: (sql) => statements.push(sql),
  });
  const log = pino({ level: 'error' }, { write: (line) => logged.push(line) });
  const routes = [];
  const server = await startServer({
    database,
    log,
    configuration: readConfiguration(environment),
    host: '127.0.0.1',
    port: 0,
    adminKey: ADMIN_KEY,
    onRoute: (route) => routes.push(route),
  });
  afterAll(async () => {
    await server.stop();
    await database.close();
    expect(logged).toEqual([]);
  });
  return { api: new Client(server.url), database, statements, routes, logged };
}
