// One pass of dual coordinate descent over many linear SVMs at once, one SVM to a SIMD lane.
// `learners/svm/linear-solver.ts` states the problem and names the symbols.
//
// Four lanes make a vector. Whatever is kept by lane (a feature's weights, a row's duals) lies in one block of
// `vectors` × 16 bytes, so reading a document once serves every SVM of the tile.
import { ENTRY_BYTES, expanded, ROW_BYTES, rows, wordStarts } from './local-matrix';

const VECTOR_BYTES: usize = 16;
const MAX_VECTORS: usize = 6;
const BLOCK_BYTES: i32 = <i32>(MAX_VECTORS * VECTOR_BYTES);

let vectors: usize;
let weights: usize;
let duals: usize;
let signs: usize;
let costs: usize;
let biases: usize;
let gaps: usize;
let objectives: usize;
let squaredLoss: bool;
/** The least that a slack or a dual can be: 0, or −∞ for least squares. */
let floor: f32;
/** In the gap, a row whose cost is higher counts as if it had this one. */
let dearestCost: f32;
let biasFeature: f32;

const margins: usize = memory.data(BLOCK_BYTES, 16);
const steps: usize = memory.data(BLOCK_BYTES, 16);
let expandedEnd: usize;
let rowIsIdle: bool;

/** Signs and costs have a block for each class. `totals` has three blocks: biases, gaps and objectives. */
export function useTile(
  vectorCount: usize,
  weightBlocks: usize,
  dualBlocks: usize,
  signBlocks: usize,
  costBlocks: usize,
  totals: usize,
  squared: bool,
  twoSided: bool,
  dearest: f32,
  bias: f32,
): void {
  vectors = vectorCount;
  weights = weightBlocks;
  duals = dualBlocks;
  signs = signBlocks;
  costs = costBlocks;
  biases = totals;
  gaps = totals + vectorCount * VECTOR_BYTES;
  objectives = gaps + vectorCount * VECTOR_BYTES;
  squaredLoss = squared;
  floor = twoSided ? -Infinity : 0;
  dearestCost = dearest;
  biasFeature = bias;
}

@inline
function multiplyAdd(sum: v128, factor: v128, other: v128): v128 {
  return f32x4.add(sum, f32x4.mul(factor, other));
}

/** Copies two entries, with their values scaled. */
@inline
function copyScaled(from: usize, to: usize, offset: usize, scale: v128): void {
  const valueLanes = i32x4(0, -1, 0, -1);
  const entries = v128.load(from + offset);
  v128.store(to + offset, v128.bitselect(f32x4.mul(v128.and(entries, valueLanes), scale), entries, valueLanes));
}

/**
 * Writes the row out flat in `expanded`, so that one loop without branches can fetch all its weights. Entries go in runs
 * of eight, and what runs past a word's end is overwritten by the next word.
 */
function expandRow(record: usize): void {
  let out = expanded;
  let entry = load<usize>(record);
  let use = load<usize>(record, 4);
  let end = use;
  const lastUse = load<usize>(record, 8);
  let scale = f32x4.splat(1);
  while (true) {
    const outEnd = out + (end - entry);
    do {
      copyScaled(entry, out, 0, scale);
      copyScaled(entry, out, 16, scale);
      copyScaled(entry, out, 32, scale);
      copyScaled(entry, out, 48, scale);
      entry += 64;
      out += 64;
    } while (entry < end);
    out = outEnd;
    if (use == lastUse) break;
    const word = wordStarts + (load<usize>(use) << 2);
    entry = load<usize>(word);
    end = load<usize>(word, 4);
    scale = v128.load32_splat(use, 4);
    use += ENTRY_BYTES;
  }
  expandedEnd = out;
}

/** Sets `margins` to w·x. `width` is a constant at each call, so the compiler drops the unused sums and keeps the rest in registers. */
@inline
function computeMargins(width: usize): void {
  let sum0 = f32x4.splat(0);
  let sum1 = sum0, sum2 = sum0, sum3 = sum0, sum4 = sum0, sum5 = sum0;
  const base = weights;
  const end = expandedEnd;
  for (let entry = expanded; entry < end; entry += ENTRY_BYTES) {
    const block = base + load<usize>(entry) * width * VECTOR_BYTES;
    const value = v128.load32_splat(entry, 4);
    sum0 = multiplyAdd(sum0, value, v128.load(block));
    if (width > 1) sum1 = multiplyAdd(sum1, value, v128.load(block, 16));
    if (width > 2) sum2 = multiplyAdd(sum2, value, v128.load(block, 32));
    if (width > 3) sum3 = multiplyAdd(sum3, value, v128.load(block, 48));
    if (width > 4) sum4 = multiplyAdd(sum4, value, v128.load(block, 64));
    if (width > 5) sum5 = multiplyAdd(sum5, value, v128.load(block, 80));
  }
  v128.store(margins, sum0);
  v128.store(margins, sum1, 16);
  v128.store(margins, sum2, 32);
  v128.store(margins, sum3, 48);
  v128.store(margins, sum4, 64);
  v128.store(margins, sum5, 80);
}

/** w += step · x, for the vector of lanes at `offset`. */
function addRow(offset: usize): void {
  const step = v128.load(steps + offset);
  const end = expandedEnd;
  const base = weights + offset;
  const blockBytes = vectors * VECTOR_BYTES;
  for (let entry = expanded; entry < end; entry += ENTRY_BYTES) {
    const block = base + load<usize>(entry) * blockBytes;
    v128.store(block, multiplyAdd(v128.load(block), step, v128.load32_splat(entry, 4)));
  }
}

/**
 * Moves four of the row's duals to their optimum, adds to the lanes' totals, and returns whether the weights
 * must follow. A lane whose sign is zero sits this row out.
 */
@inline
function stepDuals(row: usize, record: usize, offset: usize, smallestGradient: f32, idleGradient: f32): bool {
  const zero = f32x4.splat(0);
  const half = f32x4.splat(0.5);
  const blockBytes = vectors * VECTOR_BYTES;
  const classBlock = <usize>load<u32>(record, 16) * blockBytes + offset;
  const sign = v128.load(signs + classBlock);
  const cost = v128.load(costs + classBlock);
  const takesPart = f32x4.ne(sign, zero);
  const dualAddress = duals + row * blockBytes + offset;
  const dual = v128.load(dualAddress);
  const bias = v128.load(biases + offset);

  const excess = f32x4.sub(f32x4.mul(sign, f32x4.add(v128.load(margins + offset), bias)), f32x4.splat(1));
  const slack = f32x4.pmax(f32x4.splat(floor), f32x4.neg(excess));
  const diagonal = squaredLoss ? f32x4.div(half, cost) : zero;
  const gradient = multiplyAdd(excess, diagonal, dual);
  const curvature = f32x4.add(f32x4.splat(load<f32>(record, 12) + biasFeature), diagonal);

  const loss = f32x4.mul(cost, squaredLoss ? f32x4.mul(slack, slack) : slack);
  const gap = multiplyAdd(loss, dual, multiplyAdd(excess, f32x4.mul(half, diagonal), dual));
  const gapShare = f32x4.pmin(f32x4.splat(1), f32x4.div(f32x4.splat(dearestCost), cost));
  v128.store(gaps + offset, multiplyAdd(v128.load(gaps + offset), gapShare, v128.and(gap, takesPart)));

  const isNearMargin = v128.or(f32x4.ne(dual, zero), f32x4.lt(gradient, f32x4.splat(idleGradient)));
  if (v128.any_true(v128.and(isNearMargin, takesPart))) rowIsIdle = false;

  let optimum = f32x4.pmax(f32x4.splat(floor), f32x4.sub(dual, f32x4.div(gradient, curvature)));
  if (!squaredLoss) optimum = f32x4.pmin(optimum, cost);
  const change = v128.and(f32x4.sub(optimum, dual), takesPart);
  const correctedGradient = f32x4.mul(f32x4.abs(change), curvature);
  if (!v128.any_true(f32x4.gt(correctedGradient, f32x4.splat(smallestGradient)))) return false;

  const fall = f32x4.mul(change, multiplyAdd(gradient, f32x4.mul(half, change), curvature));
  const step = f32x4.mul(change, sign);
  v128.store(objectives + offset, f32x4.sub(v128.load(objectives + offset), fall));
  v128.store(dualAddress, f32x4.add(dual, change));
  v128.store(biases + offset, multiplyAdd(bias, step, f32x4.splat(biasFeature)));
  v128.store(steps + offset, step);
  return true;
}

function computeTileMargins(): void {
  if (vectors == 1) computeMargins(1);
  else if (vectors == 2) computeMargins(2);
  else if (vectors == 3) computeMargins(3);
  else if (vectors == 4) computeMargins(4);
  else if (vectors == 5) computeMargins(5);
  else computeMargins(6);
}

/**
 * Visits the `count` rows listed at `order`. Steps that correct less than `smallestGradient` are skipped. Rows
 * that lie `idleGradient` beyond the margin in every lane move to the back; returns how many are left in front.
 */
export function descend(order: usize, count: usize, smallestGradient: f32, idleGradient: f32): usize {
  let busyCount: usize = 0;
  for (let position: usize = 0; position < count; position++) {
    const row = <usize>load<u32>(order + (position << 2));
    const record = rows + row * ROW_BYTES;
    expandRow(record);
    computeTileMargins();
    rowIsIdle = true;
    for (let offset: usize = 0; offset < vectors * VECTOR_BYTES; offset += VECTOR_BYTES) {
      if (stepDuals(row, record, offset, smallestGradient, idleGradient)) addRow(offset);
    }
    if (rowIsIdle) continue;
    store<u32>(order + (position << 2), load<u32>(order + (busyCount << 2)));
    store<u32>(order + (busyCount << 2), <u32>row);
    busyCount++;
  }
  return busyCount;
}

/** Puts the `count` rows listed at `order` in a random order, drawn by a linear congruential generator. */
export function shuffleRows(order: usize, count: usize, seed: u32): void {
  let state = <u64>seed;
  for (let left = count; left > 1; left--) {
    state = state * 6364136223846793005 + 1442695040888963407;
    const last = order + ((left - 1) << 2);
    const other = order + (<usize>(((state >> 32) * <u64>left) >> 32) << 2);
    const moved = load<u32>(last);
    store<u32>(last, load<u32>(other));
    store<u32>(other, moved);
  }
}
