// The two passes over the active rows that each step of SMO makes. `learners/svm/smo.ts` states the problem and names the arrays.
// Each array has a 32-bit field for each row, and is read four rows at a time.

const VECTOR_BYTES: usize = 16;
const SMALLEST_CURVATURE: f32 = 1e-12;

let columnOffsets: usize;
let gradients: usize;
let riseBars: usize;
let fallBars: usize;
let diagonal: usize;
/** The riser's column, in the order of the rows. */
let riserValues: usize;
/** Receives the highest and the lowest gradient. */
let extremes: usize;

/** `arrays` holds the seven arrays above, one after another. */
export function useSmoRows(arrays: usize, arrayBytes: usize): void {
  columnOffsets = arrays;
  gradients = arrays + arrayBytes;
  riseBars = arrays + 2 * arrayBytes;
  fallBars = arrays + 3 * arrayBytes;
  diagonal = arrays + 4 * arrayBytes;
  riserValues = arrays + 5 * arrayBytes;
  extremes = arrays + 6 * arrayBytes;
}

@inline
function gather(column: usize, at: usize): v128 {
  const offsets = columnOffsets + at;
  let values = v128.load32_zero(column + <usize>load<u32>(offsets));
  values = v128.load32_lane(column + <usize>load<u32>(offsets, 4), values, 1);
  values = v128.load32_lane(column + <usize>load<u32>(offsets, 8), values, 2);
  return v128.load32_lane(column + <usize>load<u32>(offsets, 12), values, 3);
}

/** The largest of the four lanes, in all of them. */
@inline
function largest(values: v128): v128 {
  const ofHalves = f32x4.pmax(values, v128.shuffle<f32>(values, values, 2, 3, 0, 1));
  return f32x4.pmax(ofHalves, v128.shuffle<f32>(ofHalves, ofHalves, 1, 0, 3, 2));
}

const laneScratch: usize = memory.data(16, 16);

/** The row of the best lane, given where each lane found its best. */
@inline
function bestRow(best: v128, places: v128): i32 {
  const lane = ctz(i32x4.bitmask(f32x4.eq(best, largest(best))));
  v128.store(laneScratch, places);
  return (load<i32>(laneScratch + (<usize>lane << 2)) >> 2) + lane;
}

/** The row whose step with the riser gains most: the square of their gradients' difference over the curvature. */
export function chooseFaller(rowCount: usize, riserColumn: usize, highest: f32, riserSquare: f32): i32 {
  let best = f32x4.splat(0);
  let places = i32x4.splat(0);
  for (let at: usize = 0; at < rowCount << 2; at += VECTOR_BYTES) {
    const values = gather(riserColumn, at);
    v128.store(riserValues + at, values);
    const gradient = f32x4.add(v128.load(gradients + at), v128.load(fallBars + at));
    const difference = f32x4.pmax(f32x4.splat(0), f32x4.sub(f32x4.splat(highest), gradient));
    const squares = f32x4.add(f32x4.splat(riserSquare), v128.load(diagonal + at));
    const curvature = f32x4.pmax(f32x4.splat(SMALLEST_CURVATURE), f32x4.sub(squares, f32x4.add(values, values)));
    const gain = f32x4.div(f32x4.mul(difference, difference), curvature);
    places = v128.bitselect(i32x4.splat(<i32>at), places, f32x4.gt(gain, best));
    best = f32x4.pmax(best, gain);
  }
  return bestRow(best, places);
}

/** Follows a step with the last riser, and finds the extreme gradients in the same pass. Returns the next riser. */
export function moveGradients(rowCount: usize, fallerColumn: usize, change: f32): i32 {
  let highest = f32x4.splat(-Infinity);
  let lowest = f32x4.splat(Infinity);
  let places = i32x4.splat(0);
  for (let at: usize = 0; at < rowCount << 2; at += VECTOR_BYTES) {
    let gradient = v128.load(gradients + at);
    if (change != 0) {
      const direction = f32x4.sub(v128.load(riserValues + at), gather(fallerColumn, at));
      gradient = f32x4.sub(gradient, f32x4.mul(f32x4.splat(change), direction));
      v128.store(gradients + at, gradient);
    }
    const rising = f32x4.add(gradient, v128.load(riseBars + at));
    places = v128.bitselect(i32x4.splat(<i32>at), places, f32x4.gt(rising, highest));
    highest = f32x4.pmax(highest, rising);
    lowest = f32x4.pmin(lowest, f32x4.add(gradient, v128.load(fallBars + at)));
  }
  v128.store32_lane(extremes, largest(highest), 0);
  v128.store32_lane(extremes, f32x4.neg(largest(f32x4.neg(lowest))), 0, 4);
  return bestRow(highest, places);
}
