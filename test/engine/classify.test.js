import { beforeAll, describe, expect, it } from 'vitest';
import { classify, train } from '../../dist/index.js';
import { SHOP } from '../support/documents.js';
import { ONE_THREAD, SAMPLE } from '../support/engine.js';

const unseen = SAMPLE.filter((_, at) => at % 2 === 1);
let model;

beforeAll(async () => {
  model = await train(
    SAMPLE.filter((_, at) => at % 2 === 0),
    {},
    ONE_THREAD,
  );
});

describe('classifying', () => {
  it('ranks every category once, the answer first, with probabilities that sum to 1', async () => {
    for (const { category, probability, suggestions } of await classify(model, unseen, { top: 1000 })) {
      const probabilities = suggestions.map((each) => each.probability);
      expect(suggestions[0]).toEqual({ category, probability });
      expect(new Set(suggestions.map((each) => each.category)).size).toBe(model.categories.length);
      expect(probabilities).toEqual(probabilities.toSorted((a, b) => b - a));
      expect(probabilities.reduce((sum, each) => sum + each)).toBeCloseTo(1, 9);
    }
  });

  it('cuts the same ranking at top', async () => {
    const all = await classify(model, unseen, { top: 1000 });
    expect((await classify(model, unseen)).map(({ suggestions }) => suggestions)).toEqual(
      all.map(({ suggestions }) => suggestions.slice(0, 3)),
    );
  });

  it('answers a text the same alone, in a batch of any size, on other threads and with a final newline', async () => {
    const texts = unseen.map(({ title, description, text }) => [title, text, description].join(' '));
    const alone = [];
    for (const text of texts) alone.push(await classify(model, `${text}\n`));
    expect(await classify(model, [...texts, ...texts], { threads: 2 })).toEqual([...alone, ...alone]);
    const many = await classify(model, Array(60).fill(texts).flat(), ONE_THREAD);
    expect(many.slice(-texts.length)).toEqual(alone);
  });

  it('abstains with a reason, and keeps each text’s place', async () => {
    const answers = await classify(model, ['', ' \t', 'ყყყ', unseen[0], {}]);
    expect(answers.map(({ abstention }) => abstention)).toEqual([
      'EMPTY_TEXT',
      'EMPTY_TEXT',
      'NO_KNOWN_TERMS',
      null,
      'EMPTY_TEXT',
    ]);
  });

  it('abstains under minProbability, and still suggests', async () => {
    const answers = await classify(model, unseen, { minProbability: 0.8 });
    const reasons = answers.map(({ suggestions }) =>
      suggestions[0].probability < 0.8 ? 'LOW_PROBABILITY' : null,
    );
    expect(new Set(reasons).size).toBe(2);
    expect(answers.map(({ abstention }) => abstention)).toEqual(reasons);
  });

  it('keeps probabilities within 0 to 1 on separable data', async () => {
    const answers = await classify(await train(SHOP, {}, ONE_THREAD), SHOP, { top: 4 });
    const probabilities = answers.flatMap(({ suggestions }) => suggestions.map((each) => each.probability));
    expect(probabilities.filter((each) => !(each >= 0 && each <= 1))).toEqual([]);
  });

  it('gives a DAG’s winner without a probability, and refuses a threshold', async () => {
    const dag = await train(SHOP, { multiclass: 'DAG' }, ONE_THREAD);
    const winner = { category: ['Vehicles', 'Cars'], probability: null };
    expect(await classify(dag, 'diesel sedan')).toEqual({
      ...winner,
      abstention: null,
      fallback: null,
      suggestions: [winner],
    });
    await expect(classify(dag, 'sedan', { minProbability: 0.5 })).rejects.toThrow(/needs probabilities/);
  });

  it.each([
    [['sofa', 7], {}, /Text 2 must be a string/],
    ['sofa', { top: 0 }, /top must be/],
    ['sofa', { threads: 0 }, /threads must be/],
  ])('refuses %j with %j', async (input, options, message) => {
    await expect(classify(model, input, options)).rejects.toThrow(message);
  });
});
