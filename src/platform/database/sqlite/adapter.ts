import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { type Client, type Config, createClient, type Transaction } from '@libsql/client';
import { PrismaLibSql } from '@prisma/adapter-libsql';
import { LOCK_PATIENCE_MS } from '../database.js';

const LOCK_RETRY_MS = 5;
/** SQLite's own limit. Left to itself, Prisma assumes 999 and splits or refuses longer statements. */
const MAX_BOUND_VALUES = 32_766;

/**
 * A batch of listings changes pages all over its indexes. By default SQLite would write them out before the commit, for
 * want of cache, and copy them from the log after every one. The cache is in KiB, and the log in pages of 4 KiB.
 */
const WRITER_SETTINGS = 'PRAGMA cache_size = -16384; PRAGMA wal_autocheckpoint = 8192';

export function sqliteConfig(file: string): Config {
  return { url: pathToFileURL(file).href, timeout: LOCK_PATIENCE_MS };
}

/** The names of the product's own tables. */
export async function tablesIn(transaction: Transaction): Promise<string[]> {
  const { rows } = await transaction.execute(
    `SELECT "name" FROM main.sqlite_schema WHERE "type" = 'table' AND "name" NOT GLOB 'sqlite_*' AND "name" NOT GLOB '_*'`,
  );
  return rows.map(({ name }) => name as string);
}

/**
 * Takes the write lock, or fails without waiting. An `execute` that finds the database locked leaves its statement
 * running, which pins the connection to an old snapshot for good. `executeMultiple` does not, but it ends any
 * transaction. So `executeMultiple` first tests the lock. If another writer still gets in before `execute`, the
 * connection is replaced.
 */
async function takeWriteLock(client: Client): Promise<void> {
  try {
    await client.executeMultiple(`PRAGMA busy_timeout = 0; BEGIN IMMEDIATE; ROLLBACK; ${WRITER_SETTINGS}`);
    await client.execute('BEGIN IMMEDIATE').catch((error: unknown) => {
      client.reconnect();
      throw error;
    });
  } finally {
    await client.execute(`PRAGMA busy_timeout = ${LOCK_PATIENCE_MS}`);
  }
}

/**
 * Replaces the driver's transactions, which have two flaws. They are deferred, so one that reads and then writes fails
 * if another process wrote in between. And each leaves a connection open.
 */
async function beginWriting(client: Client): Promise<Transaction> {
  await takeWriteLock(client);
  const partsThatPrismaUses: Pick<Transaction, 'execute' | 'commit' | 'rollback'> = {
    execute: (statement) => client.execute(statement),
    rollback: async () => {
      await client.execute('ROLLBACK');
    },
    // Should the commit fail, as on a full disk, `executeMultiple` rolls back.
    commit: () => client.executeMultiple('COMMIT'),
  };
  return partsThatPrismaUses as Transaction;
}

function isLocked(error: unknown): boolean {
  return (error as { cause?: { kind?: string } }).cause?.kind === 'SocketTimeout';
}

/** Prisma's adapter, changed so that a writer waits for its turn without blocking its thread. */
export class SqliteAdapter extends PrismaLibSql {
  override createClient(config: Config): Client {
    const client = createClient(config);
    client.transaction = () => beginWriting(client);
    return client;
  }

  override async connect() {
    const connection = await super.connect();
    const startTransaction = connection.startTransaction.bind(connection);
    connection.startTransaction = async (isolationLevel) => {
      const deadline = Date.now() + LOCK_PATIENCE_MS;
      for (;;) {
        try {
          return await startTransaction(isolationLevel);
        } catch (error) {
          if (!isLocked(error) || Date.now() > deadline) throw error;
          await sleep(LOCK_RETRY_MS);
        }
      }
    };
    connection.getConnectionInfo = () => ({ maxBindValues: MAX_BOUND_VALUES, supportsRelationJoins: false });
    return connection;
  }
}
