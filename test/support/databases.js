import { beforeEach, inject } from 'vitest';
import { createDatabase } from '../../scripts/postgres.js';

/** Whether this run of a test file is the one on PostgreSQL. */
export const onPostgres = () => inject('postgresUrl') !== undefined;

/** Call it at the top of a file that uses the database. */
export function skipWithoutDatabase() {
  const isMissing = inject('postgresUrl') === '';
  beforeEach(({ skip }) => skip(isMissing, 'PostgreSQL is not installed'));
}

/** The `DATABASE_URL` of a new database. It is empty for SQLite, which uses the data folder. */
export async function newDatabaseUrl() {
  return inject('postgresUrl') ? createDatabase(inject('postgresUrl')) : '';
}
