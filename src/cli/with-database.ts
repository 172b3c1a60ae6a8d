import type { Database } from '../platform/database/database.js';
import { openDatabase } from '../platform/database/open-database.js';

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
