// Words and terms are known by a 64-bit fingerprint, kept as two independent 32-bit halves, so that
// reading a text allocates no strings. Model files store these values: changing a constant here
// needs a new TOKENIZER_VERSION. `wasm/assembly/tokens.ts` works out the same fingerprints.

export const HIGH_SEED = 0x2f6b1d53;
export const LOW_SEED = 0x71c94e07;

export function extendHigh(high: number, value: number): number {
  const mixed = Math.imul(high ^ value, 0x2c1b3c6d);
  return mixed ^ (mixed >>> 15);
}

export function extendLow(low: number, value: number): number {
  const mixed = Math.imul(low ^ value, 0x297a2d39);
  return mixed ^ (mixed >>> 13);
}

/** `sorted` holds the high and then the low half of each fingerprint, in ascending order. */
export function hasFingerprint(sorted: Int32Array, high: number, low: number): boolean {
  for (let [first, end] = [0, sorted.length / 2]; first < end;) {
    const middle = (first + end) >> 1;
    const order = sorted[2 * middle] - high || sorted[2 * middle + 1] - low;
    if (order === 0) return true;
    if (order < 0) first = middle + 1;
    else end = middle;
  }
  return false;
}
