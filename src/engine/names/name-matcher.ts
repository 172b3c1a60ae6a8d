import { quantizeRows } from '../base/dense-vectors.js';
import { rowOf } from '../learners/dense/dense-rows.js';
import { RowMultiplier } from '../learners/dense/row-multiplier.js';
import { Wasm } from '../wasm/wasm.js';
import { GramMultiplier, gramVectors } from './gram-vectors.js';
import type { NameVectors } from './name-vectors.js';
import type { Readings } from './readings.js';
import type { NameWeights } from './weights.js';

/** What a model has learnt of its texts in order to match names, none of which depends on the names staying the same. */
export interface Matching {
  readonly weights: NameWeights;
  readonly rarities: Uint8Array;
  readonly nameCentre: Float32Array;
  /** The mean of the texts' vectors. */
  readonly textCentre: Float32Array;
}

export interface Scores {
  /** By category. */
  readonly total: Float32Array;
  /** The same from the names alone. */
  readonly byName: Float32Array;
}

/** Scores texts against the names of one version of a tree. It holds working memory, so each thread has its own. */
export class NameMatcher {
  private readonly meanings: RowMultiplier;
  private readonly letters: GramMultiplier;
  /** By wording: what is taken off its score, whatever the text. */
  private readonly handicaps: Float32Array;
  private readonly scores: Scores;
  /** Whether the last text shares letters with any name. */
  hasLetterMatch = false;

  constructor(
    readonly names: NameVectors,
    private readonly matching: Matching,
  ) {
    const { weights, rarities, textCentre } = matching;
    this.meanings = new RowMultiplier(new Wasm(), names.vectors);
    this.letters = new GramMultiplier(gramVectors(names.grams, rarities));
    const { length } = names.categories;
    this.scores = { total: new Float32Array(length), byName: new Float32Array(length) };
    const size = textCentre.length;
    this.handicaps = this.meanings.dots({ size, ...quantizeRows(textCentre, size) }).map((usual, wording) => {
      const category = names.categoryOf[wording];
      const isTop = names.categories[category].path.length === 1;
      const forBreadth = isTop ? weights.departmentPenalty : weights.parentPenalty;
      const forVagueness = weights.meaning * weights.vagueness * Math.min(usual, weights.mostVagueness);
      return forVagueness + (names.isParent[category] ? forBreadth : 0);
    });
  }

  /** They are valid until the next call. The caller may add to the totals. */
  scoresOf({ vectors, grams }: Readings, row: number): Scores {
    const { categoryOf, phraseOf, parentPhraseOf } = this.names;
    const { meaning, letters, parentLetters, wholeName } = this.matching.weights;
    const { handicaps } = this;
    const cosines = this.meanings.dots(rowOf(vectors, row));
    const matches = this.letters.dots(grams, row);
    const wholes = this.names.wholeNames.matchesOf(grams, row);
    const scores = this.scores.byName.fill(-Infinity);
    let matched = 0;
    for (let at = 0; at < cosines.length; at++) {
      const ofLetters = letters * matches[phraseOf[at]] + parentLetters * matches[parentPhraseOf[at]];
      const score = meaning * cosines[at] + ofLetters + wholeName * wholes[phraseOf[at]] - handicaps[at];
      if (score > scores[categoryOf[at]]) scores[categoryOf[at]] = score;
      matched += ofLetters;
    }
    this.hasLetterMatch = matched > 0;
    this.scores.total.set(scores);
    return this.scores;
  }
}
