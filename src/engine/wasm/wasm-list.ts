import type { Wasm } from './wasm.js';

export const LIST_BYTES = 12;
const FIELD_BYTES = 4;

/** A `List` of `assembly/list.ts`. Its views are valid until the instance allocates again. */
export class WasmList {
  /** Without an address, the list is a new one. */
  constructor(
    private readonly wasm: Wasm,
    readonly address = wasm.allocateZeroed(LIST_BYTES),
  ) {}

  get length(): number {
    return this.wasm.fields[(this.address >>> 2) + 1];
  }

  at(position: number): number {
    return this.wasm.fields[(this.items >>> 2) + position];
  }

  ints(start = 0, end = this.length): Int32Array {
    return this.wasm.ints(this.items + start * FIELD_BYTES, end - start);
  }

  floats(): Float32Array {
    return this.wasm.floats(this.items, this.length);
  }

  /** Returns the address of the items. */
  resize(length: number): number {
    return this.wasm.simd.resizeList(this.address, length) >>> 0;
  }

  push(item: number): void {
    const { length } = this;
    const items = this.resize(length + 1);
    this.wasm.fields[items / FIELD_BYTES + length] = item;
  }

  /** Makes the list a copy of `source`, and returns the address of the items. */
  load(source: Int32Array | Float32Array): number {
    const items = this.resize(source.length);
    if (source instanceof Int32Array) this.ints().set(source);
    else this.floats().set(source);
    return items;
  }

  private get items(): number {
    return this.wasm.fields[this.address >>> 2] >>> 0;
  }
}
