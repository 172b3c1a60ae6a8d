import { RowExpander } from '../../features/matrix/row-sums.js';
import { transpose, type FeatureMatrix, type SparseRows } from '../../features/matrix/sparse.js';
import { KernelEvaluator, type Kernel } from './kernels.js';
import type { Wasm } from '../../wasm/wasm.js';

/** A step of SMO holds two columns at once. */
const FEWEST_COLUMNS = 2;
const UNCACHED = -1;

/** The kernel matrix of some rows, computed a column at a time into WebAssembly memory. The columns used last are kept. */
export class KernelCache {
  readonly diagonal: Float32Array;
  private readonly vectors: SparseRows;
  private readonly squaredNorms: Float32Array;
  private readonly evaluator: KernelEvaluator;
  private readonly address: number;
  private readonly slotOfColumn: Int32Array;
  private readonly columnInSlot: Int32Array;
  private readonly lastUses: Float64Array;
  private useCount = 0;
  private filledCount = 0;

  constructor(wasm: Wasm, matrix: FeatureMatrix, rows: Int32Array, kernel: Kernel, megabytes: number) {
    this.vectors = new RowExpander(matrix).expand(rows);
    this.squaredNorms = new Float32Array(rows.length).map((_, at) => matrix.squaredNorms[rows[at]]);
    this.evaluator = new KernelEvaluator(
      wasm,
      kernel,
      transpose(this.vectors, matrix.featureCount),
      this.squaredNorms,
    );
    this.diagonal = this.evaluator.diagonal();
    const fitting = Math.floor((megabytes * 2 ** 20) / this.evaluator.byteLength);
    const slotCount = Math.max(Math.min(fitting, rows.length), FEWEST_COLUMNS);
    this.address = wasm.allocate(slotCount * this.evaluator.byteLength);
    this.slotOfColumn = new Int32Array(rows.length).fill(UNCACHED);
    this.columnInSlot = new Int32Array(slotCount);
    this.lastUses = new Float64Array(slotCount);
  }

  /** The address of a column, which stays valid through the next call too. */
  column(position: number): number {
    if (this.slotOfColumn[position] === UNCACHED) this.compute(position);
    const slot = this.slotOfColumn[position];
    this.lastUses[slot] = ++this.useCount;
    return this.addressOf(slot);
  }

  private compute(position: number): void {
    const slot = this.filledCount < this.lastUses.length ? this.filledCount++ : this.evict();
    this.slotOfColumn[position] = slot;
    this.columnInSlot[slot] = position;
    this.evaluator.fill(this.vectors, position, this.squaredNorms[position], this.addressOf(slot));
  }

  /** Searching for the oldest slot costs less than computing the new column, and saves updating a list on every hit. */
  private evict(): number {
    const { lastUses } = this;
    let oldest = 0;
    for (let slot = 1; slot < lastUses.length; slot++) if (lastUses[slot] < lastUses[oldest]) oldest = slot;
    this.slotOfColumn[this.columnInSlot[oldest]] = UNCACHED;
    return oldest;
  }

  private addressOf(slot: number): number {
    return this.address + slot * this.evaluator.byteLength;
  }
}
