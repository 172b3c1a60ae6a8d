import { expect, it } from 'vitest';
import { indices } from '../../../../dist/engine/base/number-lists.js';
import { seededRandom } from '../../../../dist/engine/base/random.js';
import { centred, rowOf } from '../../../../dist/engine/learners/dense/dense-rows.js';
import { solveDenseTile } from '../../../../dist/engine/learners/dense/dense-svms.js';
import { RowMultiplier } from '../../../../dist/engine/learners/dense/row-multiplier.js';
import { Wasm } from '../../../../dist/engine/wasm/wasm.js';

it('multiplies rows whose length is no multiple of a SIMD step', () => {
  const rows = {
    size: 3,
    values: Int8Array.of(1, 2, 3, -127, 0, 127, 5, 5, 5),
    scales: Float32Array.of(1, 2, 0.5),
  };
  const multiplier = new RowMultiplier(new Wasm(), rows);
  expect([...multiplier.dots(rowOf(rows, 0))]).toEqual([14, 508, 15]);
  expect([...multiplier.dots(rowOf(rows, 2), 1, 3)]).toEqual([0, 18.75]);
});

it('learns a rare and a common class among more rows than a tile takes', () => {
  const [size, count, random] = [20, 40_000, seededRandom(1)];
  const classes = indices(count).map((row) => (row % 1000 === 0 ? 0 : row % 2 ? 1 : 2 + (row % 18)));
  const values = new Int8Array(count * size).map(
    (_, at) => 30 * (random() - 0.5) + (at % size === classes[Math.floor(at / size)] ? 100 : 0),
  );
  const vectors = centred(values, new Float32Array(size));
  const machines = [0, 1].map((id) => ({ id, positive: [id], positiveCost: 1, negativeCost: 1 }));
  const svms = solveDenseTile(vectors, { rows: indices(count), classes, classCount: size }, machines, 1);
  const multiplier = new RowMultiplier(new Wasm(), vectors);
  for (const { id } of machines) {
    const wrong = multiplier
      .dots(rowOf(svms, id))
      .filter((dot, row) => dot + svms.biases[id] > 0 !== (classes[row] === id));
    expect(wrong).toHaveLength(0);
  }
});
