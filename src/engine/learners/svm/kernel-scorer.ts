import type { SparseRows } from '../../features/matrix/sparse.js';
import type { Margins } from './bank-reader.js';
import type { BankScorer } from './bank-scorer.js';
import type { KernelBank } from './kernel-bank.js';
import { KernelEvaluator } from './kernels.js';
import type { Wasm } from '../../wasm/wasm.js';

/** As in `wasm/assembly/blocks.ts`. */
const BLOCK_WIDTH = 16;
const FLOAT_BYTES = 4;

export class KernelScorer implements BankScorer {
  readonly machineCount: number;
  private readonly supportCount: number;
  private readonly evaluator: KernelEvaluator;
  private readonly valuesAt: number;
  /** The coefficients' start, index and value, and the biases. */
  private readonly arraysAt: number[];
  /** The open row's kernel values. */
  private values: Float32Array = new Float32Array(0);

  constructor(
    private readonly wasm: Wasm,
    private readonly bank: KernelBank,
  ) {
    const { coefficients, biases } = bank;
    this.machineCount = biases.length;
    this.supportCount = bank.squaredNorms.length;
    this.evaluator = new KernelEvaluator(wasm, bank.kernel, bank.supports, bank.squaredNorms);
    this.valuesAt = wasm.allocate(this.evaluator.byteLength);
    this.arraysAt = [coefficients.start, coefficients.index, coefficients.value, biases].map((array) =>
      wasm.copyIn(array),
    );
  }

  open(rows: SparseRows, row: number, squaredNorm: number): void {
    this.evaluator.fill(rows, row, squaredNorm, this.valuesAt);
    this.values = this.wasm.floats(this.valuesAt, this.supportCount);
  }

  margin(machine: number): number {
    const { values } = this;
    const { start, index, value } = this.bank.coefficients;
    const end = start[machine + 1];
    let sum = this.bank.biases[machine];
    for (let at = start[machine]; at < end; at++) sum += value[at] * values[index[at]];
    return sum;
  }

  allMargins(vectors: SparseRows, rows: Int32Array, squaredNorms: Float32Array): Margins {
    const { wasm, supportCount, machineCount: stride } = this;
    const [start, index, value, biases] = this.arraysAt;
    const { top } = wasm;
    const [blockAt, sumsAt] = [supportCount, stride].map((count) =>
      wasm.allocate(count * BLOCK_WIDTH * FLOAT_BYTES),
    );
    const block = wasm.floats(blockAt, supportCount * BLOCK_WIDTH).fill(0);
    const margins = new Float32Array(rows.length * stride);
    for (let first = 0; first < rows.length; first += BLOCK_WIDTH) {
      const batch = rows.subarray(first, first + BLOCK_WIDTH);
      batch.forEach((row, lane) => {
        this.open(vectors, row, squaredNorms[row]);
        const { values } = this;
        for (let support = 0; support < supportCount; support++)
          block[support * BLOCK_WIDTH + lane] = values[support];
      });
      wasm.simd.multiplyBlock(start, index, value, stride, biases, blockAt, sumsAt);
      margins.set(wasm.floats(sumsAt, batch.length * stride), first * stride);
    }
    wasm.top = top;
    return { values: margins, stride };
  }
}
