import { connectDatabase, type Database } from './database.js';
import { locateDatabase } from './location.js';
import { migrate } from './migrate.js';

export interface DatabaseOptions {
  readonly dataFolder: string;
  /** Takes the place of the data folder. */
  readonly databaseUrl?: string;
  readonly onStatement?: (sql: string) => void;
}

/** Finds or creates the database, brings it up to date and connects to it. */
export async function openDatabase({
  dataFolder,
  databaseUrl,
  onStatement,
}: DatabaseOptions): Promise<Database> {
  const file = locateDatabase(dataFolder, databaseUrl);
  await migrate(file);
  return connectDatabase(file, onStatement);
}
