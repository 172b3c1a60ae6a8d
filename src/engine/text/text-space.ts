import type { Wasm } from '../wasm/wasm.js';

const UNIT_BYTES = 2;
const FIRST_CAPACITY = 4096;

/** Room for one text at a time in WebAssembly memory, as UTF-16. */
export class TextSpace {
  private address = 0;
  private capacity = 0;
  private bytes = Buffer.alloc(0);

  constructor(private readonly wasm: Wasm) {}

  /** Writes the two strings one after the other, and returns their address. */
  write(first: string, second = ''): number {
    const { wasm } = this;
    const length = first.length + second.length;
    if (length > this.capacity) {
      this.capacity = Math.max(2 * length, FIRST_CAPACITY);
      this.address = wasm.allocate(this.capacity * UNIT_BYTES);
      this.bytes = Buffer.alloc(0);
    }
    // A view is empty once the memory has grown.
    if (this.bytes.length < length * UNIT_BYTES)
      this.bytes = Buffer.from(wasm.buffer, this.address, this.capacity * UNIT_BYTES);
    if (first) this.bytes.write(first, 0, 'utf16le');
    if (second) this.bytes.write(second, first.length * UNIT_BYTES, 'utf16le');
    return this.address;
  }
}
