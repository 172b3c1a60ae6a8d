import { readFileSync } from 'node:fs';
import { EngineError } from '../base/errors.js';
import { packageFile } from '../base/package-file.js';
import type { SimdFunctions } from './simd-functions.js';

const PAGE_BYTES = 65_536;
const LEAST_BYTES = 2 ** 21;
const MAX_BYTES = 2 ** 32 - PAGE_BYTES;
const CACHE_LINE_BYTES = 64;

/** What `assembly/` asks of JavaScript, besides memory. An instance needs only those that its own work calls. */
export interface Host {
  classifyCharacter?: (codePoint: number) => number;
  /** The word that this stretch of the text is read as. */
  reduceWord?: (start: number, end: number) => number;
  expectTerm?: (low: number) => void;
  resolveTerm?: (high: number, low: number, kind: number, source: number, extent: number) => number;
  weighCount?: (count: number) => number;
}

let compiled: WebAssembly.Module | undefined;

/** An instance of the SIMD code, with a memory of its own that is handed out like a stack. */
export class Wasm {
  readonly simd: SimdFunctions;
  /** The first free address. Setting it back frees all that was allocated since. */
  top = PAGE_BYTES; // The first page is the module's own.
  /** The whole memory. Like any view, it is replaced when the memory grows. */
  buffer: ArrayBuffer;
  /** The whole memory as 32-bit fields. */
  fields: Int32Array;

  constructor(readonly host: Host = {}) {
    compiled ??= new WebAssembly.Module(readFileSync(packageFile('dist/engine/wasm/simd.wasm')));
    const imports: Record<keyof Host | 'allocate', (...numbers: number[]) => unknown> = {
      allocate: (bytes) => this.allocate(bytes),
      classifyCharacter: (codePoint) => host.classifyCharacter?.(codePoint),
      reduceWord: (start, end) => host.reduceWord?.(start, end),
      expectTerm: (low) => host.expectTerm?.(low),
      resolveTerm: (high, low, kind, source, extent) => host.resolveTerm?.(high, low, kind, source, extent),
      weighCount: (count) => host.weighCount?.(count),
    };
    this.simd = new WebAssembly.Instance(compiled, { host: imports }).exports as unknown as SimdFunctions;
    this.buffer = this.simd.memory.buffer;
    this.fields = new Int32Array(this.buffer);
  }

  /** The memory is not zeroed. Allocating invalidates all earlier views. */
  allocate(bytes: number): number {
    const address = this.top;
    this.top += Math.ceil(bytes / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
    // A spare line lets SIMD loads run past the end of the last allocation.
    const needed = this.top + CACHE_LINE_BYTES;
    if (needed > MAX_BYTES) {
      throw new EngineError(
        'UNTRAINABLE',
        'The documents need more than the 4 GiB that one thread can address. Use fewer documents or fewer features.',
      );
    }
    const size = this.buffer.byteLength;
    if (needed > size) {
      // Each growth can set off a full garbage collection, while pages that are never written cost nothing.
      const wanted = Math.min(Math.max(needed, 2 * size, LEAST_BYTES), MAX_BYTES);
      this.simd.memory.grow(Math.ceil((wanted - size) / PAGE_BYTES));
      this.buffer = this.simd.memory.buffer;
      this.fields = new Int32Array(this.buffer);
    }
    return address;
  }

  allocateZeroed(bytes: number): number {
    const address = this.allocate(bytes);
    this.bytes(address, bytes).fill(0);
    return address;
  }

  /** Frees what `work` allocated. */
  borrow<Result>(work: () => Result): Result {
    const { top } = this;
    try {
      return work();
    } finally {
      this.top = top;
    }
  }

  copyIn(source: ArrayBufferView): number {
    const address = this.allocate(source.byteLength);
    this.bytes(address, source.byteLength).set(
      new Uint8Array(source.buffer, source.byteOffset, source.byteLength),
    );
    return address;
  }

  /** Lays out one of the classes of `assembly/` whose fields are all counts, flags or addresses. */
  record(...fields: (number | boolean)[]): number {
    return this.copyIn(Uint32Array.from(fields, Number));
  }

  bytes(address: number, length: number): Uint8Array {
    return new Uint8Array(this.buffer, address, length);
  }

  doubles(address: number, length: number): Float64Array {
    return new Float64Array(this.buffer, address, length);
  }

  ints(address: number, length: number): Int32Array {
    return new Int32Array(this.buffer, address, length);
  }

  floats(address: number, length: number): Float32Array {
    return new Float32Array(this.buffer, address, length);
  }
}

/** The instance is kept between problems, since fresh memory costs a page fault for every 4 KB. The garbage collector may free it. */
let lastUsed: WeakRef<Wasm> | undefined;

/** Lends this thread's instance, and frees what `work` allocated. */
export function withWasm<Result>(work: (wasm: Wasm) => Result): Result {
  const wasm = lastUsed?.deref() ?? new Wasm();
  lastUsed = new WeakRef(wasm);
  return wasm.borrow(() => work(wasm));
}
