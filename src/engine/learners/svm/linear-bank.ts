import { sharedArray } from '../../base/number-lists.js';
import type { RoundedTile } from './rounded-tile.js';
import { withWasm } from '../../wasm/wasm.js';

/**
 * Linear machines stored by feature, exactly as the SIMD code reads them. A machine's margin is
 * `scale · Σ weight · value + bias`.
 *
 * A feature with any weight has a row. A row of one byte for each machine is dense. A shorter one is sparse:
 * its entries, in order of machine, are a weight and then the machine's number. All numbers are little-endian.
 */
export interface LinearBank {
  readonly kind: 'LINEAR';
  readonly scales: Float32Array;
  readonly biases: Float32Array;
  /** Every 32 features are a block. This has a bit for each block that has any row. */
  readonly usedBlocks: Int32Array;
  /** For each used block, a bit for each of its features that has a row. */
  readonly featureBits: Int32Array;
  /** The used blocks. One of n rows has n + 1 offsets from its own start, then the rows, which lie between those offsets. */
  readonly blocks: Uint8Array;
}

export const NO_MACHINES: LinearBank = {
  kind: 'LINEAR',
  scales: new Float32Array(0),
  biases: new Float32Array(0),
  usedBlocks: new Int32Array(0),
  featureBits: new Int32Array(0),
  blocks: new Uint8Array(0),
};

const FEATURES_PER_BLOCK = 32;
export const BLOCKS_PER_WORD = 32;
const WORD_BYTES = 4;
/** SIMD adds a dense row faster than a few sparse entries, so a row turns dense before that saves space. */
const DENSE_SHARE = 0.5;

export function sparseEntryBytes(machineCount: number): number {
  if (machineCount <= 2 ** 8) return 2;
  return machineCount <= 2 ** 16 ? 3 : 4;
}

export function offsetBytes(machineCount: number): number {
  return (FEATURES_PER_BLOCK + 1) * (machineCount + 2) < 2 ** 16 ? 2 : 4;
}

/** A machine that no tile holds gets a scale of zero. */
export function packBank(tiles: readonly RoundedTile[], featureCount: number): LinearBank {
  const machineCount = tiles.reduce(
    (count, tile) => Math.max(count, ...tile.machineIds.map((id) => id + 1)),
    0,
  );
  const scales = new Float32Array(machineCount);
  const biases = new Float32Array(machineCount);
  for (const tile of tiles) {
    tile.machineIds.forEach((id, lane) => {
      scales[id] = tile.scales[lane];
      biases[id] = tile.biases[lane];
    });
  }
  return { kind: 'LINEAR', scales, biases, ...packWeights(tiles, featureCount, machineCount) };
}

function packWeights(tiles: readonly RoundedTile[], featureCount: number, machineCount: number) {
  return withWasm((wasm) => {
    const { simd } = wasm;
    const blockCount = Math.ceil(featureCount / FEATURES_PER_BLOCK);
    const wordCount = Math.ceil(blockCount / BLOCKS_PER_WORD);
    simd.startBank(
      wasm.allocate(2 * featureCount * WORD_BYTES),
      wasm.allocateZeroed(blockCount * WORD_BYTES),
      blockCount,
      machineCount,
      sparseEntryBytes(machineCount),
      offsetBytes(machineCount),
      Math.ceil(DENSE_SHARE * machineCount),
    );
    for (const { features, start } of tiles)
      wasm.borrow(() => simd.countEntries(wasm.copyIn(features), wasm.copyIn(start), features.length));
    const size = simd.measureBlocks();
    const [rows, used] = [size, wordCount * WORD_BYTES].map((bytes) => wasm.allocateZeroed(bytes));
    const bits = wasm.allocate(blockCount * WORD_BYTES);
    const usedCount = simd.layOutBlocks(rows, used, bits);
    for (const { features, start, entries } of tiles)
      wasm.borrow(() =>
        simd.writeEntries(wasm.copyIn(features), wasm.copyIn(start), features.length, wasm.copyIn(entries)),
      );
    const blocks = sharedArray<Uint8Array>(Uint8Array, size);
    blocks.set(wasm.bytes(rows, size));
    return {
      usedBlocks: wasm.ints(used, wordCount).slice(),
      featureBits: wasm.ints(bits, usedCount).slice(),
      blocks,
    };
  });
}
