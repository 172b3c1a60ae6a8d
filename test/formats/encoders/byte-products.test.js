import { expect, it } from 'vitest';
import { byteMatrixOf } from '../../../dist/formats/encoders/network/byte-products.js';

const INPUT_SIZE = 4;
const LARGEST_INPUT = 255;

it.each([[[1, 1, 0.5, -0.25]], [[0.25, 0.5, -1, -0.99]], [[1, -1, 0, 0.75]]])(
  'rounds the weights %j so that no two neighbouring products pass 16 bits',
  (weights) => {
    const { values, scales } = byteMatrixOf(Float32Array.from(weights), INPUT_SIZE);
    for (const at of [0, 2])
      expect(LARGEST_INPUT * Math.abs(values[at] + values[at + 1])).toBeLessThan(2 ** 15);
    weights.forEach((weight, at) => expect(Math.abs(values[at] * scales[0] - weight)).toBeLessThan(0.01));
  },
);
