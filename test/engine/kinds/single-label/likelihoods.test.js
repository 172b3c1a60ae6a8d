import { expect, it } from 'vitest';
import { fitLikelihoods } from '../../../../dist/engine/kinds/single-label/hierarchy/likelihoods.js';
import { readerOf } from '../../../../dist/engine/learners/banks.js';
import { packBank } from '../../../../dist/engine/learners/svm/linear-bank.js';
import { LocalMatrix } from '../../../../dist/engine/learners/svm/local-matrix.js';
import { Wasm } from '../../../../dist/engine/wasm/wasm.js';
import { matrixOf } from '../../../support/hierarchy.js';

it('gives the log likelihood of multinomial naive Bayes, smoothed by 0.003', () => {
  const training = matrixOf([
    [0.003, 0.009, 0],
    [0.003, 0, 0],
    [0, 0, 0.021],
    [0.006, 0, 0],
  ]);
  const problem = {
    rows: Int32Array.of(0, 1, 2, 3),
    classes: Int32Array.of(0, 0, 1, 1),
    classCount: 2,
    heldOut: Uint8Array.of(0, 0, 0, 1),
  };
  const { draft, final } = fitLikelihoods(new LocalMatrix(new Wasm(), training, problem), problem, 2, 3);
  expect([...final.logTotals]).toEqual([expect.closeTo(Math.log(8), 5), expect.closeTo(Math.log(12), 5)]);
  const { tiles, logTotals } = draft;
  // In units of the smoothing, the draft's sums are 2, 3, 0 and 0, 0, 7. One is added to each.
  const termProbabilities = [
    [3 / 8, 4 / 8, 1 / 8],
    [1 / 10, 1 / 10, 8 / 10],
  ];
  const text = [1, 2, 0.5];

  // A bank has the categories' SVMs first, and the likelihoods behind them.
  const bank = packBank(tiles, 3);
  const reader = readerOf([bank]);
  reader.setMatrix(matrixOf([text]));
  const { values } = reader.margins(bank, Int32Array.of(0));

  expect([...logTotals]).toEqual([expect.closeTo(Math.log(8), 5), expect.closeTo(Math.log(10), 5)]);
  termProbabilities.forEach((probabilities, category) => {
    const expected = text.reduce((sum, count, term) => sum + count * Math.log(probabilities[term]), 0);
    // Weights are rounded to 8 bits, which moves this sum by less than 0.006.
    expect(Math.abs(values[2 + category] - 3.5 * logTotals[category] - expected)).toBeLessThan(0.006);
  });
});
