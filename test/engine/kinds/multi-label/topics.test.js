import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../../dist/engine/base/random.js';
import { modelFromBytes, modelToBytes } from '../../../../dist/engine/model/model-file.js';
import { resolveSettings } from '../../../../dist/engine/settings/resolve.js';
import { chooseForTopic } from '../../../../dist/engine/kinds/multi-label/choice.js';
import { costRatiosFor } from '../../../../dist/engine/kinds/multi-label/cost-ratios.js';
import { MarginHistogram } from '../../../../dist/engine/kinds/multi-label/margin-histogram.js';
import { marginsByRatio } from '../../../../dist/engine/kinds/multi-label/ratio-margins.js';
import { stabilityOf } from '../../../../dist/engine/kinds/multi-label/stability.js';
import { classify, evaluate, train } from '../../../../dist/index.js';
import { NEWS } from '../../../support/documents.js';
import { featuresOf, near, ONE_THREAD, SAMPLE } from '../../../support/engine.js';

describe.each([
  { multiLabel: true },
  { preset: 'TOPICS' },
  { multiLabel: true, kernel: 'RADIAL', costRatioSearch: 'FIXED' },
])('a model with %j', (settings) => {
  it('assigns several topics, one or none', async () => {
    const model = modelFromBytes(modelToBytes(await train(NEWS, settings, ONE_THREAD)));
    const answers = await classify(model, [
      'used report wheat harvest port cargo',
      'report crude barrel',
      'cheap report',
      '',
    ]);
    expect(answers.map(({ categories }) => categories.map(({ category }) => category[0]).sort())).toEqual([
      ['grain', 'ship'],
      ['oil'],
      [],
      [],
    ]);
    expect(answers.map(({ abstention }) => abstention)).toEqual([null, null, 'NO_TOPIC', 'EMPTY_TEXT']);
    const [{ category, categories, suggestions }] = answers;
    expect([category, categories]).toEqual([suggestions[0].category, suggestions.slice(0, 2)]);
    expect(Math.min(...categories.map(({ probability }) => probability))).toBeGreaterThan(0.6);
    expect(model.evaluation).toMatchObject({ documentCount: NEWS.length, microF1: expect.closeTo(1, 1) });
    expect((await evaluate(model, NEWS)).trainedOnCount).toBe(NEWS.length);
  });
});

it('gives the same multi-label model whatever the order of documents and labels, and the threads', async () => {
  const turned = NEWS.map(({ text, labels }) => ({ text, labels: labels.toReversed() })).reverse();
  const [first, second] = [
    await train(NEWS, { multiLabel: true }, ONE_THREAD),
    await train(turned, { multiLabel: true }, { threads: 2 }),
  ];
  expect(Buffer.compare(modelToBytes(first), modelToBytes(second))).toBe(0);
});

it('learns a lone topic against the documents without it', async () => {
  const documents = NEWS.map(({ text, labels }) => ({
    text,
    labels: labels.filter(([name]) => name === 'oil'),
  }));
  const answers = await classify(await train(documents, { multiLabel: true }, ONE_THREAD), [
    'crude barrel',
    'wheat',
  ]);
  expect(answers.map(({ category }) => category)).toEqual([['oil'], null]);
});

it.each([
  [{}, [1, 2, 4, 8, 16, 32]],
  [{ costRatioSearch: 'NONE' }, [1]],
  [{ costRatioSearch: 'FIXED' }, [0.4, 0.61365, 0.94142, 1.44425, 2.21566, 3.3991, 5.21469, 8]],
  [{ costRatios: [3, 1, 3] }, [1, 3]],
])('with %j tries the cost ratios %j for 3 documents in 67', (settings, expected) => {
  expect(costRatiosFor(3, 67, resolveSettings(settings))).toEqual(near(expected));
});

it.each([3, 24])(
  'reaches the same margins from the last solution as from nothing, with %i topics',
  async (topicCount) => {
    const names = [...new Set(SAMPLE.map(({ labels }) => String(labels[0])))].slice(0, topicCount);
    const documents = SAMPLE.filter((_, at) => at % 3 === 0).map(({ labels, ...text }) => ({
      ...text,
      labels: labels.filter((path) => names.includes(String(path))),
    }));
    const { settings, reading } = await featuresOf(documents, {
      preset: 'FAST',
      multiLabel: true,
      tolerance: 1e-4,
      pruning: 0,
    });
    const work = {
      trainingSet: reading.trainingSet,
      settings,
      run: async (task, ...input) => task(...input),
      advance() {},
    };
    const marginsAt = (ratios) =>
      marginsByRatio(
        work,
        Int32Array.of(0, 50, 100),
        names.map(() => ratios),
      );
    const ratios = Array.from({ length: 11 }, (_, step) => 2 ** (step - 5));
    const chained = await marginsAt(ratios);
    for (const step of [0, 3, 10]) {
      const alone = await marginsAt([ratios[step]]);
      const gaps = alone.flatMap(([margins], topic) =>
        Array.from(margins, (margin, row) => Math.abs(margin - chained[topic][step][row])),
      );
      expect(Math.max(...gaps)).toBeLessThan(0.02);
    }
    expect(Math.abs(chained[0][0][0] - chained[0][10][0])).toBeGreaterThan(0.04);
  },
);

describe('a topic’s choice', () => {
  function histogramOf(inside, outside) {
    const histogram = new MarginHistogram();
    for (const margin of inside) histogram.add(margin, true);
    for (const margin of outside) histogram.add(margin, false);
    return histogram;
  }
  // At a threshold of 0, the first finds two of four with no error, and the second all four with four errors.
  const histograms = [
    histogramOf([1, 1, -0.1, -0.1], [-1, -1, -1, -1]),
    histogramOf([1, 1, 1, 1], [1, 1, 1, 1]),
  ];

  it.each([
    [0.5, 1, 5 / 6],
    [2, 8, 5 / 6],
  ])('with beta %d is the cost ratio %d', (beta, costRatio, f) => {
    const choice = chooseForTopic(histograms, [1, 8], { beta, thresholdSearch: false });
    expect(choice).toMatchObject({
      costRatio,
      threshold: 0,
      curve: [
        { precision: 1, recall: 0.5 },
        { precision: 0.5, recall: 1 },
      ],
    });
    expect(Math.max(...choice.curve.map((point) => point.f))).toBeCloseTo(f, 9);
  });

  it('lowers the threshold where that finds more', () => {
    const { costRatio, threshold, curve } = chooseForTopic(histograms, [1, 8], {
      beta: 2,
      thresholdSearch: true,
    });
    expect([costRatio, curve[0].f]).toEqual([1, 1]);
    expect(threshold).toBeLessThan(-0.1);
  });
});

it('gives Disp as the mean over j of F’s deviation over the splits that tested the topic', () => {
  const split = (...scores) => [{ path: ['oil'], documentCount: 99, curve: scores.map((f) => ({ f })) }];
  const [topic] = stabilityOf([split(0.5, 0.8), split(0.7, 0.9), split(null, null)]);
  expect(topic).toMatchObject({ disp: expect.closeTo((10 + 5) / 2, 9), hasTooFewDocuments: true });
  expect(topic.curves).toHaveLength(3);
});

it('leaves the biases where an exact solution has them, although most rows are skipped', async () => {
  const random = seededRandom(1);
  const skewed = (count) => Math.floor(count ** random());
  // Most documents are plainly of one large topic, so they lie far beyond the margins of the others.
  const documents = Array.from({ length: 6000 }, () => {
    const isPlain = random() < 0.6;
    const topic = isPlain ? 0 : skewed(25);
    const word = () => (random() < (isPlain ? 0.7 : 0.15) ? `t${topic}w${skewed(10)}` : `w${skewed(2000)}`);
    return { text: Array.from({ length: 10 }, word).join(' '), labels: [[`t${topic}`]] };
  });
  async function meanBias(tolerance) {
    const settings = { preset: 'TOPICS', costRatioSearch: 'NONE', thresholdSearch: false, tolerance };
    const { biases } = (await train(documents, settings, ONE_THREAD)).parameters.bank;
    return biases.reduce((sum, bias) => sum + bias) / biases.length;
  }
  expect(Math.abs((await meanBias(0.05)) - (await meanBias(0.0001)))).toBeLessThan(0.02);
});
