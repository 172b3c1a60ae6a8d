import type { RateLimiterAbstract } from 'rate-limiter-flexible';
import type { Prisma, PrismaClient } from './generated/client.js';
import type { Location } from './location.js';
import type { Stamps } from './stamps.js';

export type Transaction = Prisma.TransactionClient;

/** The database outside a transaction, or a transaction that is being read from. */
export type Reader = Prisma.TransactionClient;

export type Write = <Result>(work: (transaction: Transaction) => Promise<Result>) => Promise<Result>;

/** For each table, the condition that a row must meet to be visible. */
export type Conditions = {
  readonly [
    Table in Prisma.ModelName
  ]?: Prisma.TypeMap['model'][Table]['operations']['findMany']['args']['where'];
};

/** A view of the database at one moment, however long reading it takes. It blocks no writer. */
export interface Snapshot {
  readonly read: Reader;
  /** May be called more than once. */
  close(): Promise<void>;
}

export interface Database {
  readonly location: Location;
  /** For reading only: a write through it would bypass the write lock. */
  readonly read: Reader;
  /**
   * Runs `work` as one transaction under the write lock, which all processes share. Inside it, use the transaction and
   * never `read`. Writes that wait at the same time get the lock in any order.
   */
  readonly write: Write;
  /** Like `write`, for rows that no other writer touches. On PostgreSQL it does not wait for the write lock. */
  readonly append: Write;
  /**
   * Updates the query planner's statistics after many rows were inserted, before the same transaction joins on them.
   */
  readonly noteGrowth: (transaction: Transaction, table: Prisma.ModelName) => Promise<unknown>;
  /** A reader that sees only the rows that meet the conditions. Raw SQL is not narrowed. */
  readonly narrowed: (conditions: Conditions) => Reader;
  readonly snapshot: () => Promise<Snapshot>;
  /** Reflects every change that any process has committed before the call. It seldom costs a statement. */
  readonly stamps: () => Stamps | Promise<Stamps>;
  /** Two calls give the same value only if no process has committed anything between them. */
  readonly contentVersion: () => Promise<unknown>;
  /** Makes a rate counter with fixed time windows, which all servers on this database share. */
  readonly counter: (windowSeconds: number) => RateLimiterAbstract;
  readonly close: () => Promise<void>;
}

export type OnStatement = (sql: string) => void;

/** Long enough for the largest import to be published by another process. */
export const LOCK_PATIENCE_MS = 600_000;
const TRANSACTION_LIMIT_MS = 24 * 3_600_000;

/** The Prisma client options that SQLite and PostgreSQL share. */
export function clientOptions(onStatement?: OnStatement) {
  return {
    log: onStatement ? [{ emit: 'event', level: 'query' } as const] : [],
    transactionOptions: { maxWait: 2 * LOCK_PATIENCE_MS, timeout: TRANSACTION_LIMIT_MS },
  };
}

export function reporting(client: PrismaClient<'query'>, onStatement?: OnStatement): PrismaClient {
  if (onStatement) client.$on('query', ({ query }) => onStatement(query));
  return client;
}

export function narrow(client: PrismaClient, conditions: Conditions): Reader {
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
