// Dot products of vectors of bytes. The sums are integers, so they are the same in any order.

const BYTES_PER_STEP: usize = 16;

@inline
function addStep(sum: v128, row: usize, low: v128, high: v128): v128 {
  const products = i32x4.add(i32x4.dot_i16x8_s(v128.load8x8_s(row), low), i32x4.dot_i16x8_s(v128.load8x8_s(row, 8), high));
  return i32x4.add(sum, products);
}

/** The first two lanes hold the sums of `a`'s halves, and the last two those of `b`'s. */
@inline
function addPairs(a: v128, b: v128): v128 {
  return i32x4.add(i32x4.shuffle(a, b, 0, 2, 4, 6), i32x4.shuffle(a, b, 1, 3, 5, 7));
}

/** Sets `out` to each row's dot product with `query`, times the row's scale. `query` holds i16, and zeros after `size`. */
export function dotRows(query: usize, rows: usize, scales: usize, count: usize, size: usize, out: usize): void {
  let row: usize = 0;
  // Four rows share each load of the query.
  for (; row + 4 <= count; row += 4, rows += 4 * size) {
    let first = i32x4.splat(0);
    let second = first;
    let third = first;
    let fourth = first;
    for (let at: usize = 0; at < size; at += BYTES_PER_STEP) {
      const low = v128.load(query + (at << 1));
      const high = v128.load(query + (at << 1), 16);
      first = addStep(first, rows + at, low, high);
      second = addStep(second, rows + size + at, low, high);
      third = addStep(third, rows + 2 * size + at, low, high);
      fourth = addStep(fourth, rows + 3 * size + at, low, high);
    }
    const dots = f32x4.convert_i32x4_s(addPairs(addPairs(first, second), addPairs(third, fourth)));
    v128.store(out + (row << 2), f32x4.mul(dots, v128.load(scales + (row << 2))));
  }
  for (; row < count; row++, rows += size) {
    let sum = i32x4.splat(0);
    for (let at: usize = 0; at < size; at += BYTES_PER_STEP)
      sum = addStep(sum, rows + at, v128.load(query + (at << 1)), v128.load(query + (at << 1), 16));
    const pairs = addPairs(sum, sum);
    const dot = i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1);
    store<f32>(out + (row << 2), <f32>dot * load<f32>(scales + (row << 2)));
  }
}
