import type { FeatureMatrix } from '../../features/matrix/sparse.js';
import { BLOCKS_PER_WORD, offsetBytes, sparseEntryBytes, type LinearBank } from './linear-bank.js';
import { Wasm } from '../../wasm/wasm.js';

/** The machines' margins for several rows: those of the nth row start at n · `stride`. */
export interface Margins {
  readonly values: Float32Array;
  readonly stride: number;
}

/** Gives the margins of a model's banks for the rows of one matrix at a time. */
export interface BankReader<Bank> {
  setMatrix(matrix: FeatureMatrix): void;
  /** The sum of each row's values. */
  masses(): Float32Array;
  /** Evaluates every machine. */
  margins(bank: Bank, rows: Int32Array): Margins;
  /** Turns to one row, so that `margin` can evaluate single machines of the bank. */
  open(bank: Bank, row: number): void;
  margin(machine: number): number;
}

const FIELD_BYTES = 4;
const SELECTED_ROW_BYTES = 12;
/** The SIMD code writes sums in chunks of this many. */
const CHUNK_LANES = 16;
/** Each word's share of the margins is remembered, but only in as much memory as stays in the processor's cache. */
const WORD_SUM_BYTES = 4 * 2 ** 20;

const runLength = ({ scales }: LinearBank): number => Math.ceil(scales.length / CHUNK_LANES) * CHUNK_LANES;

export class LinearBankReader implements BankReader<LinearBank> {
  private readonly wasm = new Wasm();
  private readonly addresses: Map<LinearBank, number>;
  private readonly matrixMemory: number;
  private current: LinearBank | undefined;
  private rowCount = 0;
  private wordCount = 0;
  private mostWordUses = 0;

  constructor(banks: readonly LinearBank[]) {
    // Growing once is quicker than step by step.
    this.wasm.borrow(() =>
      this.wasm.allocate(banks.reduce((bytes, { blocks }) => bytes + blocks.length, WORD_SUM_BYTES)),
    );
    this.addresses = new Map(banks.map((bank) => [bank, this.copyBank(bank)]));
    this.matrixMemory = this.wasm.top;
  }

  setMatrix(matrix: FeatureMatrix): void {
    const { wasm } = this;
    const { direct, wordUses, wordFeatures } = matrix;
    wasm.top = this.matrixMemory;
    const arrays = this.copyArrays(
      [direct, wordUses, wordFeatures].flatMap(({ start, index, value }) => [start, index, value]),
    );
    const scratchRows = matrix.longestRow + 1;
    wasm.simd.readMatrix(arrays, wasm.allocate(2 * scratchRows * SELECTED_ROW_BYTES), scratchRows);
    this.rowCount = matrix.squaredNorms.length;
    this.wordCount = wordFeatures.start.length - 1;
    this.mostWordUses = 0;
    for (let row = 1; row < wordUses.start.length; row++)
      this.mostWordUses = Math.max(this.mostWordUses, wordUses.start[row] - wordUses.start[row - 1]);
  }

  masses(): Float32Array {
    const { wasm, rowCount, wordCount } = this;
    return wasm.borrow(() => {
      const [wordSums, out] = [wordCount, rowCount].map((count) => wasm.allocate(count * FIELD_BYTES));
      wasm.simd.sumRowValues(rowCount, wordCount, wordSums, out);
      return wasm.floats(out, rowCount).slice();
    });
  }

  margins(bank: LinearBank, rows: Int32Array): Margins {
    const { wasm, wordCount } = this;
    const { top } = wasm;
    const stride = runLength(bank);
    const runBytes = stride * FIELD_BYTES;
    const wordSumBytes = Math.max(
      Math.min(WORD_SUM_BYTES, 2 * wordCount * runBytes),
      this.mostWordUses * runBytes,
    );
    const rowList = wasm.copyIn(rows);
    const out = wasm.allocate(rows.length * runBytes);
    const wordRuns = wasm.allocate(wordCount * FIELD_BYTES);
    const wordSums = wasm.allocate(wordSumBytes);
    this.turnTo(bank);
    for (let done = 0; done < rows.length;) {
      wasm.ints(wordRuns, wordCount).fill(0);
      done += wasm.simd.allMargins(
        rowList + done * FIELD_BYTES,
        rows.length - done,
        out + done * runBytes,
        wordRuns,
        wordSums,
        wordSums + wordSumBytes,
      );
    }
    wasm.top = top;
    return { values: wasm.floats(out, rows.length * stride).slice(), stride };
  }

  open(bank: LinearBank, row: number): void {
    this.turnTo(bank);
    this.wasm.simd.selectRow(row);
  }

  margin(machine: number): number {
    return this.wasm.simd.oneMargin(machine);
  }

  private turnTo(bank: LinearBank): void {
    if (bank === this.current) return;
    const address = this.addresses.get(bank);
    if (address === undefined) throw new RangeError('The bank is not one of this reader’s.');
    const machineCount = bank.scales.length;
    this.wasm.simd.readBank(
      address,
      machineCount,
      sparseEntryBytes(machineCount),
      offsetBytes(machineCount),
      runLength(bank),
    );
    this.current = bank;
  }

  /** Returns the address of the list that `readBank` takes. */
  private copyBank({ usedBlocks, featureBits, blocks, scales, biases }: LinearBank): number {
    const { wasm } = this;
    const blockCount = usedBlocks.length * BLOCKS_PER_WORD;
    const presence = wasm.allocate(2 * blockCount * FIELD_BYTES);
    const [rows, ...others] = [blocks, scales, biases].map((array) => wasm.copyIn(array));
    wasm.borrow(() =>
      wasm.simd.indexBlocks(
        wasm.copyIn(usedBlocks),
        blockCount,
        wasm.copyIn(featureBits),
        rows,
        offsetBytes(scales.length),
        presence,
      ),
    );
    return wasm.copyIn(Uint32Array.of(presence, rows, ...others));
  }

  /** Returns the address of a list of the copies' addresses. */
  private copyArrays(arrays: readonly ArrayBufferView[]): number {
    return this.wasm.copyIn(Uint32Array.from(arrays, (array) => this.wasm.copyIn(array)));
  }
}
