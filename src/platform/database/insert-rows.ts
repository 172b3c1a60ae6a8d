import type { Transaction } from './database.js';
import { Prisma } from './generated/client.js';

type Value = string | number | boolean | Date | null;

const ROWS_PER_STATEMENT = 500;

/** Quotes a table's or column's name. Only for names written in the source. */
export function identifier(name: string): Prisma.Sql {
  return Prisma.raw(`"${name}"`);
}

/** Inserts with multi-row SQL, which is several times as fast as `createMany` and can update on a conflict. */
export async function insertRows(
  transaction: Transaction,
  table: Prisma.ModelName,
  rows: readonly Record<string, Value>[],
  onConflict: Prisma.Sql = Prisma.empty,
): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    const columns = Object.keys(rows[0]);
    const tuples = rows
      .slice(start, start + ROWS_PER_STATEMENT)
      .map((row) => Prisma.sql`(${Prisma.join(columns.map((column) => row[column]))})`);
    await transaction.$executeRaw`
      INSERT INTO ${identifier(table)} (${Prisma.join(columns.map(identifier))})
      VALUES ${Prisma.join(tuples)} ${onConflict}`;
  }
}
