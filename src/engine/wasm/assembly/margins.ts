// Margins of a bank of linear SVMs with 8-bit weights, for the rows of a feature matrix.
// `learners/svm/linear-bank.ts` describes the bank, and `features/matrix/sparse.ts` the matrix.
//
// A run of sums has a float for each machine, and is padded to whole chunks.

/** A selected row of the bank: where its weights start and end (u32 each), and the feature's value (f32). */
const SELECTED_BYTES: usize = 12;
const CHUNK_LANES: usize = 16;
const VECTOR_BYTES: usize = 16;

/** The addresses of the three arrays of sparse rows. */
@unmanaged
class SparseRows {
  start: usize;
  index: usize;
  value: usize;
}

let direct = changetype<SparseRows>(0);
let wordUses = changetype<SparseRows>(0);
let wordFeatures = changetype<SparseRows>(0);

let presence: usize;
let blocks: usize;
let scales: usize;
let biases: usize;
let machineCount: usize;
let sparseEntryBytes: usize;
let offsetBytes: usize;
let runBytes: usize;

// Selected dense rows fill the scratch space upwards from its start, and sparse rows downwards from its end.
let denseStart: usize;
let denseEnd: usize;
let sparseLast: usize;
let sparseNext: usize;
let foundStart: usize;

/** `arrays` lists the nine addresses of the matrix. `scratch` holds twice `scratchRows`, which exceeds its longest row. */
export function readMatrix(arrays: usize, scratch: usize, scratchRows: usize): void {
  direct = changetype<SparseRows>(arrays);
  wordUses = changetype<SparseRows>(arrays + offsetof<SparseRows>());
  wordFeatures = changetype<SparseRows>(arrays + 2 * offsetof<SparseRows>());
  denseStart = scratch;
  sparseLast = scratch + (scratchRows - 1) * SELECTED_BYTES;
  foundStart = sparseLast + SELECTED_BYTES;
}

/** `arrays` lists the addresses of the bank's presence (from `indexBlocks`), blocks, scales and biases. */
export function readBank(arrays: usize, machines: usize, entryBytes: usize, offsetWidth: usize, runLength: usize): void {
  presence = load<usize>(arrays);
  blocks = load<usize>(arrays, 4);
  scales = load<usize>(arrays, 8);
  biases = load<usize>(arrays, 12);
  machineCount = machines;
  sparseEntryBytes = entryBytes;
  offsetBytes = offsetWidth;
  runBytes = runLength << 2;
}

@inline
function item(array: usize, position: usize): usize {
  return load<usize>(array + (position << 2));
}

@inline
function clearSelection(): void {
  denseEnd = denseStart;
  sparseNext = sparseLast;
}

/**
 * Finds the bank's row for each feature of a sparse row, an empty one where it has none, and returns where the list
 * ends. No branch or store address depends on what is loaded, so the cache misses of many features overlap.
 */
@inline
function findRows(rows: SparseRows, row: usize, factor: f32): usize {
  const features = rows.index;
  const values = rows.value;
  const last = item(rows.start, row + 1) << 2;
  const width = offsetBytes;
  const offsetMask = u32.MAX_VALUE >> ((4 - <u32>width) << 3);
  let found = foundStart;
  for (let at = item(rows.start, row) << 2; at < last; at += 4, found += SELECTED_BYTES) {
    const feature = load<u32>(features + at);
    const pair = presence + (<usize>(feature >> 5) << 3);
    const bits = load<u32>(pair);
    const block = blocks + load<usize>(pair, 4);
    const offsets = block + <usize>popcnt<u32>(bits & ((<u32>1 << (feature & 31)) - 1)) * width;
    const isPresent = <usize>((bits >> (feature & 31)) & 1);
    store<usize>(found, block + <usize>(load<u32>(offsets) & offsetMask));
    store<usize>(found, block + <usize>(load<u32>(offsets + isPresent * width) & offsetMask), 4);
    store<f32>(found, factor * load<f32>(values + at), 8);
  }
  return found;
}

/** Adds the bank's rows for the features of one sparse row to the selection. */
function selectFeatures(rows: SparseRows, row: usize, factor: f32): void {
  const foundEnd = findRows(rows, row, factor);
  let dense = denseEnd;
  let sparse = sparseNext;
  for (let found = foundStart; found < foundEnd; found += SELECTED_BYTES) {
    const bytes = load<usize>(found, 4) - load<usize>(found);
    const isDense = <usize>(bytes == machineCount);
    const selected = select<usize>(dense, sparse, isDense);
    store<u64>(selected, load<u64>(found));
    store<u32>(selected, load<u32>(found, 8), 8);
    dense += isDense * SELECTED_BYTES;
    sparse -= (<usize>(bytes != 0) & (isDense ^ 1)) * SELECTED_BYTES;
  }
  denseEnd = dense;
  sparseNext = sparse;
}

@inline
function addScaled(sum: v128, levels: v128, value: v128): v128 {
  return f32x4.add(sum, f32x4.mul(f32x4.convert_i32x4_s(levels), value));
}

/** The last chunk reads past its rows, into the padding of the run. */
@inline
function sumDenseChunk(firstMachine: usize, out: usize): void {
  let sum0 = f32x4.splat(0);
  let sum1 = sum0, sum2 = sum0, sum3 = sum0;
  const end = denseEnd;
  for (let selected = denseStart; selected < end; selected += SELECTED_BYTES) {
    const chunk = load<usize>(selected) + firstMachine;
    const value = v128.load32_splat(selected, 8);
    const low = v128.load8x8_s(chunk);
    const high = v128.load8x8_s(chunk, 8);
    sum0 = addScaled(sum0, i32x4.extend_low_i16x8_s(low), value);
    sum1 = addScaled(sum1, i32x4.extend_high_i16x8_s(low), value);
    sum2 = addScaled(sum2, i32x4.extend_low_i16x8_s(high), value);
    sum3 = addScaled(sum3, i32x4.extend_high_i16x8_s(high), value);
  }
  v128.store(out, sum0);
  v128.store(out, sum1, 16);
  v128.store(out, sum2, 32);
  v128.store(out, sum3, 48);
}

/** A sparse entry is its weight (i8), then its machine in the remaining bytes. */
@inline
function machineAt(entry: usize, entryBytes: usize): usize {
  return <usize>(load<u32>(entry, 1) & (u32.MAX_VALUE >> ((5 - <u32>entryBytes) << 3)));
}

/** Writes every machine's unscaled sum over one sparse row. */
function sumRow(rows: SparseRows, row: usize, out: usize): void {
  clearSelection();
  selectFeatures(rows, row, 1);
  for (let machine: usize = 0; machine < machineCount; machine += CHUNK_LANES) {
    sumDenseChunk(machine, out + (machine << 2));
  }
  const entryBytes = sparseEntryBytes;
  for (let selected = sparseLast; selected > sparseNext; selected -= SELECTED_BYTES) {
    const end = load<usize>(selected, 4);
    const value = load<f32>(selected, 8);
    for (let entry = load<usize>(selected); entry < end; entry += entryBytes) {
      const sum = out + (machineAt(entry, entryBytes) << 2);
      store<f32>(sum, load<f32>(sum) + value * <f32>load<i8>(entry));
    }
  }
}

/** Adds the sums of the row's words to its own, and turns them into margins. */
function finishRow(row: usize, wordRuns: usize, out: usize): void {
  const first = item(wordUses.start, row) << 2;
  const last = item(wordUses.start, row + 1) << 2;
  const words = wordUses.index;
  const uses = wordUses.value;
  for (let offset: usize = 0; offset < machineCount << 2; offset += VECTOR_BYTES) {
    let sum = v128.load(out + offset);
    for (let at = first; at < last; at += 4) {
      const wordSum = v128.load(item(wordRuns, load<usize>(words + at)) + offset);
      sum = f32x4.add(sum, f32x4.mul(wordSum, v128.load32_splat(uses + at)));
    }
    v128.store(out + offset, f32x4.add(f32x4.mul(sum, v128.load(scales + offset)), v128.load(biases + offset)));
  }
}

/**
 * Writes a run of margins to `out` for each of the `count` rows listed at `rows`. Each word is summed once, into a
 * run of `wordSums`; `wordRuns`, zeroed by the caller, notes where. Stops before a row whose words might not fit
 * under `wordSumsEnd`, and returns how many rows are done.
 */
export function allMargins(
  rows: usize,
  count: usize,
  out: usize,
  wordRuns: usize,
  wordSums: usize,
  wordSumsEnd: usize,
): usize {
  let nextRun = wordSums;
  for (let position: usize = 0; position < count; position++) {
    const row = item(rows, position);
    const firstUse = item(wordUses.start, row);
    const endUse = item(wordUses.start, row + 1);
    if ((endUse - firstUse) * runBytes > wordSumsEnd - nextRun) return position;
    for (let use = firstUse; use < endUse; use++) {
      const word = item(wordUses.index, use);
      if (item(wordRuns, word) != 0) continue;
      store<usize>(wordRuns + (word << 2), nextRun);
      sumRow(wordFeatures, word, nextRun);
      nextRun += runBytes;
    }
    sumRow(direct, row, out + position * runBytes);
    finishRow(row, wordRuns, out + position * runBytes);
  }
  return count;
}

/** Selects all of a row's features, for `oneMargin`. */
export function selectRow(row: usize): void {
  clearSelection();
  selectFeatures(direct, row, 1);
  for (let use = item(wordUses.start, row); use < item(wordUses.start, row + 1); use++) {
    selectFeatures(wordFeatures, item(wordUses.index, use), load<f32>(wordUses.value + (use << 2)));
  }
}

/** A sparse row's weight for one machine, by binary search. */
@inline
function sparseWeight(start: usize, end: usize, machine: usize): f32 {
  const entryBytes = sparseEntryBytes;
  let entry = start;
  for (let count = (end - start) / entryBytes; count > 1; ) {
    const half = count >> 1;
    const middle = entry + half * entryBytes;
    entry = select<usize>(middle, entry, machineAt(middle, entryBytes) <= machine);
    count -= half;
  }
  return <f32>select<i32>(load<i8>(entry), 0, machineAt(entry, entryBytes) == machine);
}

/** One machine's margin for the selected row. */
export function oneMargin(machine: usize): f32 {
  let sum: f32 = 0;
  for (let selected = denseStart; selected < denseEnd; selected += SELECTED_BYTES) {
    sum += load<f32>(selected, 8) * <f32>load<i8>(load<usize>(selected) + machine);
  }
  for (let selected = sparseLast; selected > sparseNext; selected -= SELECTED_BYTES) {
    sum += load<f32>(selected, 8) * sparseWeight(load<usize>(selected), load<usize>(selected, 4), machine);
  }
  return sum * load<f32>(scales + (machine << 2)) + load<f32>(biases + (machine << 2));
}

/** Writes each row's dot product with `factors` to `out`, or its sum where `factors` is zero. Adds to `out` with `adds`. */
function multiplyRows(rows: SparseRows, count: usize, factors: usize, out: usize, adds: bool): void {
  for (let row: usize = 0; row < count; row++) {
    let sum: f64 = 0;
    for (let at = item(rows.start, row) << 2, end = item(rows.start, row + 1) << 2; at < end; at += 4) {
      const value = <f64>load<f32>(rows.value + at);
      sum += factors ? value * <f64>load<f32>(factors + (load<usize>(rows.index + at) << 2)) : value;
    }
    store<f32>(out + (row << 2), (adds ? load<f32>(out + (row << 2)) : 0) + <f32>sum);
  }
}

/** Writes the sum of each row's values to `out`. `wordSums` has room for a float for each word. */
export function sumRowValues(rowCount: usize, wordCount: usize, wordSums: usize, out: usize): void {
  multiplyRows(wordFeatures, wordCount, 0, wordSums, false);
  multiplyRows(direct, rowCount, 0, out, false);
  multiplyRows(wordUses, rowCount, wordSums, out, true);
}
