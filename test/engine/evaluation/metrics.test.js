import { describe, expect, it } from 'vitest';
import { measure, NO_ANSWER } from '../../../dist/engine/evaluation/metrics.js';

describe('metrics', () => {
  const outcome = (actual, predicted, probability, wasRoutedRight = true) => ({
    actual,
    predicted,
    probability,
    wasRoutedRight,
  });
  const evaluation = measure(
    [
      outcome(0, 0, 0.9),
      outcome(0, 0, 0.9),
      outcome(0, 1, 0.9, false),
      outcome(1, 1, 0.5),
      outcome(1, NO_ANSWER, null, false),
    ],
    [['a'], ['b'], ['c']],
  );

  it('count an abstention as an error', () => {
    expect(evaluation).toMatchObject({
      documentCount: 5,
      accuracy: 0.6,
      microF1: 2 / 3,
      routerAccuracy: 0.6,
    });
  });

  it('are null for a category where they cannot be estimated, which macro F1 leaves out', () => {
    expect(evaluation.categories).toEqual([
      { path: ['a'], precision: 1, recall: 2 / 3, f1: 0.8, support: 3 },
      { path: ['b'], precision: 0.5, recall: 0.5, f1: 0.5, support: 2 },
      { path: ['c'], precision: null, recall: null, f1: null, support: 0 },
    ]);
    expect(evaluation.macroF1).toBeCloseTo(0.65, 9);
  });

  it('weigh each bin’s calibration error by its answers', () => {
    expect(evaluation.calibrationError).toBeCloseTo((0.7 + 0.5) / 4, 9);
  });

  it('list confusions', () => {
    expect(evaluation.confusions).toEqual([{ actual: ['a'], predicted: ['b'], count: 1 }]);
  });
});
