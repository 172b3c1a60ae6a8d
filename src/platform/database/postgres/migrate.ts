import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { PlatformError } from '../../base/errors.js';
import { schemaIn, withParameter } from '../location.js';
import {
  ADD_TO_HISTORY,
  createHistory,
  pendingAfter,
  readMigrations,
  type Migration,
} from '../migrations.js';
import { inSession, TAKE_WRITE_LOCK } from './sessions.js';

async function historyIn(client: pg.Client, schema: string): Promise<Record<string, unknown>[]> {
  const { rowCount } = await client.query(
    `SELECT 1 FROM information_schema.tables WHERE table_schema = $1 AND table_name = '_prisma_migrations'`,
    [schema],
  );
  if (!rowCount) return [];
  const table = `${pg.escapeIdentifier(schema)}."_prisma_migrations"`;
  return (await client.query<Record<string, unknown>>(`SELECT * FROM ${table}`)).rows;
}

/** The first schema of the search path that exists. */
async function currentSchema(client: pg.Client): Promise<string | null> {
  return (await client.query<{ name: string | null }>('SELECT current_schema() AS name')).rows[0].name;
}

/** The first release ignored `?schema=`. Its data must not seem lost behind a new, empty schema. */
async function refuseToHideData(client: pg.Client, schema: string, first: Migration): Promise<void> {
  const history = await historyIn(client, 'public');
  if (history.length === 1 && history[0].checksum === first.checksum)
    throw new PlatformError(
      'INVALID_INPUT',
      `DATABASE_URL names the schema ${schema}, but an earlier release kept Pigeonhole's data in the schema public. Remove ?schema= from the URL to use that data.`,
    );
}

async function requireUtf8(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ server_encoding: string }>('SHOW server_encoding');
  if (rows[0].server_encoding !== 'UTF8')
    throw new PlatformError(
      'INVALID_INPUT',
      `The database's encoding must be UTF8, but is ${rows[0].server_encoding}.`,
    );
}

async function applyPending(
  client: pg.Client,
  schema: string,
  migrations: readonly Migration[],
): Promise<void> {
  await requireUtf8(client);
  await client.query(TAKE_WRITE_LOCK);
  // Even `IF NOT EXISTS` needs the right to create a schema.
  const { rowCount } = await client.query('SELECT 1 FROM pg_namespace WHERE nspname = $1', [schema]);
  if (!rowCount) await client.query(`CREATE SCHEMA ${pg.escapeIdentifier(schema)}`);
  await client.query(createHistory('TIMESTAMPTZ'));
  for (const { name, sql, checksum, finish } of pendingAfter(await historyIn(client, schema), migrations)) {
    await client.query(sql);
    await finish?.(async (step, values) => (await client.query<object>(step, values)).rows);
    await client.query(ADD_TO_HISTORY, [randomUUID(), checksum, name]);
  }
}

/**
 * Applies the pending migrations in one transaction. If several processes start together, one migrates and the others
 * wait. Returns the URL with the schema that holds the tables.
 */
export async function migrate(url: string): Promise<string> {
  const migrations = await readMigrations('postgresql');
  return inSession(url, async (client) => {
    const named = schemaIn(url);
    const schema = named ?? (await currentSchema(client));
    if (!schema)
      throw new PlatformError(
        'INVALID_INPUT',
        'No schema of the database’s search_path exists. Create one, or add ?schema=NAME to DATABASE_URL.',
      );
    const history = await historyIn(client, schema);
    if (named && history.length === 0) await refuseToHideData(client, named, migrations[0]);
    if (pendingAfter(history, migrations).length > 0) await applyPending(client, schema, migrations);
    return named ? url : withParameter(url, 'schema', schema);
  });
}
