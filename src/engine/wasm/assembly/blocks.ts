// Sparse rows times a dense block that is 16 floats wide, so that reading an entry once serves 16 vectors.

const BLOCK_ROW_BYTES: usize = 64;

/** Each row's sums start from its bias. `out` gets 16 runs of `rowCount` sums, one for each column of the block. */
export function multiplyBlock(
  start: usize,
  index: usize,
  value: usize,
  rowCount: usize,
  biases: usize,
  block: usize,
  out: usize,
): void {
  const outStride = rowCount << 2;
  for (let row: usize = 0; row < rowCount << 2; row += 4) {
    let sum0 = v128.load32_splat(biases + row);
    let sum1 = sum0, sum2 = sum0, sum3 = sum0;
    const end = <usize>load<u32>(start + row, 4) << 2;
    for (let at = <usize>load<u32>(start + row) << 2; at < end; at += 4) {
      const values = block + <usize>load<u32>(index + at) * BLOCK_ROW_BYTES;
      const factor = v128.load32_splat(value + at);
      sum0 = f32x4.add(sum0, f32x4.mul(factor, v128.load(values)));
      sum1 = f32x4.add(sum1, f32x4.mul(factor, v128.load(values, 16)));
      sum2 = f32x4.add(sum2, f32x4.mul(factor, v128.load(values, 32)));
      sum3 = f32x4.add(sum3, f32x4.mul(factor, v128.load(values, 48)));
    }
    spread(out + row, outStride, sum0);
    spread(out + row + 4 * outStride, outStride, sum1);
    spread(out + row + 8 * outStride, outStride, sum2);
    spread(out + row + 12 * outStride, outStride, sum3);
  }
}

@inline
function spread(out: usize, stride: usize, sums: v128): void {
  v128.store32_lane(out, sums, 0);
  v128.store32_lane(out + stride, sums, 1);
  v128.store32_lane(out + 2 * stride, sums, 2);
  v128.store32_lane(out + 3 * stride, sums, 3);
}
