// The SQL that differs between FTS5 and PostgreSQL's full-text search.
import type { Database, Transaction } from '../database.js';
import { Prisma } from '../generated/client.js';
import { chunksOf } from '../insert-rows.js';
import type { Location } from '../location.js';
import { spellMatch, type Match } from './match.js';
import { IN_DESCRIPTION, IN_TITLE } from '../search-entries/tokens.js';

/** Rows that have the columns `hit."id"` and `hit."categoryId"`. */
export interface Hits {
  readonly from: Prisma.Sql;
  readonly where: Prisma.Sql;
  /** The listing's id, in the form that sorts fastest. */
  readonly id: Prisma.Sql;
  /** The index gives the hits in no order, so all are read and sorted for each page. */
  readonly isUnordered?: boolean;
}

export const publishedIn = (taxonomyId: number): Prisma.Sql =>
  Prisma.sql`hit."taxonomyId" = ${taxonomyId} AND hit."published" = TRUE`;

/** The published listings of a taxonomy that match or, without a taxonomy, all listings that do. */
export function matching(location: Location, match: Match, taxonomyId?: number): Hits {
  const query = spellMatch(location, match);
  const scope = taxonomyId === undefined ? Prisma.sql`TRUE` : publishedIn(taxonomyId);
  // The sum keeps PostgreSQL from walking the ids in order, which for a rare word reads every row.
  if ('url' in location)
    return {
      from: Prisma.sql`"ListingWords" AS hit`,
      where: Prisma.sql`hit."tokens" @@ CAST(${query} AS tsquery) AND ${scope}`,
      id: Prisma.sql`(hit."id" + 0)`,
      isUnordered: true,
    };
  // The index holds all that is asked of a hit, in a fraction of the table's pages.
  const index = taxonomyId === undefined ? Prisma.empty : Prisma.sql`INDEXED BY "ListingWords_places"`;
  return {
    from: Prisma.sql`"_ListingWordsIndex"(${query}) AS found CROSS JOIN "ListingWords" AS hit ${index}`,
    where: Prisma.sql`hit."id" = found.rowid AND ${scope}`,
    id: Prisma.sql`found.rowid`,
  };
}

/** The listings' words that fit a pattern of LIKE. A word has a space before and after it there. */
export async function wordsLike(
  { read, location }: Pick<Database, 'read' | 'location'>,
  patterns: readonly string[],
  { limit, shortest = 1, longest = 1000 }: { limit: number; shortest?: number; longest?: number },
): Promise<string[]> {
  if (patterns.length === 0) return [];
  const selects = patterns.map((pattern) =>
    'url' in location
      ? Prisma.sql`SELECT "word" FROM "SearchWord" WHERE (' ' || "word" || ' ') LIKE ${pattern}`
      : Prisma.sql`SELECT TRIM("spaced") AS "word" FROM "_SearchWordIndex" WHERE "spaced" GLOB ${pattern.replaceAll('%', '*').replaceAll('_', '?')}`,
  );
  // In one order on both databases, so that the limit keeps the same words.
  const order = 'url' in location ? Prisma.sql`COLLATE "C"` : Prisma.empty;
  const rows = await read.$queryRaw<{ word: string }[]>`
    SELECT "word" FROM (${Prisma.join(selects, ' UNION ')}) AS found
    WHERE LENGTH("word") BETWEEN ${shortest} AND ${longest} ORDER BY LENGTH("word"), "word" ${order} LIMIT ${limit}`;
  return rows.map(({ word }) => word);
}

export async function addWords(transaction: Transaction, words: ReadonlySet<string>): Promise<void> {
  // ON CONFLICT would use up an id for each word that is known.
  for (const some of chunksOf([...words]))
    await transaction.$executeRaw`
      INSERT INTO "SearchWord" ("word") SELECT given.column1 FROM (VALUES ${Prisma.join(some, '), (', '(', ')')}) AS given
      WHERE NOT EXISTS (SELECT 1 FROM "SearchWord" WHERE "word" = given.column1)`;
}

/** Deletes those of the words that no listing has any more. */
export async function forgetWords(
  transaction: Transaction,
  location: Location,
  words: ReadonlySet<string>,
): Promise<void> {
  const [start, middle, end] = spellMatch(location, {
    any: [IN_TITLE, IN_DESCRIPTION].map((place) => ({ token: `${place}?` })),
  }).split('?');
  const query = Prisma.sql`${start} || "word" || ${middle} || "word" || ${end}`;
  const holder =
    'url' in location
      ? Prisma.sql`SELECT 1 FROM "ListingWords" WHERE "tokens" @@ CAST(${query} AS tsquery) OFFSET 0`
      : Prisma.sql`SELECT 1 FROM "_ListingWordsIndex"(${query})`;
  // An EXISTS would tempt PostgreSQL to read the table from its start, for each word.
  const isUnused =
    'url' in location
      ? Prisma.sql`(SELECT COUNT(*) FROM (${holder}) AS holder) = 0`
      : Prisma.sql`NOT EXISTS (${holder})`;
  for (const some of chunksOf([...words]))
    await transaction.$executeRaw`DELETE FROM "SearchWord" WHERE "word" IN (${Prisma.join(some)}) AND ${isUnused}`;
}
