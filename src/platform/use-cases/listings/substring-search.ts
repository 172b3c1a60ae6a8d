// The argument `search`, which finds its words anywhere, also inside longer ones.
import { isUnspaced } from '../../../engine/base.js';
import { byScript } from '../../base/whole-words.js';
import type { Database } from '../../database/database.js';
import { Prisma } from '../../database/generated/client.js';
import { matching, wordsLike } from '../../database/search/full-text.js';
import type { Match } from '../../database/search/match.js';
import {
  HAS_LONG_WORD,
  IN_DESCRIPTION,
  IN_TITLE,
  letterPairsOf,
} from '../../database/search-entries/tokens.js';

const TRIGRAM = 3;
const MOST_RUNS = 4;
/** Beyond these, a search finds so much that a scan soon fills its page. */
const MOST_WORDS = 200;
const MOST_CANDIDATES = 5000;

const anywhere = (words: readonly string[]): Match[] =>
  words.flatMap((word) => [{ token: IN_TITLE + word }, { token: IN_DESCRIPTION + word }]);

async function matchesFor(database: Database, run: string): Promise<Match[]> {
  if (isUnspaced(run))
    return letterPairsOf(run)
      .slice(0, -1)
      .map((pair) => ({ any: anywhere([pair]) }));
  // After a letter of a script without spaces, the index counts a mark as a part of that letter.
  if (run.length < TRIGRAM || /^\p{M}/u.test(run)) return [];
  const words = await wordsLike(database, [`%${run}%`], { limit: MOST_WORDS + 1 });
  return words.length > MOST_WORDS ? [] : [{ any: [{ token: HAS_LONG_WORD }, ...anywhere(words)] }];
}

/** A few ids, among which are those of all listings that contain the words. Undefined where the index cannot tell. */
export async function candidatesFor(
  database: Database,
  words: readonly string[],
): Promise<number[] | undefined> {
  const longest = words
    .flatMap(byScript)
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_RUNS);
  const all = (await Promise.all(longest.map((run) => matchesFor(database, run)))).flat();
  if (all.length === 0) return undefined;
  const { from, where, id } = matching(database.location, { all });
  const rows = await database.read.$queryRaw<{ id: number }[]>`
    SELECT hit."id" FROM ${from} WHERE ${where} ORDER BY ${id} LIMIT ${MOST_CANDIDATES + 1}`;
  return rows.length > MOST_CANDIDATES ? undefined : rows.map(({ id }) => id);
}

/** A condition on a row `link` of ListingPlace: its listing contains all these words. */
export async function holdingWords(database: Database, words: readonly string[]): Promise<Prisma.Sql> {
  const ids = await candidatesFor(database, words);
  const conditions = words.map((word) => Prisma.sql`listing."searchText" LIKE ${`%${word}%`}`);
  return Prisma.sql`${ids ? Prisma.sql`link."id" IN (${Prisma.join([0, ...ids])}) AND` : Prisma.empty} EXISTS (
    SELECT 1 FROM "Listing" AS listing WHERE listing."id" = link."id" AND ${Prisma.join(conditions, ' AND ')})`;
}
