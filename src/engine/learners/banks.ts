import { expandAll } from '../features/matrix/row-sums.js';
import { SparseRowsBuilder, type FeatureMatrix } from '../features/matrix/sparse.js';
import type { BaselineBank } from './baselines/fit-baseline.js';
import { NeighbourScorer } from './baselines/neighbours.js';
import { NetworkScorer } from './baselines/network.js';
import { SparseScorer } from './baselines/sparse-bank.js';
import { LinearBankReader, type BankReader, type Margins } from './svm/bank-reader.js';
import type { BankScorer } from './svm/bank-scorer.js';
import type { KernelBank } from './svm/kernel-bank.js';
import { KernelScorer } from './svm/kernel-scorer.js';
import type { LinearBank } from './svm/linear-bank.js';
import { Wasm } from '../wasm/wasm.js';

/** Machines that each give a vector a margin. All banks of one model are of one kind. */
export type Bank = LinearBank | KernelBank | BaselineBank;

function scorerOf(bank: Exclude<Bank, LinearBank>, wasm: Wasm): BankScorer {
  switch (bank.kind) {
    case 'KERNEL':
      return new KernelScorer(wasm, bank);
    case 'SPARSE':
      return new SparseScorer(bank);
    case 'NEIGHBOURS':
      return new NeighbourScorer(bank);
    case 'NETWORK':
      return new NetworkScorer(bank);
  }
}

/** Reads every kind of bank but the linear one, through a scorer that takes one whole vector at a time. */
class ScorerReader implements BankReader<Bank> {
  private vectors = new SparseRowsBuilder().view();
  private squaredNorms: Float32Array = new Float32Array(0);
  private current: BankScorer;

  constructor(private readonly scorers: ReadonlyMap<Bank, BankScorer>) {
    [this.current] = scorers.values();
  }

  setMatrix(matrix: FeatureMatrix): void {
    this.vectors = expandAll(matrix);
    this.squaredNorms = matrix.squaredNorms;
  }

  masses(): Float32Array {
    const { start, value } = this.vectors;
    return this.squaredNorms.map((_, row) =>
      value.subarray(start[row], start[row + 1]).reduce((sum, part) => sum + part, 0),
    );
  }

  margins(bank: Bank, rows: Int32Array): Margins {
    const scorer = this.turnTo(bank);
    if (scorer.allMargins) return scorer.allMargins(this.vectors, rows, this.squaredNorms);
    const stride = scorer.machineCount;
    const values = new Float32Array(rows.length * stride);
    rows.forEach((row, at) => {
      scorer.open(this.vectors, row, this.squaredNorms[row]);
      for (let machine = 0; machine < stride; machine++)
        values[at * stride + machine] = scorer.margin(machine);
    });
    return { values, stride };
  }

  open(bank: Bank, row: number): void {
    this.turnTo(bank).open(this.vectors, row, this.squaredNorms[row]);
  }

  margin(machine: number): number {
    return this.current.margin(machine);
  }

  private turnTo(bank: Bank): BankScorer {
    const scorer = this.scorers.get(bank);
    if (!scorer) throw new RangeError('The bank is not one of this reader’s.');
    return (this.current = scorer);
  }
}

export function readerOf(banks: readonly Bank[]): BankReader<Bank> {
  if (banks.every((bank) => bank.kind === 'LINEAR')) return new LinearBankReader(banks);
  const others = banks.filter((bank) => bank.kind !== 'LINEAR');
  const wasm = new Wasm();
  return new ScorerReader(new Map(others.map((bank) => [bank, scorerOf(bank, wasm)])));
}
