import type { SparseVector } from '../features/sparse.js';
import type { FloatList } from '../number-lists.js';
import { sparseEntryBytes, type LinearBank } from './linear-bank.js';
import { Wasm } from './wasm.js';

/** Gives the margins of a model's banks for one vector at a time. */
export interface BankReader {
  setVector(vector: SparseVector): void;
  /** Turns to a bank; the two methods below then speak of its machines. */
  open(bank: number): void;
  appendMargins(out: FloatList): void;
  /** Evaluates this machine alone. */
  margin(machine: number): number;
}

const FIELD_BYTES = 4;
const SELECTED_ROW_BYTES = 12;
/** The SIMD code writes whole chunks of 16 sums. */
const SPARE_SUMS = 16;

export class LinearBankReader implements BankReader {
  private readonly wasm = new Wasm();
  private readonly addresses: { presence: number; rowStart: number; weights: number }[];
  private readonly vectorMemory: number;
  private current: LinearBank;
  private features: Int32Array = new Int32Array(0);
  private values: Float32Array = new Float32Array(0);
  private sums: Float32Array = new Float32Array(0);
  private scratch = 0;
  private length = 0;

  constructor(private readonly banks: readonly LinearBank[]) {
    const { wasm } = this;
    this.addresses = banks.map((bank) => ({
      presence: wasm.copyIn(bank.presence),
      rowStart: wasm.copyIn(bank.rowStart),
      weights: wasm.copyIn(bank.weights),
    }));
    this.vectorMemory = wasm.top;
    this.current = banks[0];
    this.makeRoom(1024);
  }

  setVector({ index, value, length }: SparseVector): void {
    if (length > this.features.length) this.makeRoom(2 * length);
    const { features, values } = this;
    for (let at = 0; at < length; at++) {
      features[at] = index[at];
      values[at] = value[at];
    }
    this.length = length;
  }

  open(bank: number): void {
    this.current = this.banks[bank];
    const { presence, rowStart, weights } = this.addresses[bank];
    const machineCount = this.current.scales.length;
    this.wasm.kernels.selectRows(
      presence,
      rowStart,
      weights,
      machineCount,
      sparseEntryBytes(machineCount),
      this.features.byteOffset,
      this.values.byteOffset,
      this.length,
      this.scratch,
    );
  }

  appendMargins(out: FloatList): void {
    const { scales, biases } = this.current;
    const { sums } = this;
    this.wasm.kernels.allMargins(sums.byteOffset);
    for (let machine = 0; machine < scales.length; machine++)
      out.push(sums[machine] * scales[machine] + biases[machine]);
  }

  margin(machine: number): number {
    return this.wasm.kernels.oneMargin(machine) * this.current.scales[machine] + this.current.biases[machine];
  }

  private makeRoom(capacity: number): void {
    const { wasm } = this;
    const sumCount = this.banks.reduce((most, bank) => Math.max(most, bank.scales.length), 0) + SPARE_SUMS;
    wasm.top = this.vectorMemory;
    const features = wasm.allocate(capacity * FIELD_BYTES);
    const values = wasm.allocate(capacity * FIELD_BYTES);
    const sums = wasm.allocate(sumCount * FIELD_BYTES);
    this.scratch = wasm.allocate((capacity + 1) * SELECTED_ROW_BYTES);
    this.features = wasm.ints(features, capacity);
    this.values = wasm.floats(values, capacity);
    this.sums = wasm.floats(sums, sumCount);
  }
}
