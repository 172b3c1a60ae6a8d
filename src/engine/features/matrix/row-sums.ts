import { IntList } from '../../base/number-lists.js';
import { SparseRowsBuilder, type FeatureMatrix, type SparseRows } from './sparse.js';

export interface SparseVector {
  readonly index: Int32Array;
  readonly value: Float32Array;
}

/** Adds a multiple of a row to `sums`, and lists the positions that were still zero. */
function addRow(
  { start, index, value }: SparseRows,
  row: number,
  factor: number,
  sums: Float32Array,
  met: IntList,
) {
  for (let at = start[row]; at < start[row + 1]; at++) {
    if (sums[index[at]] === 0) met.push(index[at]);
    sums[index[at]] += factor * value[at];
  }
}

/** The sum of some rows of a matrix. `scratch` has a zero for each feature, before and after. */
export function sumRows(matrix: FeatureMatrix, rows: Iterable<number>, scratch: Float32Array): SparseVector {
  const features = new IntList();
  const words = new IntList();
  const uses = new Float32Array(matrix.wordFeatures.start.length);
  for (const row of rows) {
    addRow(matrix.direct, row, 1, scratch, features);
    addRow(matrix.wordUses, row, 1, uses, words);
  }
  for (const word of words.view()) addRow(matrix.wordFeatures, word, uses[word], scratch, features);
  const index = new Int32Array(features.length);
  const value = new Float32Array(features.length);
  let length = 0;
  for (const feature of features.view()) {
    if (scratch[feature] === 0) continue;
    index[length] = feature;
    value[length++] = scratch[feature];
    scratch[feature] = 0;
  }
  return { index: index.subarray(0, length), value: value.subarray(0, length) };
}

/** Writes rows of a matrix out in full, with one entry for each feature that is not zero. */
export class RowExpander {
  private readonly sums: Float32Array;
  private readonly met = new IntList();

  constructor(private readonly matrix: FeatureMatrix) {
    this.sums = new Float32Array(matrix.featureCount);
  }

  expand(rows: Iterable<number>): SparseRows {
    const { sums, met } = this;
    const { direct, wordUses, wordFeatures } = this.matrix;
    const expanded = new SparseRowsBuilder();
    for (const row of rows) {
      met.length = 0;
      addRow(direct, row, 1, sums, met);
      for (let use = wordUses.start[row]; use < wordUses.start[row + 1]; use++)
        addRow(wordFeatures, wordUses.index[use], wordUses.value[use], sums, met);
      for (let at = 0; at < met.length; at++) {
        const feature = met.items[at];
        if (sums[feature] !== 0) expanded.add(feature, sums[feature]);
        sums[feature] = 0;
      }
      expanded.endRow();
    }
    return expanded.view();
  }
}

export function expandAll(matrix: FeatureMatrix): SparseRows {
  return new RowExpander(matrix).expand(matrix.squaredNorms.keys());
}
