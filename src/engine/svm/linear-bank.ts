import { IntList, sharedArray } from '../number-lists.js';
import type { RoundedTile } from './rounded-tile.js';

/**
 * Linear SVMs stored by feature, exactly as the SIMD code reads them. A machine's margin is
 * `scale · Σ weight · value + bias`.
 *
 * A feature with any weight has a row. A row of one byte for each machine is dense. A shorter one is sparse:
 * its entries, in order of machine, are a weight and then the machine's number, little-endian.
 */
export interface LinearBank {
  readonly scales: Float32Array;
  readonly biases: Float32Array;
  /** For every 32 features, a bit for each that has a row, then the number of rows before them. */
  readonly presence: Int32Array;
  /** Row r has the bytes from `rowStart[r]` up to `rowStart[r + 1]` of `weights`. */
  readonly rowStart: Int32Array;
  readonly weights: Uint8Array;
}

/** SIMD adds a dense row faster than a few sparse entries, so a row turns dense before that saves space. */
const DENSE_SHARE = 0.5;

export function sparseEntryBytes(machineCount: number): number {
  if (machineCount <= 2 ** 8) return 2;
  return machineCount <= 2 ** 16 ? 3 : 4;
}

export function packBank(tiles: readonly RoundedTile[], featureCount: number): LinearBank {
  const machineCount = tiles.reduce((count, tile) => count + tile.machineIds.length, 0);
  const scales = new Float32Array(machineCount);
  const biases = new Float32Array(machineCount);
  for (const tile of tiles) {
    tile.machineIds.forEach((id, lane) => {
      scales[id] = tile.scales[lane];
      biases[id] = tile.biases[lane];
    });
  }
  const { entries, end } = entriesByFeature(tiles, featureCount);
  const entryBytes = sparseEntryBytes(machineCount);
  const presence = sharedArray<Int32Array>(Int32Array, 2 * Math.ceil(featureCount / 32));
  const rowStart = new IntList(0);
  const entryStart = new IntList(0);
  let byteCount = 0;
  for (let feature = 0; feature < featureCount; feature++) {
    const pair = 2 * (feature >> 5);
    if (feature % 32 === 0) presence[pair + 1] = rowStart.length - 1;
    const sparseBytes = (end[feature] - entryStart.items[entryStart.length - 1]) * entryBytes;
    if (sparseBytes === 0) continue;
    presence[pair] |= 1 << (feature % 32);
    byteCount += sparseBytes < DENSE_SHARE * machineCount ? sparseBytes : machineCount;
    rowStart.push(byteCount);
    entryStart.push(end[feature]);
  }
  const weights = writeRows(entries, entryStart.view(), rowStart.view(), machineCount);
  return { scales, biases, presence, rowStart: rowStart.view().slice(), weights };
}

/** All tiles' entries, sorted by feature. Those of feature f end at `end[f]`. */
function entriesByFeature(
  tiles: readonly RoundedTile[],
  featureCount: number,
): { entries: Int32Array; end: Int32Array } {
  const next = new Int32Array(featureCount + 1);
  for (const { features, start } of tiles) {
    for (let at = 0; at < features.length; at++) next[features[at] + 1] += start[at + 1] - start[at];
  }
  for (let feature = 0; feature < featureCount; feature++) next[feature + 1] += next[feature];
  const entries = new Int32Array(next[featureCount]);
  for (const tile of tiles) {
    for (let at = 0; at < tile.features.length; at++) {
      for (let entry = tile.start[at]; entry < tile.start[at + 1]; entry++) {
        entries[next[tile.features[at]]++] = tile.entries[entry];
      }
    }
  }
  return { entries, end: next };
}

function writeRows(
  entries: Int32Array,
  entryStart: Int32Array,
  rowStart: Int32Array,
  machineCount: number,
): Uint8Array {
  const weights = sharedArray<Uint8Array>(Uint8Array, rowStart[rowStart.length - 1]);
  const entryBytes = sparseEntryBytes(machineCount);
  for (let row = 0; row + 1 < rowStart.length; row++) {
    const first = entryStart[row];
    const end = entryStart[row + 1];
    let byte = rowStart[row];
    if (rowStart[row + 1] - byte === machineCount) {
      for (let at = first; at < end; at++) weights[byte + (entries[at] >> 8)] = entries[at];
      continue;
    }
    if (!isAscending(entries, first, end)) entries.subarray(first, end).sort();
    for (let at = first; at < end; at++) {
      for (let shift = 0; shift < 8 * entryBytes; shift += 8) weights[byte++] = entries[at] >> shift;
    }
  }
  return weights;
}

function isAscending(entries: Int32Array, first: number, end: number): boolean {
  for (let at = first + 1; at < end; at++) if (entries[at] < entries[at - 1]) return false;
  return true;
}
