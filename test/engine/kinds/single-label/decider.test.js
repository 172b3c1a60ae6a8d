import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Ranking } from '../../../../dist/engine/base/ranking.js';
import { emptyAnswers } from '../../../../dist/engine/kinds/answers.js';
import { Decider } from '../../../../dist/engine/kinds/single-label/scoring/decider.js';
import { near } from '../../../support/engine.js';
import { HIERARCHY, observe, SETTINGS } from '../../../support/hierarchy.js';

// The categories in play have the margins 0.5, 0.25, −1 and 0, so these weights give them odds of 4, 2, 1/16 and 1.
// The group out of play gets odds of 15/16, which makes 8 in all. It divides them 12 to 3, by its sizes plus one.
const signalWeights = { categoryMargin: 4 * Math.LN2, unasked: Math.log(15 / 16) };
const OTHERS = { 1: 2, 3: 1, 4: 3 / 4, 5: 3 / 16, 2: 1 / 16 };

const deciderWith = (winnerSigmoid) =>
  new Decider(HIERARCHY, SETTINGS, { pairSigmoid: { slope: 1, sizeTilt: 0 }, signalWeights, winnerSigmoid });

function probabilitiesWith(winnerSigmoid, top = 6) {
  const ranking = new Ranking(top);
  deciderWith(winnerSigmoid).decide(observe([[1, 0]]), 0, ranking);
  return [[...ranking.categories], [...ranking.probabilities]];
}

function expected(winner) {
  const order = [1, 3, 4, 5, 2];
  return [[0, ...order], near([winner, ...order.map((category) => ((1 - winner) * OTHERS[category]) / 4)])];
}

describe('the decider', () => {
  it('gives the softmax of the scores', () => {
    expect(probabilitiesWith({ slope: 1, offset: 0 })).toEqual(expected(1 / 2));
  });

  it('calibrates the winner, and scales the others to what is left', () => {
    expect(probabilitiesWith({ slope: 1, offset: Math.log(3) })).toEqual(expected(3 / 4));
  });

  it('never calibrates the winner to below the runner-up', () => {
    expect(probabilitiesWith({ slope: 1, offset: -10 })).toEqual(expected(1 / 3));
  });

  it('gives the same probabilities to a shorter ranking', () => {
    expect(probabilitiesWith({ slope: 1, offset: 0 }, 2)).toEqual([[0, 1], near([1 / 2, 1 / 4])]);
  });

  it('ranks merged and closed categories by the sums of all probabilities', () => {
    const decider = deciderWith({ slope: 1, offset: 0 });
    const observations = observe([[1, 0]]);
    const all = new Float64Array(6);
    decider.spread(observations, 0, all);
    const anySets = fc.array(fc.integer({ min: -1, max: 5 }), { minLength: 6, maxLength: 6 });
    const check = (sets, top) => {
      const representatives = Int32Array.from(sets, (set) => (set < 0 ? -1 : sets.indexOf(set)));
      const totals = all.map((_, each) =>
        all.reduce((sum, part, at) => sum + (representatives[at] === each ? part : 0), 0),
      );
      const answers = emptyAnswers(1, top);
      const [openTotal] = decider.answer(observations, answers, decider.openingsOf(representatives));
      const best = [...totals].sort((a, b) => b - a).slice(0, top);
      expect([...answers.probabilities]).toEqual(near(best));
      expect(Array.from(answers.categories, (category) => totals[category] ?? 0)).toEqual(near(best));
      expect(openTotal).toBeCloseTo(
        totals.reduce((sum, total) => sum + total),
        9,
      );
    };
    fc.assert(fc.property(anySets, fc.integer({ min: 1, max: 6 }), check), { seed: 1 });
  });

  it.each([
    ['the winner', 0, 1, 1 / 2],
    ['a category out of play', 5, 5, 3 / 128],
    ['a category that the model lacks', 6, null, 1e-15],
  ])('judges a document of %s', (_, label, rank, probability) => {
    const outcome = deciderWith({ slope: 1, offset: 0 }).judge(observe([[1, 0]]), 0, {
      document: 7,
      actual: [label],
    });
    expect(outcome).toMatchObject({
      document: 7,
      predicted: [0],
      routedTo: 0,
      rank,
      ...near({ probability: 1 / 2, logLoss: -Math.log(probability) }),
    });
  });

  it('judges a text without features as unanswered', () => {
    const outcome = deciderWith({ slope: 1, offset: 0 }).judge(observe([[0, 0]]), 0, {
      document: 0,
      actual: [0],
    });
    expect(outcome).toMatchObject({ predicted: [], probability: null, routedTo: null });
  });
});
