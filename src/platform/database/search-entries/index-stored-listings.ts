// The step of the search migration that SQL cannot take. It names its columns itself, as they were at that migration.
import type { Attributes } from '../../../engine/base.js';
import { attributeRowsOf } from './attribute-rows.js';
import { tokensOf } from './tokens.js';

type Value = string | number | boolean | null;

/** Runs a statement in the migration's transaction. Its parameters are `$1`, `$2` and so on, once each and in order. */
export type RunSql = (sql: string, values: Value[]) => Promise<readonly unknown[]>;

type Stored = Record<'title' | 'text' | 'description' | 'attributes', string | null> & {
  id: number;
  taxonomyId: number;
  categoryId: number | null;
  published: boolean | number;
};

const ROWS_PER_STATEMENT = 500;

async function insert(run: RunSql, target: string, rows: readonly Value[][]): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    const some = rows.slice(start, start + ROWS_PER_STATEMENT);
    const tuples = some.map(
      (row, at) => `(${row.map((_, column) => `$${at * row.length + column + 1}`).join()})`,
    );
    await run(`INSERT INTO ${target} VALUES ${tuples.join()}`, some.flat());
  }
}

export async function indexStoredListings(run: RunSql): Promise<void> {
  const words = new Set<string>();
  for (let after = 0; ;) {
    const listings = (await run(
      `SELECT "id", "taxonomyId", "published", "categoryId", "title", "text", "description", CAST("attributes" AS TEXT) AS "attributes"
       FROM "Listing" WHERE "id" > $1 ORDER BY "id" LIMIT ${ROWS_PER_STATEMENT}`,
      [after],
    )) as Stored[];
    if (listings.length === 0) break;
    await insert(
      run,
      '"ListingWords" ("id", "taxonomyId", "published", "categoryId", "tokens")',
      listings.map((each) => [
        each.id,
        each.taxonomyId,
        each.published,
        each.categoryId,
        tokensOf(each, words),
      ]),
    );
    await insert(
      run,
      '"ListingAttribute" ("id", "taxonomyId", "categoryId", "name", "value", "key", "number")',
      listings.flatMap(({ id, taxonomyId, categoryId, published, attributes }) =>
        attributeRowsOf(published && attributes ? (JSON.parse(attributes) as Attributes) : null).map(
          ({ name, value, key, number }) => [id, taxonomyId, categoryId, name, value, key, number],
        ),
      ),
    );
    after = listings[listings.length - 1].id;
  }
  await insert(
    run,
    '"SearchWord" ("word")',
    [...words].map((word) => [word]),
  );
}
