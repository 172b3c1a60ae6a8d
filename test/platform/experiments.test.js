import { beforeAll, expect, it } from 'vitest';
import { NEWS, SHOP } from '../support/documents.js';
import { serveForTests } from '../support/server.js';

const { api } = await serveForTests();
const TRIALS =
  'finishedCount trials { nodes { id parameters error figures { trainingSeconds modelBytes metrics { accuracy { mean deviation } } } } }';

const start = (input) => api.mutate('startExperiment', input, 'experiment { id } job { id }');
const read = ({ id }, selection = TRIALS) => api.get(`{ experiment(id: "${id}") { ${selection} } }`);
let shop;

beforeAll(async () => {
  shop = await api.corpusWith('shop', SHOP);
});

it('runs a grid, goes on past a trial that fails, and trains a model from the best', async () => {
  const grid = [
    { setting: 'maxTerms', values: [1, 500] },
    { setting: 'minDocumentFrequency', values: [1, 99] },
  ];
  const { experiment, job } = await start({
    corpusId: shop.id,
    grid,
    settings: { preset: 'FAST' },
    validation: { folds: 2 },
  });
  expect(await api.finished(job.id)).toMatchObject({
    status: 'SUCCEEDED',
    warnings: [expect.stringContaining('2 of 4 trials failed')],
  });
  const { trials, csv } = await read(
    experiment,
    `csv(table: TRIALS) ${TRIALS.replace('trials', 'trials(bestBy: ACCURACY)')}`,
  );
  const [best, worse, failed] = trials.nodes;
  expect(best).toMatchObject({
    parameters: { maxTerms: 500 },
    figures: { metrics: { accuracy: { mean: 1, deviation: 0 } } },
  });
  expect(worse.figures.metrics.accuracy.mean).toBeLessThan(0.6);
  expect(failed).toMatchObject({ figures: null, error: expect.stringContaining('minDocumentFrequency') });
  expect(csv.trimEnd().split('\r\n')).toHaveLength(5);

  await api.finished(
    (await api.mutate('trainModelFromTrial', { trialId: best.id, name: 'best' }, 'job { id }')).job.id,
  );
  expect(await api.get('{ model(ref: "best") { documentCount settings } }')).toMatchObject({
    documentCount: 32,
    settings: { maxTerms: 500, firstWord: false },
  });
  expect((await api.mutate('deleteExperiment', experiment)).userErrors).toEqual([]);
  expect(await api.get(`{ node(id: "${best.id}") { id } }`)).toBeNull();
});

it('is running until it is cancelled, and cannot be resumed meanwhile', async () => {
  const id = await api.occupyQueue(shop);
  const { experiment } = await api.get(`{ job(id: "${id}") { experiment { id } } }`);
  expect((await api.mutate('resumeExperiment', experiment)).userErrors).toMatchObject([{ code: 'IN_USE' }]);
  expect(await read(experiment, 'running')).toEqual({ running: true });
  await api.act('cancelJob', { id });
  expect(await read(experiment, 'running')).toEqual({ running: false });
});

it('keeps finished trials through a cancellation, and resumes only on the same documents', async () => {
  const corpus = await api.corpusWith('resumed', SHOP);
  const grid = [{ setting: 'seed', values: [...Array(24).keys()] }];
  const startAndCancel = () =>
    api.cancelledExperiment({ corpusId: corpus.id, grid, validation: { folds: 2 } });
  const experiment = await startAndCancel();
  const before = await read(experiment);
  expect(before.finishedCount).toBeLessThan(24);
  await api.finished((await api.mutate('resumeExperiment', experiment, 'job { id }')).job.id);
  const after = await read(experiment);
  expect(after.finishedCount).toBe(24);
  const kept = before.trials.nodes.filter(({ figures }) => figures);
  expect(kept).toHaveLength(before.finishedCount);
  expect(after.trials.nodes).toEqual(expect.arrayContaining(kept));

  const other = await startAndCancel();
  await api.mutate('addDocuments', {
    corpusId: corpus.id,
    documents: [{ text: 'coupe', labels: [['Vehicles', 'Cars']] }],
  });
  expect((await api.mutate('resumeExperiment', other)).userErrors[0].message).toContain('has changed');
});

it('tests on a separate corpus, or on the newest documents', async () => {
  const test = await api.corpusWith(
    'test',
    ['sedan', 'laptop'].map((text) => ({ text, labels: [['vehicles', 'cars']] })),
  );
  const dated = await api.corpusWith(
    'dated',
    SHOP.map((document, at) => ({ ...document, date: new Date(Date.UTC(2024, 0, 1 + at)) })),
  );
  const accuracyOf = async (input) => {
    const { experiment, job } = await start(input);
    await api.finished(job.id);
    return (await read(experiment)).trials.nodes[0].figures.metrics.accuracy;
  };
  expect(await accuracyOf({ corpusId: shop.id, testCorpusId: test.id })).toEqual({
    mean: 0.5,
    deviation: null,
  });
  // The newest quarter is a category of its own.
  expect(
    (await accuracyOf({ corpusId: dated.id, validation: { method: 'NEWEST', testShare: 0.25 } })).mean,
  ).toBe(0);
});

it('counts only labelled documents in a learning curve', async () => {
  const unlabelled = SHOP.flatMap(({ text }) =>
    ['red', 'blue'].map((colour) => ({ text: `${colour} ${text}`, labels: [] })),
  );
  const { experiment, job } = await start({
    corpusId: (await api.corpusWith('partly labelled', [...SHOP, ...unlabelled])).id,
    study: 'LEARNING_CURVE',
    validation: { folds: 2 },
  });
  await api.finished(job.id);
  const { trials } = await read(
    experiment,
    'trials { nodes { parameters figures { trainingDocumentCount } } }',
  );
  expect(trials.nodes.slice(-3)).toEqual([
    { parameters: { documents: 5 }, figures: { trainingDocumentCount: 5 } },
    { parameters: { documents: 11 }, figures: { trainingDocumentCount: 11 } },
    { parameters: { documents: 'all' }, figures: { trainingDocumentCount: 16 } },
  ]);
});

it('reports each topic’s stability', async () => {
  const { experiment, job } = await start({
    corpusId: (await api.corpusWith('news', NEWS)).id,
    study: 'STABILITY',
  });
  await api.finished(job.id);
  const { stability } = await read(
    experiment,
    'stability { nodes { path documentCount disp hasTooFewDocuments curves { f } } }',
  );
  expect(stability.nodes[0]).toMatchObject({
    path: ['grain'],
    documentCount: 48,
    disp: 0,
    hasTooFewDocuments: true,
  });
  expect(stability.nodes[0].curves.map(({ length }) => length)).toEqual(Array(10).fill(10));
});

it.each([
  [{ grid: [{ setting: 'cost', values: ['much'] }] }, 'grid'],
  [{ validation: { folds: 1 } }, 'folds'],
  [{ validation: { testShare: 0.5 } }, 'testShare'],
  [{ validation: { method: 'HOLD_OUT', folds: 3 } }, 'folds'],
  [{ settings: { tune: true } }, 'settings'],
  [{ testCorpusId: 'Corpus:999' }, 'testCorpusId'],
])('refuses %j at once', async (input, field) => {
  const { job, userErrors } = await start({ corpusId: shop.id, ...input });
  expect([job, userErrors[0].field.at(-1)]).toEqual([null, field]);
});
