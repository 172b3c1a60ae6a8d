import { setImmediate } from 'node:timers/promises';
import { Ranking } from '../base/ranking.js';
import { centred, rowOf } from '../learners/dense/dense-rows.js';
import { RowMultiplier } from '../learners/dense/row-multiplier.js';
import { Wasm } from '../wasm/wasm.js';
import { GramMultiplier } from './gram-vectors.js';
import type { Matching } from './name-matcher.js';
import type { Readings } from './readings.js';

export const NEIGHBOUR_COUNT = 100;
const BINS_PER_UNIT = 128;
/** Stands for a text that is not among the compared ones. */
export const NO_ROW = -1;

/** The texts that are most like one text, nearest first. */
export interface Neighbours {
  readonly rows: Int32Array;
  readonly similarities: Float32Array;
}

/** By text of a set, and at most 1. */
export interface Similarities {
  /** Of the vectors and the letters together. */
  readonly overall: Float32Array;
  readonly ofVectors: Float32Array;
}

/** Compares one text after another with a fixed set of texts. It holds working memory, so each thread has its own. */
export class SimilarityIndex {
  private readonly meanings: RowMultiplier;
  private readonly letters: GramMultiplier;
  private readonly nearest = new Ranking(NEIGHBOUR_COUNT);
  /** Of similarities from −2 to 2, which leaves room for rounding. */
  private readonly histogram = new Int32Array(4 * BINS_PER_UNIT);

  constructor(
    { vectors, grams }: Readings,
    private readonly matching: Pick<Matching, 'textCentre' | 'weights'>,
  ) {
    this.meanings = new RowMultiplier(new Wasm(), centred(vectors.values, matching.textCentre));
    this.letters = new GramMultiplier(grams);
  }

  /** They are valid until the next call. */
  similaritiesOf({ vectors, grams }: Readings, row: number): Similarities {
    const { textCentre, weights } = this.matching;
    const share = weights.similarMeaning;
    const cosines = this.meanings.dots(centred(rowOf(vectors, row).values, textCentre));
    const products = this.letters.dots(grams, row);
    for (let at = 0; at < products.length; at++) products[at] += share * (cosines[at] - products[at]);
    return { overall: products, ofVectors: cosines };
  }

  /** A similarity that enough texts reach, but not many more, so that few have to be ranked. */
  private lowerBound(similarities: Float32Array): number {
    const { histogram } = this;
    histogram.fill(0);
    for (let row = 0; row < similarities.length; row++)
      histogram[((similarities[row] + 2) * BINS_PER_UNIT) | 0]++;
    let bin = histogram.length;
    for (let count = 0; count <= NEIGHBOUR_COUNT && bin > 0;) count += histogram[--bin];
    return bin / BINS_PER_UNIT - 2;
  }

  /** A text is not its own neighbour, or it would vote for itself. */
  neighboursBy({ overall: similarities }: Similarities, ownRow: number): Neighbours {
    const { nearest } = this;
    nearest.clear();
    const least = Math.max(this.lowerBound(similarities), Number.MIN_VALUE);
    for (let row = 0; row < similarities.length; row++)
      if (similarities[row] >= least && row !== ownRow) nearest.offer(row, similarities[row]);
    return {
      rows: nearest.categories.slice(0, nearest.length),
      similarities: new Float32Array(nearest.probabilities.subarray(0, nearest.length)),
    };
  }
}

const ROWS_PER_CHECKPOINT = 256;

/** Each text's neighbours among the others. */
export async function neighboursAmong(
  readings: Readings,
  matching: Pick<Matching, 'textCentre' | 'weights'>,
  signal?: AbortSignal,
): Promise<Neighbours[]> {
  const index = new SimilarityIndex(readings, matching);
  const neighbours: Neighbours[] = [];
  for (let row = 0; row < readings.vectors.scales.length; row++) {
    if (row % ROWS_PER_CHECKPOINT === 0) await setImmediate(undefined, { signal });
    neighbours.push(index.neighboursBy(index.similaritiesOf(readings, row), row));
  }
  return neighbours;
}
