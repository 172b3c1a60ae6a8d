import { FloatList, IntList, sharedFloats, sharedInts } from '../number-lists.js';

/** Compressed sparse rows: row r has the entries from `start[r]` up to `start[r + 1]`, in no order. */
export interface SparseRows {
  readonly start: Int32Array;
  readonly index: Int32Array;
  readonly value: Float32Array;
}

export class SparseRowsBuilder {
  readonly start = new IntList(0);
  readonly index = new IntList();
  readonly value = new FloatList();

  get entryCount(): number {
    return this.index.length;
  }

  add(index: number, value: number): void {
    this.index.push(index);
    this.value.push(value);
  }

  reserve(entryCount: number): void {
    this.index.reserve(entryCount);
    this.value.reserve(entryCount);
  }

  scale(firstEntry: number, endEntry: number, factor: number): void {
    const { items } = this.value;
    for (let entry = firstEntry; entry < endEntry; entry++) items[entry] *= factor;
  }

  endRow(): void {
    this.start.push(this.index.length);
  }

  clear(): void {
    this.start.length = 1;
    this.index.length = this.value.length = 0;
  }

  /** Valid until the builder changes. */
  view(): SparseRows {
    return { start: this.start.view(), index: this.index.view(), value: this.value.view() };
  }
}

/**
 * Documents × features, stored as `direct + wordUses · wordFeatures`. Most of a document's entries are letter
 * n-grams, which every use of a word repeats, so they are stored, and multiplied, once for each distinct word.
 */
export interface FeatureMatrix {
  readonly featureCount: number;
  /** Documents × features. */
  readonly direct: SparseRows;
  /** Documents × words. */
  readonly wordUses: SparseRows;
  /** Words × features. */
  readonly wordFeatures: SparseRows;
  /** Zero for a document with no features. */
  readonly squaredNorms: Float32Array;
  /** No row has more parts than this. */
  readonly longestRow: number;
}

function shareRows({ start, index, value }: SparseRows, spare?: SparseRows): SparseRows {
  if (!spare || spare.index.length < index.length)
    return { start: sharedInts(start), index: sharedInts(index), value: sharedFloats(value) };
  spare.index.set(index);
  spare.value.set(value);
  return {
    start: sharedInts(start),
    index: spare.index.subarray(0, index.length),
    value: spare.value.subarray(0, value.length),
  };
}

/**
 * A copy that worker threads receive without another. It overwrites `spare` where that is large enough, since
 * shared memory is freed only after every thread has happened to collect its garbage.
 */
export function shareMatrix(matrix: FeatureMatrix, spare?: FeatureMatrix): FeatureMatrix {
  return {
    ...matrix,
    direct: shareRows(matrix.direct, spare?.direct),
    wordUses: shareRows(matrix.wordUses, spare?.wordUses),
    wordFeatures: shareRows(matrix.wordFeatures, spare?.wordFeatures),
    squaredNorms: sharedFloats(matrix.squaredNorms),
  };
}
