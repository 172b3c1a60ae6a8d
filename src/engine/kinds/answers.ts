// What stands in place of a text's first category when it has none.
import type { Ranking } from '../base/ranking.js';
import type { ScoredCategory } from '../evaluation/outcome.js';

export const EMPTY_TEXT = -1;
export const NO_KNOWN_TERMS = -2;
export const EXCLUDED_CATEGORY = -3;

/** The suggestions for a run of texts, in arrays that pass between threads cheaply. */
export interface Answers {
  /** How many suggestions each text has room for. */
  readonly top: number;
  /** Texts × `top`, like `probabilities`. */
  readonly categories: Int32Array;
  readonly probabilities: Float64Array;
  /** By text, where it is known: the probability of all open categories together. Zero says nothing. */
  readonly openTotals?: Float64Array;
  /** Only from a multi-label model. By text: every assigned category, or undefined for a text with no features. */
  readonly assigned?: readonly (readonly ScoredCategory[] | undefined)[];
  /** Only from a model that uses an encoder. By text: whether the words leave it in doubt. */
  readonly doubts?: readonly boolean[];
}

/** Answers in which no text has known terms, until its ranking is written. */
export function emptyAnswers(textCount: number, top: number): Answers {
  return {
    top,
    categories: new Int32Array(textCount * top).fill(NO_KNOWN_TERMS),
    probabilities: new Float64Array(textCount * top),
  };
}

/** An empty ranking means that every category which the text could have is closed. */
export function writeRanking(
  { top, categories, probabilities }: Answers,
  text: number,
  ranking: Ranking,
): void {
  categories[text * top] = EXCLUDED_CATEGORY;
  for (let rank = 0; rank < ranking.length; rank++) {
    categories[text * top + rank] = ranking.categories[rank];
    probabilities[text * top + rank] = ranking.probabilities[rank];
  }
}
