import { hash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type Client, createClient, LibsqlError, type Transaction } from '@libsql/client';
import { packageFile } from '../../engine/package-file.js';
import { PlatformError } from '../errors.js';
import { sqliteConfig } from './sqlite-adapter.js';

interface Migration {
  readonly name: string;
  readonly sql: string;
  readonly checksum: string;
}

/** Prisma's own table, so that its tools understand the database. */
const CREATE_HISTORY = `CREATE TABLE IF NOT EXISTS "_prisma_migrations" (
  "id" TEXT PRIMARY KEY NOT NULL,
  "checksum" TEXT NOT NULL,
  "finished_at" DATETIME,
  "migration_name" TEXT NOT NULL,
  "logs" TEXT,
  "rolled_back_at" DATETIME,
  "started_at" DATETIME NOT NULL DEFAULT current_timestamp,
  "applied_steps_count" INTEGER UNSIGNED NOT NULL DEFAULT 0
)`;

async function readMigrations(): Promise<Migration[]> {
  const folder = packageFile('prisma/migrations/sqlite/');
  const names = (await readdir(folder)).filter((name) => /^\d/.test(name)).sort();
  return Promise.all(
    names.map(async (name) => {
      const sql = await readFile(new URL(`${name}/migration.sql`, folder), 'utf8');
      return { name, sql, checksum: hash('sha256', sql) };
    }),
  );
}

/** Only reads. */
async function pendingMigrations(
  reader: Client | Transaction,
  migrations: Migration[],
): Promise<Migration[]> {
  const history = await reader.execute(`SELECT 1 FROM sqlite_schema WHERE "name" = '_prisma_migrations'`);
  if (history.rows.length === 0) return migrations;
  const { rows } = await reader.execute('SELECT "migration_name", "checksum" FROM "_prisma_migrations"');
  const applied = new Map(rows.map((row) => [row.migration_name as string, row.checksum as string]));
  for (const [name, checksum] of applied) {
    if (migrations.find((migration) => migration.name === name)?.checksum !== checksum) {
      throw new PlatformError(
        'INVALID_INPUT',
        `The database was written by a later or different release of Pigeonhole (migration ${name}). Use that release.`,
      );
    }
  }
  return migrations.filter(({ name }) => !applied.has(name));
}

async function applyMigrations(client: Client, migrations: Migration[]): Promise<void> {
  // A migration may rebuild a table, which must not cascade. Inside a transaction this pragma does nothing.
  await client.execute('PRAGMA foreign_keys = OFF');
  // The write lock makes processes that start together migrate one after the other.
  const transaction = await client.transaction('write');
  try {
    await transaction.execute(CREATE_HISTORY);
    for (const { name, sql, checksum } of await pendingMigrations(transaction, migrations)) {
      await transaction.executeMultiple(sql);
      await transaction.execute({
        sql: `INSERT INTO "_prisma_migrations" ("id", "checksum", "migration_name", "finished_at", "applied_steps_count")
              VALUES (?, ?, ?, current_timestamp, 1)`,
        args: [randomUUID(), checksum, name],
      });
    }
    await transaction.commit();
  } finally {
    transaction.close();
  }
}

/** Creates the database or brings it up to date, wholly or not at all. */
export async function migrate(file: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  const migrations = await readMigrations();
  const client = createClient(sqliteConfig(file));
  try {
    // Asked before anything is set, so that a later release's database stays untouched.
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
