// Packs rounded tiles into a bank, and indexes a bank for reading. `learners/svm/linear-bank.ts` describes the bank.

/** A feature's note: first its number of entries, later where its row starts and where its next entry goes. */
const NOTE_BYTES: usize = 8;
/** In place of where the next entry goes. A dense row has a byte for each machine. */
const DENSE: usize = 0;

let notes: usize;
let featureBits: usize;
let blockCount: usize;
let machineCount: usize;
let entryBytes: usize;
let offsetBytes: usize;
let denseFrom: usize;

/** `bits` holds a zeroed word for each block. A row whose entries would take `denseBytes` or more is dense. */
export function startBank(
  noteSpace: usize,
  bits: usize,
  blocks: usize,
  machines: usize,
  entryWidth: usize,
  offsetWidth: usize,
  denseBytes: usize,
): void {
  notes = noteSpace;
  featureBits = bits;
  blockCount = blocks;
  machineCount = machines;
  entryBytes = entryWidth;
  offsetBytes = offsetWidth;
  denseFrom = denseBytes;
}

export function countEntries(features: usize, start: usize, featureCount: usize): void {
  for (let at: usize = 0; at < featureCount << 2; at += 4) {
    const feature = load<u32>(features + at);
    const word = featureBits + (<usize>(feature >> 5) << 2);
    const bit = <u32>1 << (feature & 31);
    const note = notes + <usize>feature * NOTE_BYTES;
    // A note counts only once its bit is set, which saves clearing the notes of all features for each bank.
    const before = select<u32>(load<u32>(note), 0, load<u32>(word) & bit);
    store<u32>(note, before + load<u32>(start + at, 4) - load<u32>(start + at));
    store<u32>(word, load<u32>(word) | bit);
  }
}

@inline
function noteOf(block: usize, bits: u32): usize {
  return notes + ((block << 5) + <usize>ctz<u32>(bits)) * NOTE_BYTES;
}

@inline
function rowBytes(note: usize): usize {
  const sparseBytes = load<usize>(note) * entryBytes;
  return sparseBytes < denseFrom ? sparseBytes : machineCount;
}

/** The size of all blocks. It is a float so that a bank past 4 GiB is not taken for a small one. */
export function measureBlocks(): f64 {
  let size: f64 = 0;
  for (let block: usize = 0; block < blockCount; block++) {
    let bits = load<u32>(featureBits + (block << 2));
    if (bits != 0) size += <f64>offsetBytes;
    for (; bits != 0; bits &= bits - 1) size += <f64>(rowBytes(noteOf(block, bits)) + offsetBytes);
  }
  return size;
}

@inline
function storeNumber(address: usize, value: u32, width: usize): void {
  store<u16>(address, <u16>value);
  if (width == 3) store<u8>(address, <u8>(value >> 16), 2);
  if (width == 4) store<u16>(address, <u16>(value >> 16), 2);
}

@inline
function loadNumber(address: usize, width: usize): u32 {
  return load<u32>(address) & (u32.MAX_VALUE >> ((4 - <u32>width) << 3));
}

/** Writes each block's offsets to the zeroed `blocks`, marks it in the zeroed `usedBlocks`, and lists its bits in `usedBits`. */
export function layOutBlocks(blocks: usize, usedBlocks: usize, usedBits: usize): usize {
  let usedCount: usize = 0;
  for (let block: usize = 0; block < blockCount; block++) {
    let bits = load<u32>(featureBits + (block << 2));
    if (bits == 0) continue;
    const word = usedBlocks + ((block >> 5) << 2);
    store<u32>(word, load<u32>(word) | (<u32>1 << <u32>(block & 31)));
    store<u32>(usedBits + (usedCount++ << 2), bits);
    let header = blocks;
    let offset = <usize>(popcnt<u32>(bits) + 1) * offsetBytes;
    storeNumber(header, <u32>offset, offsetBytes);
    for (; bits != 0; bits &= bits - 1) {
      const note = noteOf(block, bits);
      const bytes = rowBytes(note);
      store<usize>(note, blocks + offset);
      store<usize>(note, bytes == machineCount ? DENSE : blocks + offset, 4);
      offset += bytes;
      storeNumber((header += offsetBytes), <u32>offset, offsetBytes);
    }
    blocks += offset;
  }
  return usedCount;
}

export function writeEntries(features: usize, start: usize, featureCount: usize, entries: usize): void {
  const width = entryBytes;
  for (let at: usize = 0; at < featureCount << 2; at += 4) {
    const note = notes + load<usize>(features + at) * NOTE_BYTES;
    const row = load<usize>(note);
    let next = load<usize>(note, 4);
    const end = entries + (load<usize>(start + at, 4) << 2);
    for (let source = entries + (load<usize>(start + at) << 2); source < end; source += 4) {
      const entry = load<u32>(source);
      if (next == DENSE) {
        store<u8>(row + <usize>(entry >> 8), <u8>entry);
        continue;
      }
      // An insertion sort, since tiles come nearly in the order of their machines.
      let place = next;
      for (; place > row && loadNumber(place - width, width) > entry; place -= width)
        storeNumber(place, loadNumber(place - width, width), width);
      storeNumber(place, entry, width);
      next += width;
    }
    store<usize>(note, next, 4);
  }
}

/** Writes two words to `presence` for every block, used or not: its features' bits, and where it starts in `blocks`. */
export function indexBlocks(
  usedBlocks: usize,
  allCount: usize,
  usedBits: usize,
  blocks: usize,
  offsetWidth: usize,
  presence: usize,
): void {
  let start: usize = 0;
  for (let block: usize = 0; block < allCount; block++, presence += 8) {
    const isUsed = (load<u32>(usedBlocks + ((block >> 5) << 2)) >> <u32>(block & 31)) & 1;
    const bits = isUsed ? load<u32>(usedBits) : 0;
    store<u32>(presence, bits);
    store<usize>(presence, start, 4);
    if (!isUsed) continue;
    usedBits += 4;
    start += <usize>loadNumber(blocks + start + <usize>popcnt<u32>(bits) * offsetWidth, offsetWidth);
  }
}
