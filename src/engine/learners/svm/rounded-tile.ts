import type { LocalMatrix } from './local-matrix.js';

/** Linear machines side by side, one to a lane. */
export interface TileWeights {
  readonly machineIds: readonly number[];
  readonly laneCount: number;
  /** The address of local features × lanes. */
  readonly weights: number;
  readonly biases: Float32Array;
}

/** A tile's weights as 8-bit multiples of each machine's scale, without the smallest. */
export interface RoundedTile {
  /** By lane. */
  readonly machineIds: readonly number[];
  readonly scales: Float32Array;
  readonly biases: Float32Array;
  /** The features that kept a weight; the nth has the entries from `start[n]` up to `start[n + 1]`. */
  readonly features: Int32Array;
  readonly start: Int32Array;
  /** A machine's id times 256, plus its weight as an unsigned byte. */
  readonly entries: Int32Array;
}

const LARGEST_LEVEL = 127;
const FIELD_BYTES = 4;

/** Drops the weights under `pruning` times their machine's largest. */
export function roundTile(
  { wasm, features, featureCount }: LocalMatrix,
  { machineIds, laneCount, weights, biases }: TileWeights,
  pruning: number,
): RoundedTile {
  return wasm.borrow(() => {
    const blockBytes = laneCount * FIELD_BYTES;
    const lanes = wasm.allocateZeroed(3 * blockBytes);
    const [kept, start, entries] = [featureCount, featureCount + 1, featureCount * machineIds.length].map(
      (count) => wasm.allocate(count * FIELD_BYTES),
    );
    wasm.simd.findLargest(weights, featureCount, blockBytes, lanes);
    const [floors, scales] = [lanes, lanes + blockBytes].map((address) => wasm.floats(address, laneCount));
    floors.forEach((largest, lane) => {
      scales[lane] = largest / LARGEST_LEVEL;
      floors[lane] = largest * Math.max(pruning, 0.5 / LARGEST_LEVEL);
    });
    wasm.ints(lanes + 2 * blockBytes, laneCount).set(machineIds);
    const keptCount = wasm.simd.roundWeights(
      weights,
      features,
      featureCount,
      blockBytes,
      lanes,
      kept,
      start,
      entries,
    );
    const starts = wasm.ints(start, keptCount + 1).slice();
    return {
      machineIds,
      scales: scales.slice(),
      biases,
      features: wasm.ints(kept, keptCount).slice(),
      start: starts,
      entries: wasm.ints(entries, starts[keptCount]).slice(),
    };
  });
}
