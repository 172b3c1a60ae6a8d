import { EngineError } from '../../base/errors.js';
import type { SparseRows } from '../../features/matrix/sparse.js';
import type { Settings } from '../../settings/fields.js';
import { KERNEL_NAMES } from '../../settings/kernel-names.js';
import { wholeVectors } from './problem.js';
import type { Wasm } from '../../wasm/wasm.js';

export interface Kernel {
  readonly name: (typeof KERNEL_NAMES)[number];
  readonly gamma: number;
  readonly degree: number;
  readonly offset: number;
}

/** Leaves a 32-bit float room for sums of such values. */
const LARGEST_VALUE = 1e30;

/** The kernel that the settings ask for, on vectors of these lengths. */
export function kernelFor(
  { kernel: name, gamma, degree, kernelOffset }: Settings,
  squaredNorms: Float32Array,
): Kernel {
  const meanSquare = squaredNorms.reduce((sum, each) => sum + each, 0) / squaredNorms.length;
  const kernel = { name, gamma: gamma ?? 1 / (meanSquare || 1), degree, offset: kernelOffset };
  const longest = squaredNorms.reduce((most, each) => Math.max(most, each), 0);
  if (name !== 'POLYNOMIAL' || (kernel.gamma * longest + Math.abs(kernelOffset)) ** degree < LARGEST_VALUE)
    return kernel;
  throw new EngineError(
    'UNTRAINABLE',
    'The kernel’s values overflow on these vectors. Lower gamma or degree, or use a weighting of unit length.',
    'gamma',
  );
}

/** Evaluates a kernel between any one vector and a fixed set, through an index of the set by feature. */
export class KernelEvaluator {
  /** The room that one vector's values need. */
  readonly byteLength: number;
  private readonly code: number;
  private readonly indexAt: number;
  private readonly valueAt: number;
  private readonly normsAt: number;

  constructor(
    private readonly wasm: Wasm,
    private readonly kernel: Kernel,
    private readonly byFeature: SparseRows,
    private readonly squaredNorms: Float32Array,
  ) {
    this.byteLength = wholeVectors(squaredNorms.length) * Float32Array.BYTES_PER_ELEMENT;
    this.code = KERNEL_NAMES.indexOf(kernel.name);
    this.indexAt = wasm.copyIn(byFeature.index);
    this.valueAt = wasm.copyIn(byFeature.value);
    this.normsAt = wasm.copyIn(squaredNorms);
  }

  /** Each vector's value with itself. */
  diagonal(): Float32Array {
    const { wasm, squaredNorms } = this;
    // With 0 for the first vector's squared length, every squared distance is negative, and so counts as 0.
    const address = wasm.copyIn(squaredNorms);
    this.apply(address, 0);
    return wasm.floats(address, squaredNorms.length).slice();
  }

  fill(rows: SparseRows, row: number, squaredNorm: number, address: number): void {
    const { wasm, indexAt, valueAt } = this;
    const { start } = this.byFeature;
    wasm.simd.clear(address, this.byteLength);
    for (let entry = rows.start[row]; entry < rows.start[row + 1]; entry++) {
      const feature = rows.index[entry];
      wasm.simd.addEntries(indexAt, valueAt, start[feature], start[feature + 1], rows.value[entry], address);
    }
    this.apply(address, squaredNorm);
  }

  private apply(address: number, squaredNorm: number): void {
    const { gamma, offset, degree } = this.kernel;
    this.wasm.simd.applyKernel(
      this.code,
      gamma,
      offset,
      degree,
      address,
      this.squaredNorms.length,
      squaredNorm,
      this.normsAt,
    );
  }
}
