import { hash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { packageFile } from '../../engine/base.js';
import { PlatformError } from '../base/errors.js';
import type { RunSql } from './search-entries/index-stored-listings.js';

export interface Migration {
  readonly name: string;
  readonly sql: string;
  readonly checksum: string;
  /** Runs after the SQL, in the same transaction. */
  readonly finish?: (run: RunSql) => Promise<void>;
}

const LAST_STEPS: Record<string, Migration['finish']> = {
  '20261231135759_search': async (run) =>
    (await import('./search-entries/index-stored-listings.js')).indexStoredListings(run),
};

/** Prisma's own table, so that its tools understand the database. */
export const createHistory = (timeType: string): string => `CREATE TABLE IF NOT EXISTS "_prisma_migrations" (
  "id" TEXT PRIMARY KEY NOT NULL,
  "checksum" TEXT NOT NULL,
  "finished_at" ${timeType},
  "migration_name" TEXT NOT NULL,
  "logs" TEXT,
  "rolled_back_at" ${timeType},
  "started_at" ${timeType} NOT NULL DEFAULT current_timestamp,
  "applied_steps_count" INTEGER NOT NULL DEFAULT 0
)`;

export const READ_HISTORY = 'SELECT "migration_name", "checksum" FROM "_prisma_migrations"';
/** The parameters are an id, the migration's checksum and its name. */
export const ADD_TO_HISTORY = `INSERT INTO "_prisma_migrations" ("id", "checksum", "migration_name", "finished_at", "applied_steps_count")
  VALUES ($1, $2, $3, current_timestamp, 1)`;

export async function readMigrations(dialect: 'sqlite' | 'postgresql'): Promise<Migration[]> {
  const folder = packageFile(`prisma/migrations/${dialect}/`);
  const names = (await readdir(folder)).filter((name) => /^\d/.test(name)).sort();
  return Promise.all(
    names.map(async (name) => {
      const sql = await readFile(new URL(`${name}/migration.sql`, folder), 'utf8');
      return { name, sql, checksum: hash('sha256', sql), finish: LAST_STEPS[name] };
    }),
  );
}

/** The migrations that have not been applied. Refuses a history with a migration that this release does not have. */
export function pendingAfter(
  history: readonly Record<string, unknown>[],
  migrations: readonly Migration[],
): Migration[] {
  const applied = new Map(history.map((row) => [row.migration_name as string, row.checksum]));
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
