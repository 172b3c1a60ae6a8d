import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../../dist/engine/base/random.js';
import { LinearBankReader } from '../../../../dist/engine/learners/svm/bank-reader.js';
import { packBank } from '../../../../dist/engine/learners/svm/linear-bank.js';
import { featuresOf, rowOf, SAMPLE } from '../../../support/engine.js';

/** Early features get dense rows, later ones sparse rows or none. */
function randomMachines(count, featureCount) {
  const random = seededRandom(count);
  return Array.from({ length: count }, (_, id) => {
    const weights = new Map([[0, 127]]);
    for (let drawn = 0; drawn < 60; drawn++)
      weights.set(1 + Math.floor(random() ** 4 * (featureCount - 1)), Math.round(254 * random()) - 127);
    return { id, weights, bias: id % 7 };
  });
}

const tileOf = ({ id, weights, bias }) => ({
  machineIds: [id],
  scales: [1],
  biases: [bias],
  features: Int32Array.from(weights.keys()),
  start: Int32Array.from({ length: weights.size + 1 }, (_, at) => at),
  entries: Int32Array.from(weights.values(), (weight) => (id << 8) | (weight & 0xff)),
});

describe('a bank', () => {
  // The sizes at which a machine's number and a row's offset outgrow their bytes.
  it.each([1, 5, 17, 256, 257, 2500])(
    'gives the margins of %i machines, all at once and singly',
    async (count) => {
      const { matrix } = await featuresOf(SAMPLE.filter((_, at) => at % 12 === 0));
      const machines = randomMachines(count, matrix.featureCount);
      const bank = packBank(machines.map(tileOf).toReversed(), matrix.featureCount);
      const reader = new LinearBankReader([bank]);
      reader.setMatrix(matrix);
      const rows = Int32Array.from(matrix.squaredNorms.keys()).reverse();
      const { values, stride } = reader.margins(bank, rows);
      let largestError = 0;
      rows.forEach((row, at) => {
        const vector = rowOf(matrix, row);
        reader.open(bank, row);
        for (const { id, weights, bias } of machines) {
          let expected = bias;
          for (const [feature, weight] of weights) expected += weight * (vector.get(feature) ?? 0);
          const errors = [values[at * stride + id] - expected, reader.margin(id) - expected];
          largestError = Math.max(largestError, ...errors.map(Math.abs));
        }
      });
      expect(largestError).toBeLessThan(1e-3);
    },
  );
});
