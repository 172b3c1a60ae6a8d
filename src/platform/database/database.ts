import { type Prisma, PrismaClient } from './generated/client.js';
import { LOCK_PATIENCE_MS, SqliteAdapter, sqliteConfig } from './sqlite-adapter.js';

export type Transaction = Prisma.TransactionClient;

/** The database outside a transaction, or a transaction that is being read from. */
export type Reader = Prisma.TransactionClient;

export type Write = <Result>(work: (transaction: Transaction) => Promise<Result>) => Promise<Result>;

/** For each table, what a row must meet to be seen. */
export type Conditions = {
  readonly [
    Table in Prisma.ModelName
  ]?: Prisma.TypeMap['model'][Table]['operations']['findMany']['args']['where'];
};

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
  readonly write: Write;
  /** A reader that sees only the rows that meet the conditions. Raw SQL is not narrowed. */
  readonly narrowed: (conditions: Conditions) => Reader;
  readonly snapshot: () => Promise<Snapshot>;
  readonly close: () => Promise<void>;
}

const TRANSACTION_LIMIT_MS = 3_600_000;

function connect(file: string, onStatement?: (sql: string) => void) {
  const client = new PrismaClient({
    adapter: new SqliteAdapter(sqliteConfig(file)),
    log: onStatement ? [{ emit: 'event', level: 'query' }] : [],
    transactionOptions: { maxWait: 2 * LOCK_PATIENCE_MS, timeout: TRANSACTION_LIMIT_MS },
  });
  if (onStatement) client.$on('query', ({ query }) => onStatement(query));
  return client;
}

async function openSnapshot(file: string): Promise<Snapshot> {
  const read = connect(file);
  await read.$executeRaw`BEGIN`;
  let closing: Promise<void> | undefined;
  return { read, close: () => (closing ??= read.$executeRaw`ROLLBACK`.then(() => read.$disconnect())) };
}

function narrow(client: ReturnType<typeof connect>, conditions: Conditions): Reader {
  return client.$extends({
    query: {
      $allModels: {
        $allOperations({ model, args, query }) {
          const { where = {} } = args as { where?: { AND?: object } };
          const AND = [where.AND ?? [], conditions[model] ?? []].flat();
          return query({ ...args, where: { ...where, AND } });
        },
      },
    },
  }) as unknown as Reader;
}

/** Connects to a database that has been migrated. */
export function connectDatabase(file: string, onStatement?: (sql: string) => void): Database {
  // On one connection, reads would wait for every open transaction.
  const [reader, writer] = [connect(file, onStatement), connect(file, onStatement)];
  return {
    file,
    read: reader,
    write: (work) => writer.$transaction(work),
    narrowed: (conditions) => narrow(reader, conditions),
    snapshot: () => openSnapshot(file),
    close: async () => {
      await Promise.all([reader.$disconnect(), writer.$disconnect()]);
    },
  };
}

/** Prisma's type for JSON admits no interface, however plain its data. */
export const asJson = (data: object): Prisma.InputJsonValue => data;
