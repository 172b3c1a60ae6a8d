import { lab } from '../lab.js';
import type { Settings } from '../settings.js';
import type { ScannedTexts } from '../text/scanner.js';
import { TERM_KINDS } from '../text/terms.js';
import { SparseVector } from './sparse.js';
import { TermCounter } from './term-counter.js';

/** What weighing needs to know of each term. A weight of zero leaves the term out. */
export interface TermWeights {
  readonly kinds: Uint8Array;
  readonly weights: Float32Array;
}

const SINGLE_COUNT_WEIGHT = Math.log10(2);

export function blockWeightsByKind({ blockWeights }: Settings): number[] {
  return [blockWeights.words, blockWeights.phrases, blockWeights.letters];
}

/** Turns a scanned text into its vector: ltc within each block, then the blocks weighted to unit length. */
export class Weigher {
  readonly vector = new SparseVector();
  /** By term kind: the factor by which the last text's block was scaled. */
  readonly blockScales = new Float64Array(TERM_KINDS.length);
  readonly counter: TermCounter;
  private readonly blockSquares = new Float64Array(TERM_KINDS.length);
  private readonly blockWeights: readonly number[];

  constructor(
    private readonly terms: TermWeights,
    settings: Settings,
  ) {
    this.counter = new TermCounter(terms.kinds.length, settings.titleWeight);
    this.blockWeights = blockWeightsByKind(settings);
  }

  countWeight(count: number): number {
    return count === 1 ? SINGLE_COUNT_WEIGHT : Math.log10(count + 1);
  }

  /** The result is valid until the next call. */
  weigh(texts: ScannedTexts, text: number): SparseVector {
    const { vector, counter, blockSquares, blockScales } = this;
    const { kinds, weights } = this.terms;
    counter.count(texts, text);
    const { items: terms, length: termCount } = counter.terms;
    vector.reset(termCount);
    const { index, value } = vector;
    blockSquares.fill(0);
    let length = 0;
    for (let at = 0; at < termCount; at++) {
      const term = terms[at];
      const weight = weights[term] * this.countWeight(counter.counts[term]);
      if (weight === 0) continue;
      index[length] = term;
      value[length++] = weight;
      blockSquares[kinds[term]] += weight * weight;
    }
    vector.length = length;
    this.scaleBlocks();
    for (let at = 0; at < length; at++) value[at] *= blockScales[kinds[index[at]]];
    return vector;
  }

  private scaleBlocks(): void {
    const { blockSquares, blockScales, blockWeights } = this;
    let squaredLength = 0;
    if (lab.joint) {
      for (let k = 0; k < 3; k++) squaredLength += blockSquares[k] * blockWeights[k] ** 2;
      for (let k = 0; k < 3; k++) blockScales[k] = blockWeights[k] / Math.sqrt(squaredLength || 1);
      return;
    }
    for (let kind = 0; kind < blockSquares.length; kind++) {
      if (blockSquares[kind] > 0) squaredLength += blockWeights[kind] ** 2;
    }
    for (let kind = 0; kind < blockSquares.length; kind++) {
      const divisor = Math.sqrt(blockSquares[kind] * squaredLength);
      blockScales[kind] = divisor > 0 ? blockWeights[kind] / divisor : 0;
    }
  }
}
