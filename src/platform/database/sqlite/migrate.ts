import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type Client, createClient, LibsqlError, type Transaction } from '@libsql/client';
import { PlatformError } from '../../base/errors.js';
import {
  ADD_TO_HISTORY,
  createHistory,
  pendingAfter,
  READ_HISTORY,
  readMigrations,
  type Migration,
} from '../migrations.js';
import { sqliteConfig } from './adapter.js';

/** The migrations that have not been applied. Writes nothing. */
async function pendingMigrations(
  reader: Client | Transaction,
  migrations: Migration[],
): Promise<Migration[]> {
  const history = await reader.execute(`SELECT 1 FROM sqlite_schema WHERE "name" = '_prisma_migrations'`);
  return pendingAfter(history.rows.length > 0 ? (await reader.execute(READ_HISTORY)).rows : [], migrations);
}

async function applyMigrations(client: Client, migrations: Migration[]): Promise<void> {
  // A migration may drop and recreate a table, which must not cascade. The pragma has no effect inside a transaction.
  await client.execute('PRAGMA foreign_keys = OFF');
  // The write lock makes processes that start together migrate one after the other.
  const transaction = await client.transaction('write');
  try {
    await transaction.execute(createHistory('DATETIME'));
    for (const { name, sql, checksum, finish } of await pendingMigrations(transaction, migrations)) {
      await transaction.executeMultiple(sql);
      await finish?.(
        async (step, args) => (await transaction.execute({ sql: step.replace(/\$\d+/g, '?'), args })).rows,
      );
      await transaction.execute({
        sql: ADD_TO_HISTORY.replaceAll('$', '?'),
        args: [randomUUID(), checksum, name],
      });
    }
    await transaction.commit();
  } finally {
    transaction.close();
  }
}

/** Creates the database if it does not exist, and applies the pending migrations in one transaction. */
export async function migrate(file: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  const migrations = await readMigrations('sqlite');
  const client = createClient(sqliteConfig(file));
  try {
    // This comes before any pragma, so that a later release's database is refused untouched.
    const pending = await pendingMigrations(client, migrations);
    await client.execute('PRAGMA journal_mode = WAL');
    if (pending.length > 0) await applyMigrations(client, migrations);
  } catch (error) {
    if (!(error instanceof LibsqlError)) throw error;
    throw new PlatformError('INVALID_INPUT', `Cannot use the database ${file}: ${error.message}`);
  } finally {
    client.close();
  }
}
