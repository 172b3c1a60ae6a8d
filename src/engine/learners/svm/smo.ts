// One kernel SVM by sequential minimal optimisation, with the second-order choice of working set and the shrinking
// of Fan, Chen and Lin (2005).
//
// With signs yᵢ = ±1, costs Cᵢ and coefficients βᵢ = yᵢαᵢ, it maximises the dual objective
//
//     Σ yᵢβᵢ − ½ Σ βᵢβⱼKᵢⱼ,  where Σ βᵢ = 0 and βᵢ lies between 0 and yᵢCᵢ.
//
// Its gradient is gᵢ = yᵢ − Σ βⱼKᵢⱼ. Each step raises one coefficient and lowers another by as much. At the optimum
// no coefficient that can rise has a larger gradient than one that can fall, and the bias lies between the two.
import { FloatList, IntList } from '../../base/number-lists.js';
import type { KernelCache } from './kernel-cache.js';
import { LANES_PER_VECTOR, wholeVectors } from './problem.js';
import type { Wasm } from '../../wasm/wasm.js';

/** A margin is Σ βᵢ K(xᵢ, x) + bias, over the support vectors. The arrays are valid until the next SVM. */
export interface SmoSolution {
  /** Positions among the cache's rows. */
  readonly supports: Int32Array;
  readonly coefficients: Float32Array;
  readonly bias: number;
  readonly objective: number;
  readonly hasConverged: boolean;
}

/** Rows, by their positions in the cache, that have the same sign y and cost C. `bound` is y·C. */
export interface Side {
  readonly positions: readonly number[];
  readonly bound: number;
}

/** Stands in for the curvature between equal vectors, and where a sigmoid kernel makes it negative. */
const SMALLEST_CURVATURE = 1e-12;
const STEPS_BETWEEN_SHRINKS = 1000;
const FLOAT_BYTES = 4;
const SHARED_ARRAYS = 7;

/** Solves one SVM after another on a cache's rows. Its arrays hold the rows that take part, the active ones first. */
export class Smo {
  /** Where each row lies in a column, in bytes. */
  private readonly columnOffsets: Int32Array;
  private readonly gradients: Float32Array;
  /** 0 where a coefficient can rise, else −∞, so that adding it to the gradient takes the row out of a search. */
  private readonly riseBars: Float32Array;
  /** Likewise 0 or +∞ for falling. */
  private readonly fallBars: Float32Array;
  private readonly diagonal: Float32Array;
  private readonly riserValues: Float32Array;
  /** The largest gradient among the active rows that can rise, and the smallest among those that can fall. */
  private readonly extremes: Float32Array;
  private readonly coefficients: Float64Array;
  /** yᵢCᵢ. Rows that only fill the last SIMD vector have zero, so they can neither rise nor fall. */
  private readonly bounds: Float64Array;
  private readonly supports = new IntList();
  private readonly supportCoefficients = new FloatList();
  private rowCount = 0;
  private activeCount = 0;
  /** The row of the largest gradient. */
  private riser = 0;

  /** Nothing else may allocate in `wasm` while the solver is in use, since that would invalidate its arrays. */
  constructor(
    private readonly wasm: Wasm,
    private readonly cache: KernelCache,
  ) {
    const capacity = wholeVectors(cache.diagonal.length);
    const arrayBytes = capacity * FLOAT_BYTES;
    const address = wasm.allocate(SHARED_ARRAYS * arrayBytes);
    wasm.simd.useSmoRows(address, arrayBytes);
    this.columnOffsets = wasm.ints(address, capacity);
    [this.gradients, this.riseBars, this.fallBars, this.diagonal, this.riserValues, this.extremes] =
      Array.from({ length: SHARED_ARRAYS - 1 }, (_, before) =>
        wasm.floats(address + (before + 1) * arrayBytes, capacity),
      );
    this.coefficients = new Float64Array(capacity);
    this.bounds = new Float64Array(capacity);
  }

  /** One of the `maxPasses` is as many steps as there are rows. */
  solve(sides: readonly Side[], tolerance: number, maxPasses: number): SmoSolution {
    this.rowCount = 0;
    for (const { positions, bound } of sides) for (const position of positions) this.addRow(position, bound);
    while (this.rowCount % LANES_PER_VECTOR > 0) this.addRow(0, 0);
    this.activate(this.rowCount);

    const { extremes } = this;
    const isOptimal = (): boolean => !(extremes[0] - extremes[1] >= tolerance);
    const maxSteps = maxPasses * Math.max(this.rowCount, STEPS_BETWEEN_SHRINKS);
    for (let step = 1; step <= maxSteps; step++) {
      if (isOptimal()) this.restore();
      if (isOptimal()) break;
      if (step % STEPS_BETWEEN_SHRINKS === 0) this.shrink();
      this.step();
    }
    this.restore();
    return this.solution(isOptimal());
  }

  private addRow(position: number, bound: number): void {
    const row = this.rowCount++;
    this.columnOffsets[row] = position * FLOAT_BYTES;
    this.diagonal[row] = this.cache.diagonal[position];
    this.bounds[row] = bound;
    this.gradients[row] = Math.sign(bound);
    this.place(row, 0);
  }

  private place(row: number, coefficient: number): void {
    const bound = this.bounds[row];
    this.coefficients[row] = coefficient;
    this.riseBars[row] = coefficient < (bound > 0 ? bound : 0) ? 0 : -Infinity;
    this.fallBars[row] = coefficient > (bound < 0 ? bound : 0) ? 0 : Infinity;
  }

  private columnOf(row: number): number {
    return this.cache.column(this.columnOffsets[row] / FLOAT_BYTES);
  }

  private step(): void {
    const { riser, coefficients, bounds, diagonal, activeCount } = this;
    const { simd } = this.wasm;
    const highest = this.extremes[0];
    const faller = simd.chooseFaller(activeCount, this.columnOf(riser), highest, diagonal[riser]);
    const curvature = diagonal[riser] + diagonal[faller] - 2 * this.riserValues[faller];
    const ceiling = Math.max(bounds[riser], 0);
    const floor = Math.min(bounds[faller], 0);
    const roomToRise = ceiling - coefficients[riser];
    const roomToFall = coefficients[faller] - floor;
    const best = (highest - this.gradients[faller]) / Math.max(curvature, SMALLEST_CURVATURE);
    const change = Math.min(best, roomToRise, roomToFall);
    this.place(riser, change === roomToRise ? ceiling : coefficients[riser] + change);
    this.place(faller, change === roomToFall ? floor : coefficients[faller] - change);
    this.riser = simd.moveGradients(activeCount, this.columnOf(faller), change);
  }

  private activate(count: number): void {
    this.activeCount = count;
    this.riser = this.wasm.simd.moveGradients(count, 0, 0);
  }

  /** Moves to the back the rows at a bound that no step could now involve. Their gradients go stale. */
  private shrink(): void {
    const { gradients, riseBars, fallBars } = this;
    const [highest, lowest] = this.extremes;
    const arrays = [
      this.columnOffsets,
      gradients,
      riseBars,
      fallBars,
      this.diagonal,
      this.coefficients,
      this.bounds,
    ];
    let count = this.activeCount;
    for (let row = count - 1; row >= 0; row--) {
      if (gradients[row] + riseBars[row] >= lowest || gradients[row] + fallBars[row] <= highest) continue;
      count--;
      for (const array of arrays) [array[row], array[count]] = [array[count], array[row]];
    }
    this.activate(wholeVectors(count));
  }

  /** Brings every row back into play, with its gradient worked out afresh. */
  private restore(): void {
    const { activeCount, rowCount, columnOffsets, coefficients } = this;
    if (activeCount === rowCount) return;
    const fresh = this.bounds.slice(activeCount, rowCount).map(Math.sign);
    for (let support = 0; support < rowCount; support++) {
      const coefficient = coefficients[support];
      if (coefficient === 0) continue;
      const column = this.wasm.floats(this.columnOf(support), this.cache.diagonal.length);
      for (let at = 0; at < fresh.length; at++)
        fresh[at] -= coefficient * column[columnOffsets[activeCount + at] >> 2];
    }
    this.gradients.set(fresh, activeCount);
    this.activate(rowCount);
  }

  /** The bias is the mean gradient of the rows on the margin, or else the middle of the allowed range. */
  private solution(hasConverged: boolean): SmoSolution {
    const { gradients, coefficients, supports, supportCoefficients: found } = this;
    supports.length = found.length = 0;
    let [objective, freeSum, freeCount] = [0, 0, 0];
    for (let row = 0; row < this.rowCount; row++) {
      if (coefficients[row] === 0) continue;
      supports.push(this.columnOffsets[row] / FLOAT_BYTES);
      found.push(coefficients[row]);
      objective += (coefficients[row] * (Math.sign(coefficients[row]) + gradients[row])) / 2;
      if (coefficients[row] === this.bounds[row]) continue;
      freeSum += gradients[row];
      freeCount++;
    }
    const bias = freeCount > 0 ? freeSum / freeCount : middleOf([this.extremes[0], this.extremes[1]]);
    return { supports: supports.view(), coefficients: found.view(), bias, objective, hasConverged };
  }
}

/** The mean of the finite ends. An end is infinite where all rows have the same sign. */
function middleOf(ends: readonly number[]): number {
  return ends.filter(Number.isFinite).reduce((sum, end, _, { length }) => sum + end / length, 0);
}
