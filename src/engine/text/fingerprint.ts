// Words and terms are known by a 64-bit fingerprint, kept as two independent 32-bit halves, so that
// reading a text allocates no strings. Model files store these values: changing a constant here
// needs a new TOKENIZER_VERSION.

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
