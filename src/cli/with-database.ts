import { existsSync } from 'node:fs';
import type { Database } from '../platform/database/database.js';
import { locateDatabase } from '../platform/database/location.js';
import { openDatabase } from '../platform/database/open-database.js';
import { PlatformError } from '../platform/errors.js';

/** Opens the database that `DATABASE_URL` or `--data` names, for as long as `work` runs. */
export async function withDatabase<Result>(
  dataFolder: string,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  const database = await openDatabase({ dataFolder, databaseUrl: process.env.DATABASE_URL });
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}

/** For a command that only reads, to which a mistyped folder must not look like an empty database. */
export async function withExistingDatabase<Result>(
  dataFolder: string,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  const file = locateDatabase(dataFolder, process.env.DATABASE_URL);
  if (!existsSync(file))
    throw new PlatformError('NOT_FOUND', `There is no database at ${file}. Name its folder with --data.`);
  return withDatabase(dataFolder, work);
}
