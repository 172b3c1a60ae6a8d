// Pairwise coupling, the second method of Wu, Lin and Weng (2004).
//
// Given rᵢⱼ = P(i | i or j), find the probabilities p that minimise Σ (rⱼᵢ pᵢ − rᵢⱼ pⱼ)² = pᵀQp, where
// Qᵢᵢ = Σⱼ rⱼᵢ² and Qᵢⱼ = −rᵢⱼ rⱼᵢ. At the optimum every (Qp)ᵢ equals pᵀQp; each sweep solves that for one pᵢ
// after another.

import { doubleAt, setDouble } from './arrays';

/** Keeps Q well conditioned and every logarithm finite on separable data. */
const SMALLEST_PROBABILITY = 1e-7;
const MAX_SWEEPS = 100;
/** Stops when no probability moved by more than this share of itself. */
const TOLERANCE = 0.01;

/** Fills Q, and starts from pᵢ = 1 / (1 + Σ rⱼᵢ/rᵢⱼ), which is exact where the pairs agree. */
function prepare(pairs: usize, count: i32, q: usize, probabilities: usize): void {
  let pair = 0;
  for (let second = 0; second < count; second++) {
    let squares: f64 = 0;
    let odds: f64 = 1;
    for (let first = 0; first < second; first++) {
      const forFirst = min(max(doubleAt(pairs, pair++), SMALLEST_PROBABILITY), 1 - SMALLEST_PROBABILITY);
      const forSecond = 1 - forFirst;
      setDouble(q, first * count + second, -forFirst * forSecond);
      setDouble(q, second * count + first, -forFirst * forSecond);
      setDouble(q, first * count + first, doubleAt(q, first * count + first) + forSecond * forSecond);
      setDouble(probabilities, first, doubleAt(probabilities, first) + forSecond / forFirst);
      squares += forFirst * forFirst;
      odds += forFirst / forSecond;
    }
    setDouble(q, second * count + second, squares);
    setDouble(probabilities, second, odds);
  }
  for (let member = 0; member < count; member++) setDouble(probabilities, member, 1 / doubleAt(probabilities, member));
  normalize(count, probabilities);
}

@inline
function rowProduct(member: i32, count: i32, q: usize, probabilities: usize): f64 {
  let sum: f64 = 0;
  for (let other = 0; other < count; other++) sum += doubleAt(q, member * count + other) * doubleAt(probabilities, other);
  return sum;
}

function normalize(count: i32, probabilities: usize): void {
  let sum: f64 = 0;
  for (let member = 0; member < count; member++) sum += doubleAt(probabilities, member);
  for (let member = 0; member < count; member++) setDouble(probabilities, member, doubleAt(probabilities, member) / sum);
}

/** Returns the largest relative change. */
function sweep(count: i32, q: usize, probabilities: usize): f64 {
  let objective: f64 = 0;
  for (let member = 0; member < count; member++)
    objective += doubleAt(probabilities, member) * rowProduct(member, count, q, probabilities);
  let largestChange: f64 = 0;
  for (let member = 0; member < count; member++) {
    const probability = doubleAt(probabilities, member);
    const change = (objective - rowProduct(member, count, q, probabilities)) / doubleAt(q, member * count + member);
    largestChange = max(largestChange, abs(change) / probability);
    setDouble(probabilities, member, max(probability + change, SMALLEST_PROBABILITY * SMALLEST_PROBABILITY));
  }
  normalize(count, probabilities);
  return largestChange;
}

/** All are doubles. `pairs` is in `pairIndex` order, and `q` has room for `count` × `count`. */
export function couple(pairs: usize, count: i32, q: usize, probabilities: usize): void {
  prepare(pairs, count, q, probabilities);
  for (let done = 0; done < MAX_SWEEPS && count > 2; done++) {
    if (sweep(count, q, probabilities) < TOLERANCE) break;
  }
}
