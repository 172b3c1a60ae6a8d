// The rows of one problem, as `learners/svm/local-matrix.ts` lays them out.

/** An entry is an index (u32) and a value (f32). */
export const ENTRY_BYTES: usize = 8;
/** A row's record: where its direct entries start, where its word uses start and end, ‖x‖² and its class. */
export const ROW_BYTES: usize = 20;

export let rows: usize;
export let wordStarts: usize;
export let expanded: usize;

/** `scratch` must hold eight entries more than the longest row. */
export function useMatrix(rowRecords: usize, wordEntryStarts: usize, scratch: usize): void {
  rows = rowRecords;
  wordStarts = wordEntryStarts;
  expanded = scratch;
}

/**
 * Numbers the indices of some entries from zero, as they are met. `numbers` holds each index's new number plus one, or
 * zero. `originals` is a count, followed by that many old indices.
 */
export function renumberEntries(entry: usize, end: usize, numbers: usize, originals: usize): void {
  let count = load<u32>(originals);
  for (; entry < end; entry += ENTRY_BYTES) {
    const index = load<u32>(entry);
    let number = load<u32>(numbers + (<usize>index << 2));
    if (number == 0) {
      number = ++count;
      store<u32>(originals + (<usize>count << 2), index);
      store<u32>(numbers + (<usize>index << 2), number);
    }
    store<u32>(entry, number - 1);
  }
  store<u32>(originals, count);
}

export function renumberRows(
  records: usize,
  count: usize,
  featureNumbers: usize,
  features: usize,
  wordNumbers: usize,
  words: usize,
): void {
  for (let record = records; record < records + count * ROW_BYTES; record += ROW_BYTES) {
    renumberEntries(load<usize>(record), load<usize>(record, 4), featureNumbers, features);
    renumberEntries(load<usize>(record, 4), load<usize>(record, 8), wordNumbers, words);
  }
}

@inline
function addEntries(entry: usize, end: usize, factor: f32, lane: usize, blockBytes: usize): f32 {
  let total: f32 = 0;
  for (; entry < end; entry += ENTRY_BYTES) {
    const sum = lane + load<usize>(entry) * blockBytes;
    const value = factor * load<f32>(entry, 4);
    store<f32>(sum, load<f32>(sum) + value);
    total += value;
  }
  return total;
}

/** Adds each of the `count` rows listed at `order` to its class's lane of `sums`, and its values to that lane of `totals`. */
export function sumByClass(
  order: usize,
  count: usize,
  firstClass: usize,
  blockBytes: usize,
  sums: usize,
  totals: usize,
): void {
  for (let at: usize = 0; at < count << 2; at += 4) {
    const record = rows + load<usize>(order + at) * ROW_BYTES;
    const offset = (load<usize>(record, 16) - firstClass) << 2;
    let total = addEntries(load<usize>(record), load<usize>(record, 4), 1, sums + offset, blockBytes);
    for (let use = load<usize>(record, 4); use < load<usize>(record, 8); use += ENTRY_BYTES) {
      const word = wordStarts + (load<usize>(use) << 2);
      total += addEntries(load<usize>(word), load<usize>(word, 4), load<f32>(use, 4), sums + offset, blockBytes);
    }
    store<f32>(totals + offset, load<f32>(totals + offset) + total);
  }
}

/** Sets each of `count` numbers at `out` to log(1 + sum / smoothing). `count` is a multiple of four. */
export function smoothedLogs(sums: usize, count: usize, smoothing: f32, out: usize): void {
  const zero = f32x4.splat(0);
  for (let at: usize = 0; at < count << 2; at += 16) {
    v128.store(out + at, zero);
    for (let lanes = i32x4.bitmask(f32x4.gt(v128.load(sums + at), zero)); lanes != 0; lanes &= lanes - 1) {
      const place = at + (<usize>ctz<i32>(lanes) << 2);
      store<f32>(out + place, Mathf.log(1 + load<f32>(sums + place) / smoothing));
    }
  }
}
