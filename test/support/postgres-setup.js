import { findPostgres, startPostgres } from '../../scripts/postgres.js';

/** Gives the tests a server's URL or, where PostgreSQL is not installed, an empty one, by which they skip. */
export default async function ({ provide }) {
  const postgres = findPostgres() || process.env.CI ? await startPostgres() : undefined;
  if (!postgres) console.warn('PostgreSQL is not installed, so its tests are skipped.');
  provide('postgresUrl', postgres?.url ?? '');
  return () => postgres?.remove();
}
