// The fallback for a query that finds nothing.
import { isUnspaced } from '../../../engine/base.js';
import { plainWords } from '../../../formats/base/names.js';
import { isWithinOneTypo } from '../../base/typos.js';
import { byScript, withoutMarkSigns } from '../../base/whole-words.js';
import type { Database } from '../../database/database.js';
import { Prisma } from '../../database/generated/client.js';
import { matching, wordsLike } from '../../database/search/full-text.js';
import { formsOf } from './plurals.js';
import { matchOf, withCompounds, type Term } from './terms.js';

/** A shorter word is one typo away from too many others. */
const SHORTEST_WORD = 4;
const MOST_TERMS = 8;
const MOST_READ = 20_000;
const MOST_CANDIDATES = 40;
const MOST_COUNTED = 2000;

/** For each list of terms: how many of the taxonomy's published listings have them all, up to a limit. */
async function countEach(
  { read, location }: Database,
  taxonomyId: number,
  lists: readonly (readonly Term[])[],
) {
  const counts = lists.map((terms, at) => {
    const { from, where, id } = matching(location, matchOf(terms), taxonomyId);
    return Prisma.sql`SELECT ${Prisma.raw(String(at))} AS "at", COUNT(*) AS "count" FROM (
      SELECT 1 FROM ${from} WHERE ${where} ORDER BY ${id} LIMIT ${MOST_COUNTED}) AS hits`;
  });
  if (counts.length === 0) return [];
  const rows = await read.$queryRaw<{ count: bigint }[]>`${Prisma.join(counts, ' UNION ALL ')} ORDER BY "at"`;
  return rows.map(({ count }) => Number(count));
}

/** One typo leaves a word's first half or its second as it was, unless it swaps the two letters between them. */
function patternsAround(word: string): string[] {
  const letters = Array.from(word);
  const middle = letters.length >> 1;
  const [start, end] = [letters.slice(0, middle).join(''), letters.slice(middle).join('')];
  const swapped = letters.toSpliced(middle - 1, 2, letters[middle], letters[middle - 1]).join('');
  return [` ${start}%`, `%${end} `, ` ${swapped} `];
}

/** The listings' words that are one typo away, and then those whose singular or plural is. */
async function neighboursOf(database: Database, word: string): Promise<string[]> {
  const forms = formsOf(word).filter(({ length }) => length >= SHORTEST_WORD);
  const lengths = forms.map((form) => Array.from(form).length);
  const found = await wordsLike(database, [...new Set(forms.flatMap(patternsAround))], {
    shortest: Math.min(...lengths) - 1,
    longest: Math.max(...lengths) + 1,
    limit: MOST_READ,
  });
  const isNear = (other: string): boolean => isWithinOneTypo(word, other);
  const byForm = found.filter(
    (other) => forms.some((form) => isWithinOneTypo(form, other)) && formsOf(other).some(isNear),
  );
  return [...new Set([...found.filter(isNear), ...byForm])].slice(0, MOST_CANDIDATES);
}

/**
 * Replaces each word that none of the taxonomy's published listings has by the words one typo away. The likeliest
 * counts as the whole word. Null if there is nothing to mend.
 */
export async function mendTypos(
  database: Database,
  taxonomyId: number,
  terms: readonly Term[],
): Promise<Term[] | null> {
  if (terms.length > MOST_TERMS) return null;
  const counts = await countEach(
    database,
    taxonomyId,
    terms.map((term) => [term]),
  );
  const [known, mended] = [terms.filter((_, at) => counts[at] > 0), [...terms]];
  if (known.length === terms.length) return null;
  for (const [at, { word }] of terms.entries()) {
    if (counts[at] > 0) continue;
    if (word.length < SHORTEST_WORD || isUnspaced(word) || /^\d+$/.test(word)) return null;
    const options = (await neighboursOf(database, word)).map((other): Term => ({
      word: other,
      forms: formsOf(other),
      related: [],
      isPrefix: false,
    }));
    const found = await countEach(
      database,
      taxonomyId,
      options.map((option) => [...known, option]),
    );
    // Few typos are in the first letter: "earings" means earrings, however many bearings there are.
    const keepsStart = (option: number): number => Number(options[option].word[0] === word[0]);
    const matching = [...options.keys()]
      .filter((each) => found[each] > 0)
      .sort((a, b) => keepsStart(b) - keepsStart(a) || found[b] - found[a])
      .map((each) => options[each]);
    if (matching.length === 0) return null;
    const [best, ...others] = matching;
    [mended[at]] = await withCompounds(database, [{ ...best, related: others.map((other) => other.word) }]);
  }
  return mended;
}

/** The query's plain words, with the mended ones in their places. */
export function respelt(query: string, typed: readonly Term[], mended: readonly Term[]): string {
  const replacements = new Map(typed.map(({ word }, at) => [word, mended[at].word]));
  return plainWords(withoutMarkSigns(query))
    .map((word) =>
      byScript(word)
        .map((run) => replacements.get(run) ?? run)
        .join(''),
    )
    .join(' ');
}
