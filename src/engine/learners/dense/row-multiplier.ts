import type { Wasm } from '../../wasm/wasm.js';
import type { DenseRows } from './dense-rows.js';

/** The SIMD code reads this many numbers at a time. */
const NUMBERS_PER_STEP = 16;

/** Holds a copy of some rows in WebAssembly memory, and multiplies them with one vector after another. */
export class RowMultiplier {
  private readonly size: number;
  private readonly count: number;
  private readonly addresses: Record<'values' | 'scales' | 'query' | 'out', number>;

  constructor(
    private readonly wasm: Wasm,
    { values, scales, size }: DenseRows,
  ) {
    this.size = size;
    this.count = scales.length;
    this.addresses = {
      values: wasm.copyIn(values),
      scales: wasm.copyIn(scales),
      query: wasm.copyIn(new Int16Array(size + NUMBERS_PER_STEP)),
      out: wasm.allocate(scales.byteLength),
    };
  }

  /** The dot products of one row with the rows from `first` up to `end`. They are valid until the next call. */
  dots({ values, scales: [scale] }: DenseRows, first = 0, end = this.count): Float32Array {
    const { wasm, size, addresses } = this;
    new Int16Array(wasm.simd.memory.buffer, addresses.query, size).set(values);
    const scalesAt = addresses.scales + first * Float32Array.BYTES_PER_ELEMENT;
    wasm.simd.dotRows(
      addresses.query,
      addresses.values + first * size,
      scalesAt,
      end - first,
      size,
      addresses.out,
    );
    const dots = wasm.floats(addresses.out, end - first);
    for (let at = 0; at < dots.length; at++) dots[at] *= scale;
    return dots;
  }
}
