// Rounds a tile's weights to 8 bits. `learners/svm/rounded-tile.ts` describes the result.

const VECTOR_BYTES: usize = 16;

/** Sets each lane of `largest`, which starts at zero, to the size of that lane's largest weight. */
export function findLargest(weights: usize, featureCount: usize, blockBytes: usize, largest: usize): void {
  const end = weights + featureCount * blockBytes;
  for (let block = weights; block < end; block += blockBytes) {
    for (let offset: usize = 0; offset < blockBytes; offset += VECTOR_BYTES) {
      const size = f32x4.abs(v128.load(block + offset));
      v128.store(largest + offset, f32x4.pmax(v128.load(largest + offset), size));
    }
  }
}

/**
 * Keeps the weights above their lane's floor, and returns how many features kept one. `lanes` has three blocks: the
 * floors, the scales and the machines' ids.
 */
export function roundWeights(
  weights: usize,
  features: usize,
  featureCount: usize,
  blockBytes: usize,
  lanes: usize,
  keptFeatures: usize,
  start: usize,
  entries: usize,
): usize {
  const scales = lanes + blockBytes;
  const ids = scales + blockBytes;
  let keptCount: usize = 0;
  let entryCount: usize = 0;
  store<u32>(start, 0);
  for (let local: usize = 0; local < featureCount; local++) {
    const block = weights + local * blockBytes;
    let kept: u32 = 0;
    for (let offset: usize = 0; offset < blockBytes; offset += VECTOR_BYTES) {
      const isKept = f32x4.gt(f32x4.abs(v128.load(block + offset)), v128.load(lanes + offset));
      kept |= <u32>i32x4.bitmask(isKept) << <u32>(offset >> 2);
    }
    if (kept == 0) continue;
    for (; kept != 0; kept &= kept - 1, entryCount++) {
      const lane = <usize>ctz<u32>(kept) << 2;
      const level = <i32>nearest<f32>(load<f32>(block + lane) / load<f32>(scales + lane));
      store<i32>(entries + (entryCount << 2), (load<i32>(ids + lane) << 8) | (level & 0xff));
    }
    store<u32>(keptFeatures + (keptCount << 2), load<u32>(features + (local << 2)));
    store<u32>(start + (++keptCount << 2), <u32>entryCount);
  }
  return keptCount;
}
