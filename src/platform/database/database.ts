import { type Prisma, PrismaClient } from './generated/client.js';
import { LOCK_PATIENCE_MS, SqliteAdapter, sqliteConfig } from './sqlite-adapter.js';

export type Transaction = Prisma.TransactionClient;

/** The database outside a transaction, or a transaction that is being read from. */
export type Reader = Prisma.TransactionClient;

/** The database as it was at one moment, however long the reading takes. It holds up no writer. */
export interface Snapshot {
  readonly read: Reader;
  /** May be called more than once. */
  close(): Promise<void>;
}

export interface Database {
  readonly file: string;
  /** For reading only: a write through it would block the thread while another holds the lock. */
  readonly read: Reader;
  /** Runs `work` as one transaction. Inside it, use the transaction and never `read`. */
  write<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result>;
  snapshot(): Promise<Snapshot>;
  close(): Promise<void>;
}

const TRANSACTION_LIMIT_MS = 3_600_000;

async function openSnapshot(file: string): Promise<Snapshot> {
  const connection = connectDatabase(file);
  const { read } = connection;
  await read.$executeRaw`BEGIN`;
  let closing: Promise<void> | undefined;
  return { read, close: () => (closing ??= read.$executeRaw`ROLLBACK`.then(() => connection.close())) };
}

/** Connects to a database that has been migrated. */
export function connectDatabase(file: string, onStatement?: (sql: string) => void): Database {
  const client = new PrismaClient({
    adapter: new SqliteAdapter(sqliteConfig(file)),
    log: onStatement ? [{ emit: 'event', level: 'query' }] : [],
    transactionOptions: { maxWait: 2 * LOCK_PATIENCE_MS, timeout: TRANSACTION_LIMIT_MS },
  });
  if (onStatement) client.$on('query', ({ query }) => onStatement(query));
  return {
    file,
    read: client,
    write: (work) => client.$transaction(work),
    snapshot: () => openSnapshot(file),
    close: () => client.$disconnect(),
  };
}

/** Prisma's type for JSON admits no interface, however plain its data. */
export const asJson = (data: object): Prisma.InputJsonValue => data;
