// Margins of a bank of linear SVMs with 8-bit weights. `../linear-bank.ts` describes the layout.

/** A selected row: where its weights start and end (u32 each), and the feature's value (f32). */
const SELECTED_BYTES: usize = 12;
const CHUNK_LANES: usize = 16;

let machineCount: usize;
let sparseEntryBytes: usize;
// Dense rows fill the scratch space from its start, and sparse rows from its end.
let denseStart: usize;
let denseEnd: usize;
let sparseStart: usize;
let sparseEnd: usize;

/** Finds the bank's rows for a vector's features. `scratch` must hold `length` + 1 selected rows. */
export function selectRows(
  presence: usize,
  rowStarts: usize,
  weights: usize,
  machines: usize,
  entryBytes: usize,
  features: usize,
  values: usize,
  length: usize,
  scratch: usize,
): void {
  let dense = scratch;
  let sparse = scratch + length * SELECTED_BYTES;
  // No branch depends on the data, so the cache misses of many features overlap.
  for (let at: usize = 0; at < length << 2; at += 4) {
    const feature = load<u32>(features + at);
    const pair = presence + (<usize>(feature >> 5) << 3);
    const bits = load<u32>(pair);
    const bit = <u32>1 << (feature & 31);
    const row = rowStarts + (<usize>(load<u32>(pair, 4) + popcnt<u32>(bits & (bit - 1))) << 2);
    const start = weights + <usize>load<u32>(row);
    const end = weights + <usize>load<u32>(row, 4);
    const isPresent = <usize>((bits & bit) != 0);
    const isDense = <usize>(end - start == machines);
    const value = load<f32>(values + at);
    writeSelected(dense, start, end, value);
    writeSelected(sparse, start, end, value);
    dense += (isPresent & isDense) * SELECTED_BYTES;
    sparse -= (isPresent & (isDense ^ 1)) * SELECTED_BYTES;
  }
  machineCount = machines;
  sparseEntryBytes = entryBytes;
  denseStart = scratch;
  denseEnd = dense;
  sparseStart = sparse + SELECTED_BYTES;
  sparseEnd = scratch + (length + 1) * SELECTED_BYTES;
}

@inline
function writeSelected(selected: usize, start: usize, end: usize, value: f32): void {
  store<u32>(selected, <u32>start);
  store<u32>(selected, <u32>end, 4);
  store<f32>(selected, value, 8);
}

@inline
function addScaled(sum: v128, weights: v128, value: v128): v128 {
  return f32x4.add(sum, f32x4.mul(f32x4.convert_i32x4_s(weights), value));
}

/** The last chunk reads past its rows; those lanes of `out` are never used. */
function sumDenseChunk(firstMachine: usize, out: usize): void {
  let sum0 = f32x4.splat(0);
  let sum1 = sum0, sum2 = sum0, sum3 = sum0;
  const end = denseEnd;
  for (let selected = denseStart; selected < end; selected += SELECTED_BYTES) {
    const chunk = <usize>load<u32>(selected) + firstMachine;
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

/** Writes every machine's unscaled sum over the selected rows to `out`, which must have 15 floats to spare. */
export function allMargins(out: usize): void {
  for (let machine: usize = 0; machine < machineCount; machine += CHUNK_LANES) {
    sumDenseChunk(machine, out + (machine << 2));
  }
  const entryBytes = sparseEntryBytes;
  for (let selected = sparseStart; selected < sparseEnd; selected += SELECTED_BYTES) {
    const end = <usize>load<u32>(selected, 4);
    const value = load<f32>(selected, 8);
    for (let entry = <usize>load<u32>(selected); entry < end; entry += entryBytes) {
      const sum = out + (machineAt(entry, entryBytes) << 2);
      store<f32>(sum, load<f32>(sum) + value * <f32>load<i8>(entry));
    }
  }
}

/** A sparse row's weight for one machine, by binary search. */
function sparseWeight(start: usize, end: usize, machine: usize): f32 {
  const entryBytes = sparseEntryBytes;
  let entry = start;
  for (let count = (end - start) / entryBytes; count > 1; ) {
    const half = count >> 1;
    const middle = entry + half * entryBytes;
    entry = select<usize>(middle, entry, machineAt(middle, entryBytes) <= machine);
    count -= half;
  }
  return machineAt(entry, entryBytes) == machine ? <f32>load<i8>(entry) : 0;
}

/** One machine's unscaled sum over the selected rows. */
export function oneMargin(machine: usize): f32 {
  let sum: f32 = 0;
  for (let selected = denseStart; selected < denseEnd; selected += SELECTED_BYTES) {
    sum += load<f32>(selected, 8) * <f32>load<i8>(<usize>load<u32>(selected) + machine);
  }
  for (let selected = sparseStart; selected < sparseEnd; selected += SELECTED_BYTES) {
    sum += load<f32>(selected, 8) * sparseWeight(<usize>load<u32>(selected), <usize>load<u32>(selected, 4), machine);
  }
  return sum;
}
