// A setting that training ignored would still give a good model, so each is shown to change what is learnt.
import { createHash } from 'node:crypto';
import { describe, expect, it, vi } from 'vitest';
import { pack } from '../../../dist/engine/base/packing.js';
import { KernelEvaluator } from '../../../dist/engine/learners/svm/kernels.js';
import { trainingSettingsSchema } from '../../../dist/engine/settings/resolve.js';
import { train } from '../../../dist/index.js';
import { PRICED } from '../../support/attributes.js';
import { ONE_THREAD, SAMPLE } from '../../support/engine.js';

const PATHS = [...new Set(SAMPLE.map(({ labels }) => String(labels[0])))].sort().slice(0, 6);
/** Two branches of the tree, with categories of unequal size. */
const ADS = PATHS.flatMap((path, at) =>
  SAMPLE.filter(({ labels }) => String(labels[0]) === path).slice(0, 4 + at),
);

const SELECTED = { selection: 'CHI_SQUARE', maxTerms: 300 };
const TOPICS = { multiLabel: true };
const POLYNOMIAL = { kernel: 'POLYNOMIAL' };
const NETWORK = { method: 'NEURAL_NETWORK', hiddenUnits: 8, epochs: 2 };

/** For each setting: the values to try, and the other settings that it needs in order to apply. */
const VALUES = {
  preset: [['FAST', 'CLASSIC', 'TOPICS']],
  language: [['nl'], { removeStopWords: true }],
  removeStopWords: [[true]],
  stopWords: [[['with']]],
  stemming: [[true]],
  stemDictionary: [[[{ word: 'with', stem: 'and' }]]],
  wordNgrams: [
    [
      { min: 1, max: 1 },
      { min: 2, max: 2 },
    ],
  ],
  letterNgrams: [
    [
      { min: 4, max: 4 },
      { min: 3, max: 4 },
      { min: 4, max: 5 },
    ],
  ],
  firstWord: [[false]],
  titleWeight: [[1]],
  blockWeights: [
    [
      { words: 2, phrases: 0.5, letters: 1 },
      { words: 0.7, phrases: 2, letters: 1 },
      { words: 0.7, phrases: 0.5, letters: 2 },
    ],
  ],
  categoryNames: [[false]],
  weighting: [['BOOLEAN', 'FREQUENCY', 'TF_IDF', 'TFC', 'LTC', 'ENTROPY']],
  selection: [
    [
      'MUTUAL_INFORMATION',
      'INFORMATION_GAIN',
      'CORRELATION_COEFFICIENT',
      'CHI_SQUARE',
      'RELEVANCY_SCORE',
      'ODDS_RATIO',
    ],
    { maxTerms: 300, selectionCombination: 'WEIGHTED_MEAN' },
  ],
  selectionCombination: [['WEIGHTED_MEAN'], SELECTED],
  relevancyDamping: [[0.001], { ...SELECTED, selection: 'RELEVANCY_SCORE' }],
  aggressivity: [[0.5]],
  maxTerms: [[300]],
  minDocumentFrequency: [[2]],
  minPhraseFrequency: [[1]],
  extraction: [['LSI', 'CLUSTERS_BY_CATEGORY', 'CLUSTERS_BY_COOCCURRENCE'], { dimensions: 10 }],
  dimensions: [[10], { extraction: 'LSI' }],
  imbalance: [['ERROR_WEIGHTS', 'OVER_SAMPLE', 'DOWN_SIZE', 'EVEN_SAMPLE'], { sampleSize: 36 }],
  sampling: [['NEAR_BOUNDARY'], { imbalance: 'DOWN_SIZE' }],
  sampleSize: [[36], { imbalance: 'DOWN_SIZE' }],
  method: [
    ['ROCCHIO', 'NAIVE_BAYES', 'NEAREST_NEIGHBOURS', 'LEAST_SQUARES', 'NEURAL_NETWORK'],
    { structure: 'FLAT', multiclass: 'ONE_VS_ALL', adaptiveCosts: false, epochs: 2, hiddenUnits: 8 },
  ],
  structure: [['FLAT'], { categoryMargins: true }],
  // A DAG has the SVMs of ONE_VS_ONE and asks fewer of them, which methods.test.js counts.
  multiclass: [['ONE_VS_ALL']],
  probabilities: [[false]],
  grouping: [['CLUSTERING']],
  groups: [[[{ categories: [ADS[0].labels[0], ADS.at(-1).labels[0]] }]]],
  maxGroupSize: [[2]],
  routingMargin: [[0, 3]],
  categoryMargins: [[false], { categoryLikelihoods: false }],
  categoryLikelihoods: [[false]],
  multiLabel: [[true], { structure: 'FLAT', multiclass: 'ONE_VS_ALL', adaptiveCosts: false }],
  costRatioSearch: [['FIXED', 'NONE'], TOPICS],
  costRatios: [[[3]], TOPICS],
  thresholdSearch: [[false], TOPICS],
  beta: [[0.2], TOPICS],
  kernel: [['POLYNOMIAL', 'RADIAL', 'SIGMOID'], { solver: 'SMO' }],
  gamma: [[0.1], POLYNOMIAL],
  degree: [[2], POLYNOMIAL],
  kernelOffset: [[3], POLYNOMIAL],
  solver: [['SMO'], { loss: 'HINGE', categoryLikelihoods: false }],
  cost: [[0.1]],
  costSearch: [[true], { cost: 0.02, adaptiveCosts: false, structure: 'FLAT', probabilities: false }],
  adaptiveCosts: [[false]],
  loss: [['HINGE']],
  tolerance: [[0.001]],
  smoTolerance: [[0.5], { solver: 'SMO' }],
  maxIterations: [[1]],
  pruning: [[0.2]],
  neighbours: [[1], { method: 'NEAREST_NEIGHBOURS' }],
  hiddenUnits: [[4], NETWORK],
  epochs: [[1], NETWORK],
  seed: [[2]],
  tune: [
    [true],
    {
      preset: 'FAST',
      structure: 'FLAT',
      probabilities: false,
      weighting: 'FREQUENCY',
      method: 'NEAREST_NEIGHBOURS',
    },
  ],
};

/** Leaves out the model's record of its settings, which would differ even where training ignored them. */
async function whatIsLearnt(documents, settings) {
  const { vocabulary, parameters } = await train(documents, settings, ONE_THREAD);
  return createHash('sha256').update(pack({ vocabulary, parameters })).digest('hex');
}

const baselines = new Map();

it.each(Object.entries(VALUES))('each value of %s gives another model', async (name, [values, needed]) => {
  if (!baselines.has(needed)) baselines.set(needed, await whatIsLearnt(ADS, needed));
  const models = [baselines.get(needed)];
  for (const value of values) models.push(await whatIsLearnt(ADS, { ...needed, [name]: value }));
  expect(models.map((model) => models.indexOf(model))).toEqual([...models.keys()]);
});

const TESTED_APART = {
  async input() {
    const documents = ['1:1', '1:2', '2:1', '2:2'].map((text) => ({ text, labels: [[text[0]]] }));
    expect(await whatIsLearnt(documents, { input: 'VECTORS' })).not.toBe(
      await whatIsLearnt(documents, { preset: 'FAST' }),
    );
  },

  async attributeWeight() {
    const models = await Promise.all(
      [0, 0.7, 2].map((attributeWeight) => whatIsLearnt(PRICED, { attributeWeight })),
    );
    expect(new Set(models).size).toBe(3);
  },

  // The cache changes the work, and not the model.
  async cacheMegabytes() {
    const halves = SAMPLE.map((ad, at) => ({ ...ad, labels: [[at < 360 ? 'first' : 'second']] }));
    const fill = vi.spyOn(KernelEvaluator.prototype, 'fill');
    const counts = [];
    for (const cacheMegabytes of [1, 256]) {
      await train(halves, { preset: 'FAST', kernel: 'RADIAL', cacheMegabytes }, ONE_THREAD);
      counts.push(fill.mock.calls.length);
      fill.mockClear();
    }
    fill.mockRestore();
    expect(counts[0]).toBeGreaterThan(counts[1]);
  },

  async tuneSeconds() {
    const timeout = vi.spyOn(AbortSignal, 'timeout').mockReturnValue(AbortSignal.abort());
    const { warnings } = await train(ADS, { tune: true, tuneSeconds: 7 }, ONE_THREAD);
    expect(timeout.mock.calls).toEqual([[7000]]);
    timeout.mockRestore();
    expect(warnings[0]).toContain('The time was up');
  },
};

describe('a setting that needs other documents or another check', () => {
  it.each(Object.entries(TESTED_APART))('%s has an effect', (_, check) => check());
});

it('leaves no setting out', () => {
  // The last two need a download, and have their tests in meaning.test.js and names.
  expect([...Object.keys(VALUES), ...Object.keys(TESTED_APART), 'encoder', 'answerByName'].sort()).toEqual(
    Object.keys(trainingSettingsSchema.shape).sort(),
  );
});
