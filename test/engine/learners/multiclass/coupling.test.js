import { describe, expect, it } from 'vitest';
import { Wasm } from '../../../../dist/engine/wasm/wasm.js';

/** Pairs go (0,1), (0,2), (1,2). */
function couple(...pairs) {
  const wasm = new Wasm();
  const probabilities = wasm.allocate(3 * 8);
  wasm.simd.couple(wasm.copyIn(Float64Array.from(pairs)), 3, wasm.allocate(9 * 8), probabilities);
  return [...wasm.doubles(probabilities, 3)];
}

describe('pairwise coupling', () => {
  it('recovers the probabilities that the pairs came from', () => {
    expect(couple(0.5 / 0.8, 0.5 / 0.7, 0.3 / 0.5)).toEqual([0.5, 0.3, 0.2].map((p) => expect.closeTo(p, 6)));
  });

  it('minimises the squared disagreement where the pairs disagree', () => {
    const [ab, ac, bc] = [0.9, 0.4, 0.7];
    const disagreement = (a, b, c) =>
      ((1 - ab) * a - ab * b) ** 2 + ((1 - ac) * a - ac * c) ** 2 + ((1 - bc) * b - bc * c) ** 2;
    let least = Infinity;
    for (let a = 0; a <= 1; a += 0.005)
      for (let b = 0; a + b <= 1; b += 0.005) least = Math.min(least, disagreement(a, b, 1 - a - b));
    expect(disagreement(...couple(ab, ac, bc))).toBeLessThan(least + 1e-4);
  });

  it.each([
    [0, [0.9, 0.4, 0.6]],
    [1, [0.6, 0.4, 0.9]],
    [2, [0.6, 0.1, 0.6]],
  ])('lets the widest margin decide a circle, for class %i', (winner, pairs) => {
    const probabilities = couple(...pairs);
    expect(probabilities.indexOf(Math.max(...probabilities))).toBe(winner);
  });

  it('keeps every probability above zero where the pairs are certain', () => {
    expect(Math.min(...couple(1, 1, 0))).toBeGreaterThan(0);
  });
});
