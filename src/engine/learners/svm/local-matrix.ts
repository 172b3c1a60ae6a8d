import type { FeatureMatrix, SparseRows } from '../../features/matrix/sparse.js';
import type { ClassedRows } from './problem.js';
import type { Wasm } from '../../wasm/wasm.js';

// The sizes of an entry and of a row's record, in 32-bit fields. `wasm/assembly/local-matrix.ts` describes both.
const ENTRY_FIELDS = 2;
const ROW_FIELDS = 5;
const FIELD_BYTES = 4;
const ENTRY_BYTES = ENTRY_FIELDS * FIELD_BYTES;
/** The solver copies entries in runs of this many. */
const SPARE_ENTRIES = 8;

function entryCount({ start }: SparseRows, rows: Int32Array): number {
  let count = 0;
  for (let at = 0; at < rows.length; at++) count += start[rows[at] + 1] - start[rows[at]];
  return count;
}

/** Writes a row's entries from the field `field` on, and returns where they end. */
function copyRow(
  { start, index, value }: SparseRows,
  row: number,
  ints: Int32Array,
  floats: Float32Array,
  field: number,
): number {
  const end = start[row + 1];
  let next = field;
  for (let at = start[row]; at < end; at++, next += ENTRY_FIELDS) {
    ints[next] = index[at];
    floats[next + 1] = value[at];
  }
  return next;
}

/** A problem's rows in WebAssembly memory. Their features and words are numbered afresh, so that they lie close together. */
export class LocalMatrix {
  /** The address of a list of the matrix's number for each local feature. */
  readonly features: number;
  readonly featureCount: number;

  constructor(
    readonly wasm: Wasm,
    matrix: FeatureMatrix,
    private readonly examples: ClassedRows,
  ) {
    const { rows } = examples;
    const idCounts = [matrix.featureCount, matrix.wordFeatures.start.length];
    const [featureNumbers, wordNumbers] = idCounts.map((count) => wasm.allocateZeroed(count * FIELD_BYTES));
    // Each list starts with its length.
    const [features, words] = idCounts.map((count) => {
      const list = wasm.allocate((count + 1) * FIELD_BYTES);
      wasm.ints(list, 1)[0] = 0;
      return list;
    });
    const records = this.copyRows(matrix);
    wasm.simd.renumberRows(records, rows.length, featureNumbers, features, wordNumbers, words);

    const usedWords = wasm.ints(words + FIELD_BYTES, wasm.ints(words, 1)[0]).slice();
    const wordStarts = this.copyWords(matrix.wordFeatures, usedWords);
    const starts = wasm.ints(wordStarts, usedWords.length + 1);
    wasm.simd.renumberEntries(starts[0], starts[usedWords.length], featureNumbers, features);
    this.features = features + FIELD_BYTES;
    this.featureCount = wasm.ints(features, 1)[0];
    wasm.simd.useMatrix(
      records,
      wordStarts,
      wasm.allocate((matrix.longestRow + SPARE_ENTRIES) * ENTRY_BYTES),
    );
  }

  /**
   * Lists the positions of the rows whose class `takesPart` marks at `address`, with those that `heldOut` marks last.
   * Returns how many there are in all, and how many come before the held-out ones.
   */
  listRows(
    address: number,
    takesPart: Uint8Array,
    heldOut?: Uint8Array,
  ): { count: number; draftCount: number } {
    const { rows, classes } = this.examples;
    const list = this.wasm.ints(address, rows.length);
    let count = 0;
    let draftCount = 0;
    for (let at = 0; at < rows.length; at++) {
      if (!takesPart[classes[at]]) continue;
      list[count++] = at;
      if (heldOut?.[rows[at]]) continue;
      list[count - 1] = list[draftCount];
      list[draftCount++] = at;
    }
    return { count, draftCount };
  }

  /** Returns the address of the rows' records. */
  private copyRows({ direct, wordUses, squaredNorms }: FeatureMatrix): number {
    const { wasm } = this;
    const { rows, classes } = this.examples;
    const recordFields = rows.length * ROW_FIELDS;
    const fieldCount = recordFields + (entryCount(direct, rows) + entryCount(wordUses, rows)) * ENTRY_FIELDS;
    const address = wasm.allocate(fieldCount * FIELD_BYTES);
    const [ints, floats] = [wasm.ints(address, fieldCount), wasm.floats(address, fieldCount)];
    for (let at = 0, record = 0, field = recordFields; at < rows.length; at++, record += ROW_FIELDS) {
      ints[record] = address + field * FIELD_BYTES;
      field = copyRow(direct, rows[at], ints, floats, field);
      ints[record + 1] = address + field * FIELD_BYTES;
      field = copyRow(wordUses, rows[at], ints, floats, field);
      ints[record + 2] = address + field * FIELD_BYTES;
      floats[record + 3] = squaredNorms[rows[at]];
      ints[record + 4] = classes[at];
    }
    return address;
  }

  /** Returns the address of a list of where each word's entries start, and where the last one's end. */
  private copyWords(wordFeatures: SparseRows, words: Int32Array): number {
    const { wasm } = this;
    const fieldCount = words.length + 1 + entryCount(wordFeatures, words) * ENTRY_FIELDS;
    const address = wasm.allocate(fieldCount * FIELD_BYTES);
    const [ints, floats] = [wasm.ints(address, fieldCount), wasm.floats(address, fieldCount)];
    let field = words.length + 1;
    for (let at = 0; at < words.length; at++) {
      ints[at] = address + field * FIELD_BYTES;
      field = copyRow(wordFeatures, words[at], ints, floats, field);
    }
    ints[words.length] = address + field * FIELD_BYTES;
    return address;
  }
}
