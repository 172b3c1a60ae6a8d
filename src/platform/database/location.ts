import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PlatformError } from '../errors.js';

/** The SQLite file: the one that `DATABASE_URL` names or, without that, the one in the data folder. */
export function locateDatabase(dataFolder: string, databaseUrl?: string): string {
  if (!databaseUrl) return resolve(join(dataFolder, 'pigeonhole.db'));
  if (databaseUrl.startsWith('file://')) return fileURLToPath(databaseUrl);
  if (databaseUrl.startsWith('file:')) return resolve(databaseUrl.slice('file:'.length));
  // The value is not repeated, as it may hold a password.
  throw new PlatformError(
    'INVALID_INPUT',
    'DATABASE_URL must name a SQLite file, as in file:./pigeonhole.db. Unset it to use the data folder.',
  );
}
