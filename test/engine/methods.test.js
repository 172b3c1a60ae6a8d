import { describe, expect, it, vi } from 'vitest';
import { modelFromBytes, modelToBytes } from '../../dist/engine/model/model-file.js';
import { LinearBankReader } from '../../dist/engine/learners/svm/bank-reader.js';
import { classify, evaluate, train } from '../../dist/index.js';
import { ENCODER_ADVICE, SHOP, TOO_FEW_DOCUMENTS } from '../support/documents.js';
import { ONE_THREAD, SAMPLE } from '../support/engine.js';

const GROUPS = [...new Set(SAMPLE.map(({ labels }) => labels[0][0]))].slice(0, 3);
const ADS = SAMPLE.filter(({ labels }) => GROUPS.includes(labels[0][0]));
const TRAINING = ADS.filter((_, at) => at % 3 > 0);
const TEST = ADS.filter((_, at) => at % 3 === 0);
const WORDS = { preset: 'FAST', removeStopWords: true };
const quickly = (documents, settings) => train(documents, { ...WORDS, ...settings }, ONE_THREAD);

describe('every method trains, evaluates, saves and serves', () => {
  // Each with its accuracy on the 119 test ads.
  it.each([
    [{ preset: 'CLASSIC' }, 0.9],
    [{ preset: 'CLASSIC', structure: 'TWO_STAGE' }, 0.91],
    [{ structure: 'FLAT' }, 0.94],
    [{ structure: 'FLAT', multiclass: 'DAG' }, 0.94],
    [{ structure: 'FLAT', multiclass: 'ONE_VS_ALL' }, 0.94],
    [{ multiclass: 'ONE_VS_ALL' }, 0.96],
    [{ multiclass: 'ONE_VS_ALL', probabilities: false, routingMargin: 0 }, 0.95],
    [{ probabilities: false }, 0.93],
    [{ grouping: 'CLUSTERING', maxGroupSize: 6 }, 0.96],
    [{ solver: 'SMO' }, 0.95],
    [{ kernel: 'POLYNOMIAL' }, 0.94],
    [{ kernel: 'RADIAL', multiclass: 'DAG' }, 0.81],
    [{ kernel: 'RADIAL', structure: 'FLAT', cacheMegabytes: 1 }, 0.94],
    [{ kernel: 'RADIAL', gamma: 2 ** -23, cost: 2 ** 22 }, 0.95],
    [{ kernel: 'SIGMOID' }, 0.94],
    [{ method: 'ROCCHIO' }, 0.93],
    [{ method: 'ROCCHIO', structure: 'TWO_STAGE' }, 0.92],
    [{ method: 'NAIVE_BAYES', weighting: 'FREQUENCY' }, 0.87],
    [{ method: 'NEAREST_NEIGHBOURS' }, 0.87],
    [{ method: 'LEAST_SQUARES' }, 0.93],
    [{ method: 'NEURAL_NETWORK' }, 0.94],
    [{ extraction: 'LSI', dimensions: 100 }, 0.91],
    [{ extraction: 'CLUSTERS_BY_CATEGORY', dimensions: 60 }, 0.73],
    [{ extraction: 'CLUSTERS_BY_COOCCURRENCE' }, 0.74],
    [{ weighting: 'ENTROPY', stemming: true, selection: 'INFORMATION_GAIN', aggressivity: 0.5 }, 0.93],
    [{ imbalance: 'OVER_SAMPLE', sampleSize: 400, sampling: 'NEAR_BOUNDARY' }, 0.95],
  ])('%j', async (settings, accuracy) => {
    const trained = await quickly(TRAINING, settings);
    const model = modelFromBytes(modelToBytes(trained));
    const measured = await evaluate(model, TEST, ONE_THREAD);
    expect(
      model.warnings.filter((warning) => !TOO_FEW_DOCUMENTS.test(warning) && !ENCODER_ADVICE.test(warning)),
    ).toEqual([]);
    // Within three ads, either way: a simpler method that scored far higher would not be that method.
    expect(Math.abs(measured.accuracy - accuracy)).toBeLessThan(0.03);
    // These test ads happen to be easier than the training ads.
    expect(model.evaluation.accuracy).toBeGreaterThan(accuracy - 0.15);
    expect(model.evaluation.accuracy).toBeLessThan(accuracy);
    expect(await classify(model, TEST)).toEqual(await classify(trained, TEST));

    const { suggestions } = await classify(model, TRAINING[0], { top: 99 });
    if (!model.supportsProbabilities)
      return expect(suggestions).toEqual([{ category: expect.any(Array), probability: null }]);
    expect(suggestions.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(1, 6);
    // Over 119 ads in 15 bins, chance alone gives about 0.07.
    expect(measured.calibrationError).toBeLessThan(settings.method === 'NAIVE_BAYES' ? 0.15 : 0.11);
  });
});

it.each([
  { preset: 'CLASSIC' },
  { kernel: 'RADIAL', imbalance: 'EVEN_SAMPLE', sampleSize: 150 },
  {
    method: 'NEURAL_NETWORK',
    epochs: 2,
    extraction: 'LSI',
    dimensions: 20,
    selection: 'ODDS_RATIO',
    maxTerms: 500,
  },
])('%j is reproduced by its recorded settings, in any order and on any threads', async (settings) => {
  const first = await quickly(TRAINING, settings);
  const second = await train(TRAINING.toReversed(), first.settings, { threads: 2 });
  expect(await classify(second, TEST)).toEqual(await classify(first, TEST));
});

it('asks a flat DAG of k categories exactly k − 1 SVMs', async () => {
  const model = await quickly(SAMPLE, { structure: 'FLAT', multiclass: 'DAG' });
  const [one, all] = ['margin', 'margins'].map((name) => vi.spyOn(LinearBankReader.prototype, name));
  await classify(model, 'oak dining table');
  expect(new Set(one.mock.calls.flat()).size).toBe(model.categories.length - 1);
  expect(one).toHaveBeenCalledTimes(model.categories.length - 1);
  expect(all).not.toHaveBeenCalled();
  vi.restoreAllMocks();
});

describe('the user’s groups', () => {
  const groupsOf = async (...lists) => {
    const { categories } = await quickly(SHOP, { groups: lists.map((paths) => ({ categories: paths })) });
    return Object.fromEntries(categories.map(({ path, group }) => [path[1], group]));
  };

  it('may cross the tree, and leave the rest to it', async () => {
    const listed = [
      ['Vehicles', 'Cars'],
      ['tech', 'phones'],
    ];
    expect(await groupsOf(listed)).toEqual({ Cars: 0, Phones: 0, Computers: 1, Bikes: 2 });
  });

  it('take a whole branch, but for what is listed itself', async () => {
    const found = await groupsOf([['Vehicles'], ['Tech']], [['Tech', 'Phones']]);
    expect(found).toEqual({ Cars: 0, Bikes: 0, Computers: 0, Phones: 1 });
  });

  it('are refused where a path is unknown or listed twice', async () => {
    await expect(groupsOf([['Cars']])).rejects.toThrow('"Cars", but no training document');
    await expect(groupsOf([['Tech']], [['Tech']])).rejects.toThrow('"Tech" in two groups');
  });
});

describe('balancing', () => {
  // Every clock is called one, and yet most texts that say "clock" are antiques.
  const documents = [
    ['table', 'Antiques', 160],
    ['clock', 'Antiques', 40],
    ['clock', 'Clocks', 16],
  ].flatMap(([word, label, count], kind) =>
    Array.from({ length: count }, (_, at) => ({ text: `${word} n${kind}x${at}`, labels: [[label]] })),
  );

  it.each([
    { imbalance: 'ERROR_WEIGHTS' },
    { imbalance: 'ERROR_WEIGHTS', kernel: 'RADIAL' },
    { imbalance: 'ERROR_WEIGHTS', method: 'NAIVE_BAYES' },
    { imbalance: 'OVER_SAMPLE' },
    { imbalance: 'DOWN_SIZE' },
    { imbalance: 'EVEN_SAMPLE', sampleSize: 40 },
  ])('by %j trades accuracy for the recall of the small category', async (settings) => {
    const base = { structure: 'FLAT', categoryNames: false, adaptiveCosts: false, minDocumentFrequency: 2 };
    const plain = (await quickly(documents, { ...base, ...settings, imbalance: 'NONE' })).evaluation;
    const balanced = (await quickly(documents, { ...base, ...settings })).evaluation;
    expect(balanced.macroRecall).toBeGreaterThan(plain.macroRecall + 0.2);
    expect(balanced.accuracy).toBeLessThan(plain.accuracy);
  });
});

describe('too large a training is refused', () => {
  const numbered = (count, categoryCount) =>
    Array.from({ length: count }, (_, at) => ({ text: `item w${at}`, labels: [[`c${at % categoryCount}`]] }));

  it.each([
    [{ structure: 'FLAT' }, 6000, 3000, /4,498,500 SVMs.*TWO_STAGE.*ONE_VS_ALL/],
    [{ kernel: 'RADIAL' }, 100_001, 2, /100,001 documents.*LINEAR.*EVEN_SAMPLE/],
    [{ extraction: 'LSI', dimensions: 2000 }, 70_000, 2, /2000 dimensions.*maxTerms/],
    [{ method: 'NEURAL_NETWORK', hiddenUnits: 2000 }, 70_000, 2, /network.*hiddenUnits/],
    [{ imbalance: 'OVER_SAMPLE', sampleSize: 1e9 }, 10, 2, /1,000,000,000 documents.*sampleSize/],
    [{ kernel: 'POLYNOMIAL', gamma: 1e6, degree: 10 }, 10, 2, /overflow.*gamma/],
  ])('for %j', async (settings, count, categoryCount, message) => {
    await expect(quickly(numbered(count, categoryCount), settings)).rejects.toMatchObject({
      code: 'UNTRAINABLE',
      message: expect.stringMatching(message),
    });
  });
});
