// Turns a query into what the index is asked for.
import { isUnspaced } from '../../../engine/base.js';
import { checkLimit, MAX_NAME_LENGTH } from '../../../formats/base/limits.js';
import { wholeWordsOf } from '../../base/whole-words.js';
import type { Database } from '../../database/database.js';
import { wordsLike } from '../../database/search/full-text.js';
import type { Match } from '../../database/search/match.js';
import { IN_DESCRIPTION, IN_TITLE, letterPairsOf, shortened } from '../../database/search-entries/tokens.js';
import { formsOf } from './plurals.js';

/** One word of a query. A listing must have it in one of these ways. */
export interface Term {
  readonly word: string;
  /** The word itself, with its singulars and plurals. */
  readonly forms: readonly string[];
  /** Words that count for less, such as "smartwatch" for "watch". */
  readonly related: readonly string[];
  readonly isPrefix: boolean;
}

/** Both halves of a compound have at least this many letters. Otherwise "table" would find "portable". */
const SHORTEST_HALF = 4;
const MOST_COMPOUNDS = 100;
/** Only this many words of a query are looked for at the end of compounds. */
const MOST_ENDINGS = 5;

function termsOfRun(run: string, isLast: boolean): Term[] {
  const plain = (word: string, isPrefix: boolean): Term => ({ word, forms: [word], related: [], isPrefix });
  if (!isUnspaced(run)) return [{ ...plain(shortened(run), isLast), forms: formsOf(shortened(run)) }];
  const pairs = letterPairsOf(run);
  return pairs.length === 1 ? [plain(run, true)] : pairs.slice(0, -1).map((pair) => plain(pair, false));
}

/** Adds the listings' words that are another of their words with the term at its end, as Dutch and German write them. */
export async function withCompounds(database: Database, terms: readonly Term[]): Promise<Term[]> {
  const endings = terms
    .filter(({ word }) => /^\p{L}{4,}$/u.test(word))
    .slice(0, MOST_ENDINGS)
    .flatMap(({ forms }) => forms)
    .filter((form) => form.length >= SHORTEST_HALF);
  const longer = await wordsLike(
    database,
    endings.map((form) => `%${'_'.repeat(SHORTEST_HALF + 1)}${form} `),
    { limit: 10 * MOST_COMPOUNDS },
  );
  const splits = longer.flatMap((word) =>
    endings
      .filter((form) => word.endsWith(form))
      .flatMap((form) => {
        const front = word.slice(0, -form.length);
        return [front, front.replace(/(s|en?)$/, '')]
          .filter(({ length }) => length >= SHORTEST_HALF)
          .map((start) => ({ word, form, start }));
      }),
  );
  if (splits.length === 0) return [...terms];
  const known = await database.read.searchWord.findMany({
    where: { word: { in: [...new Set(splits.map(({ start }) => start))] } },
  });
  const starts = new Set(known.map(({ word }) => word));
  return terms.map((term) => {
    const compounds = splits.filter(({ form, start }) => term.forms.includes(form) && starts.has(start));
    return {
      ...term,
      related: [...term.related, ...new Set(compounds.map(({ word }) => word))].slice(0, MOST_COMPOUNDS),
    };
  });
}

/** The last word may be unfinished, unless a space follows it. */
export function termsOf(query: string): Term[] {
  checkLimit('The query', query.length, 'characters', MAX_NAME_LENGTH, 'query');
  const runs = wholeWordsOf(query);
  return runs.flatMap((run, at) => termsOfRun(run, at === runs.length - 1 && !/\s$/.test(query)));
}

const ANYWHERE = [IN_TITLE, IN_DESCRIPTION];

const anyOf = (words: readonly string[], places: readonly string[]): Match[] =>
  places.flatMap((place) => words.map((word) => ({ token: place + word })));

const asWhole = ({ forms }: Term, places: readonly string[]): Match => ({ any: anyOf(forms, places) });

function inAnyWay({ word, forms, related, isPrefix }: Term, places: readonly string[]): Match {
  if (!isPrefix) return { any: anyOf([...forms, ...related], places) };
  const others = [...forms, ...related].filter((other) => !other.startsWith(word));
  return { any: [...places.map((place) => ({ token: place + word, isPrefix })), ...anyOf(others, places)] };
}

export const matchOf = (terms: readonly Term[]): Match => ({
  all: terms.map((term) => inAnyWay(term, ANYWHERE)),
});

/**
 * Divides the matches into ranks, best first: whole words before parts, and titles before descriptions. A listing's rank
 * does not depend on other listings, so a cursor stays valid as they come and go.
 */
export function ranksOf(terms: readonly Term[]): Match[] {
  const inTitle = terms.map((term) => asWhole(term, [IN_TITLE]));
  const whole: Match = { all: terms.map((term) => asWhole(term, ANYWHERE)) };
  const partsInTitle: Match = { all: terms.map((term) => inAnyWay(term, [IN_TITLE])) };
  return [
    { all: inTitle },
    ...(terms.length > 1 ? [{ match: { all: [whole, { any: inTitle }] }, except: { all: inTitle } }] : []),
    { match: whole, except: { any: inTitle } },
    { match: partsInTitle, except: whole },
    { match: matchOf(terms), except: { any: [whole, partsInTitle] } },
  ];
}
