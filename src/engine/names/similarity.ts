import { Ranking } from '../base/ranking.js';
import { centred, rowOf } from '../learners/dense/dense-rows.js';
import { RowMultiplier } from '../learners/dense/row-multiplier.js';
import { Wasm } from '../learners/svm/wasm.js';
import { GramMultiplier } from './gram-vectors.js';
import type { Matching } from './name-matcher.js';
import type { Readings } from './readings.js';

export const NEIGHBOUR_COUNT = 100;
/** Stands for a text that is not among the compared ones. */
export const NO_ROW = -1;

/** The texts that are most like one text, nearest first. */
export interface Neighbours {
  readonly rows: Int32Array;
  readonly similarities: Float32Array;
}

/** Compares one text after another with a fixed set of texts. It holds working memory, so each thread has its own. */
export class SimilarityIndex {
  private readonly meanings: RowMultiplier;
  private readonly letters: GramMultiplier;
  private readonly nearest = new Ranking(NEIGHBOUR_COUNT);

  constructor(
    { vectors, grams }: Readings,
    private readonly matching: Pick<Matching, 'textCentre' | 'weights'>,
  ) {
    this.meanings = new RowMultiplier(new Wasm(), centred(vectors.values, matching.textCentre));
    this.letters = new GramMultiplier(grams);
  }

  /** By text of the set, and at most 1. They are valid until the next call. */
  similaritiesOf({ vectors, grams }: Readings, row: number): Float32Array {
    const { textCentre, weights } = this.matching;
    const share = weights.similarMeaning;
    const cosines = this.meanings.dots(centred(rowOf(vectors, row).values, textCentre));
    const products = this.letters.dots(grams, row);
    for (let at = 0; at < products.length; at++) products[at] += share * (cosines[at] - products[at]);
    return products;
  }

  /** A text is not its own neighbour, or it would vote for itself. */
  neighboursBy(similarities: Float32Array, ownRow: number): Neighbours {
    const { nearest } = this;
    nearest.clear();
    let least = 0;
    for (let row = 0; row < similarities.length; row++) {
      if (similarities[row] <= least || row === ownRow) continue;
      nearest.offer(row, similarities[row]);
      if (nearest.length === NEIGHBOUR_COUNT) least = nearest.probabilities[NEIGHBOUR_COUNT - 1];
    }
    return {
      rows: nearest.categories.slice(0, nearest.length),
      similarities: new Float32Array(nearest.probabilities.subarray(0, nearest.length)),
    };
  }
}
