import { IntList, sharedFloats } from '../../base/number-lists.js';
import { RowExpander } from '../../features/matrix/row-sums.js';
import {
  shareRows,
  SparseRowsBuilder,
  transpose,
  type FeatureMatrix,
  type SparseRows,
} from '../../features/matrix/sparse.js';
import type { Kernel } from './kernels.js';

/** Numbers ids from zero as they are met, so that what one problem uses lies close together. */
class Renumbering {
  readonly originals = new IntList();
  /** Each id's new number plus one, or zero. */
  private readonly numbers: Int32Array;

  constructor(idCount: number) {
    this.numbers = new Int32Array(idCount);
  }

  of(id: number): number {
    if (this.numbers[id] === 0) {
      this.originals.push(id);
      this.numbers[id] = this.originals.length;
    }
    return this.numbers[id] - 1;
  }
}

/** Solved kernel SVMs. */
export interface KernelTile {
  readonly machineIds: readonly number[];
  /** Machines × rows of the matrix. */
  readonly coefficients: SparseRows;
  readonly biases: Float32Array;
}

/** Kernel SVMs, with each support vector stored once for all. */
export interface KernelBank {
  readonly kind: 'KERNEL';
  readonly kernel: Kernel;
  /** Features × support vectors. */
  readonly supports: SparseRows;
  readonly squaredNorms: Float32Array;
  /** Machines × support vectors. */
  readonly coefficients: SparseRows;
  readonly biases: Float32Array;
}

export function packKernelBank(
  matrix: FeatureMatrix,
  tiles: readonly KernelTile[],
  kernel: Kernel,
): KernelBank {
  const machines = tiles
    .flatMap((tile) => tile.machineIds.map((id, position) => ({ id, tile, position })))
    .sort((a, b) => a.id - b.id);
  const supports = new Renumbering(matrix.squaredNorms.length);
  const coefficients = new SparseRowsBuilder();
  for (const { tile, position } of machines) {
    const { start, index, value } = tile.coefficients;
    for (let at = start[position]; at < start[position + 1]; at++)
      coefficients.add(supports.of(index[at]), value[at]);
    coefficients.endRow();
  }
  const rows = supports.originals.view();
  return {
    kind: 'KERNEL',
    kernel,
    supports: shareRows(transpose(new RowExpander(matrix).expand(rows), matrix.featureCount)),
    squaredNorms: sharedFloats(Array.from(rows, (row) => matrix.squaredNorms[row])),
    coefficients: shareRows(coefficients.view()),
    biases: Float32Array.from(machines, ({ tile, position }) => tile.biases[position]),
  };
}
