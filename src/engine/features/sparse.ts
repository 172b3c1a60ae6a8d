import { FloatList, IntList, sharedFloats, sharedInts } from '../number-lists.js';

/** A reusable buffer for one vector. Only the first `length` entries count, and they are in no order. */
export class SparseVector {
  index = new Int32Array(0);
  value = new Float32Array(0);
  length = 0;

  /** Empties the vector, and makes room for `capacity` entries. */
  reset(capacity: number): void {
    this.length = 0;
    if (capacity <= this.index.length) return;
    this.index = new Int32Array(2 * capacity);
    this.value = new Float32Array(2 * capacity);
  }

  squaredNorm(): number {
    let sum = 0;
    for (let at = 0; at < this.length; at++) sum += this.value[at] * this.value[at];
    return sum;
  }
}

/** Compressed sparse rows: row r has the entries from `start[r]` up to `start[r + 1]`. */
export interface SparseRows {
  readonly start: Int32Array;
  readonly index: Int32Array;
  readonly value: Float32Array;
}

export class SparseRowsBuilder {
  private readonly start = new IntList(0);
  private readonly index = new IntList();
  private readonly value = new FloatList();

  add(index: number, value: number): void {
    this.index.push(index);
    this.value.push(value);
  }

  endRow(): void {
    this.start.push(this.index.length);
  }

  share(): SparseRows {
    return {
      start: sharedInts(this.start.view()),
      index: sharedInts(this.index.view()),
      value: sharedFloats(this.value.view()),
    };
  }
}

/**
 * Documents × features, stored as `direct + wordUses · wordFeatures`. Nine in ten of a document's entries are
 * letter n-grams, which every use of a word repeats, so they are stored once for each distinct word.
 */
export interface FeatureMatrix {
  readonly featureCount: number;
  /** Documents × features. */
  readonly direct: SparseRows;
  /** Documents × words. */
  readonly wordUses: SparseRows;
  /** Words × features. */
  readonly wordFeatures: SparseRows;
  readonly squaredNorms: Float32Array;
}

/** Visits the parts of a row. A feature may come several times; its value is their sum. */
export function forEachPart(
  matrix: FeatureMatrix,
  row: number,
  visit: (feature: number, part: number) => void,
): void {
  const { direct, wordUses, wordFeatures } = matrix;
  for (let at = direct.start[row]; at < direct.start[row + 1]; at++)
    visit(direct.index[at], direct.value[at]);
  for (let use = wordUses.start[row]; use < wordUses.start[row + 1]; use++) {
    const word = wordUses.index[use];
    for (let at = wordFeatures.start[word]; at < wordFeatures.start[word + 1]; at++) {
      visit(wordFeatures.index[at], wordUses.value[use] * wordFeatures.value[at]);
    }
  }
}
