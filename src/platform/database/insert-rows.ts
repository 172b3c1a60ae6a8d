import { setImmediate as yieldToRequests } from 'node:timers/promises';
import type { Transaction } from './database.js';
import { Prisma } from './generated/client.js';

type Value = string | number | boolean | Date | null;

const ROWS_PER_STATEMENT = 500;
/** Well under the number of values that a database binds in one statement. */
export const IDS_PER_STATEMENT = 10_000;

/** Quotes a table's or column's name. Only for names written in the source. */
export function identifier(name: string): Prisma.Sql {
  return Prisma.raw(`"${name}"`);
}

export function chunksOf<Item>(items: readonly Item[], size = IDS_PER_STATEMENT): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
    items.slice(at * size, (at + 1) * size),
  );
}

/** For `insertRows`: a row with the same key gets the new values of these columns. */
export function replacing(key: readonly string[], columns: readonly string[]): Prisma.Sql {
  const changes = columns
    .filter((column) => !key.includes(column))
    .map((column) => Prisma.sql`${identifier(column)} = excluded.${identifier(column)}`);
  return Prisma.sql`ON CONFLICT (${Prisma.join(key.map(identifier))}) DO UPDATE SET ${Prisma.join(changes)}`;
}

type Row = Record<string, Value | undefined>;

/** One fragment for all rows, since a fragment for each would be copied twice more. */
function tuplesOf(rows: readonly Row[], columns: readonly string[]): Prisma.Sql {
  const [texts, values] = [['('], [] as Row[string][]];
  for (const row of rows) {
    for (const column of columns) {
      values.push(row[column]);
      texts.push(',');
    }
    texts[texts.length - 1] = '),(';
  }
  texts[texts.length - 1] = ')';
  return Prisma.sql(texts, ...values);
}

/**
 * Inserts with multi-row SQL, which is several times as fast as `createMany` and can update on a conflict. The columns
 * are the first row's fields that are not undefined.
 */
export async function insertRows(
  transaction: Transaction,
  table: Prisma.ModelName,
  rows: readonly Row[],
  onConflict: Prisma.Sql = Prisma.empty,
): Promise<void> {
  for (const chunk of chunksOf(rows, ROWS_PER_STATEMENT)) {
    const columns = Object.keys(rows[0]).filter((column) => rows[0][column] !== undefined);
    await transaction.$executeRaw`
      INSERT INTO ${identifier(table)} (${Prisma.join(columns.map(identifier))})
      VALUES ${tuplesOf(chunk, columns)} ${onConflict}`;
    if (chunk.length === ROWS_PER_STATEMENT) await yieldToRequests();
  }
}
