import { describe, expect, it } from 'vitest';
import { lacksEncoder, TITLES } from '../support/encoders.js';
import { HOUSEHOLD, HOUSEHOLD_PRODUCTS, LETTERS_ONLY } from '../support/names.js';
import { CREATE_PREDICTIONS } from '../support/requests.js';
import { serveForTests } from '../support/server.js';

const isLacking = await lacksEncoder();
const { api, database } = await serveForTests();
const ANSWER = `query ($model: String!, $text: String!) {
  classify(model: $model, text: $text) { category { name } basis measured suggestions { basis } } }`;
const answerOf = (model, text) => api.get(ANSWER, { model, text });

async function shop(name, texts = HOUSEHOLD_PRODUCTS.map(({ text }) => text)) {
  const file = HOUSEHOLD.map((path) => path.join(' > ')).join('\n');
  const { taxonomy } = await api.act('importTaxonomy', { name, file }, 'taxonomy { id }');
  const { corpus } = await api.act('createCorpus', { name, taxonomyId: taxonomy.id }, 'corpus { id name }');
  await api.act('addDocuments', {
    corpusId: corpus.id,
    documents: texts.map((text) => ({ text, labels: [] })),
  });
  return { corpus, taxonomyId: taxonomy.id, ids: await api.categoryIds(name) };
}

async function trained(input) {
  const { job } = await api.act('trainModel', { settings: LETTERS_ONLY, ...input }, 'job { id }');
  expect(await api.finished(job.id)).toMatchObject({ status: 'SUCCEEDED', error: null });
}

async function picks({ id }, count, more) {
  const selection = 'picks { picked document { id text } suggestions { category { name } } }';
  return (await api.act('pickDocuments', { corpusId: id, count, ...LETTERS_ONLY, ...more }, selection)).picks;
}
const idsOf = (some) => some.map(({ document }) => document.id);

describe('a model with no labels', () => {
  it('is trained on a corpus, reports no accuracy, and refuses a target precision', async () => {
    const { corpus } = await shop('plain');
    await trained({ name: 'plain', corpusId: corpus.id });
    expect(await answerOf('plain', 'steel kettle')).toMatchObject({
      category: { name: 'Kettles' },
      basis: 'NAME',
      measured: false,
    });
    expect(
      await api.get('{ model(ref: "plain") { answersByName evaluation { accuracy } retrainingDue } }'),
    ).toEqual({ answersByName: true, evaluation: null, retrainingDue: false });
    expect(
      await api.refusal('{ classify(model: "plain", text: "lamp", targetPrecision: 0.9) { basis } }'),
    ).toMatchObject({
      code: 'INVALID_INPUT',
    });
  });

  it('follows categories that are added, described, renamed and retired', async () => {
    const { taxonomyId, ids } = await shop('changing');
    await trained({ name: 'changing', taxonomyId });
    const nameOf = async (text) => (await answerOf('changing', text)).category?.name;
    await api.act('createCategory', { taxonomyId, parentId: ids.Living, name: 'Rugs' });
    expect(await nameOf('wool rug')).toBe('Rugs');
    expect(await nameOf('couch')).not.toBe('Sofas');
    await api.act('describeCategory', { id: ids.Sofas, synonyms: ['couch'] });
    expect(await nameOf('couch')).toBe('Sofas');
    await api.act('renameCategory', { id: ids.Toasters, name: 'Griddles' });
    expect(await nameOf('griddle')).toBe('Griddles');
    await api.act('retireCategory', { id: ids.Lamps });
    expect(await nameOf('lamp')).not.toBe('Lamps');
  });

  it('abstains for an added category once it is retired, and keeps both names after a merge into a new one', async () => {
    const { taxonomyId, ids } = await shop('merging');
    await trained({ name: 'merging', taxonomyId });
    const added = async (name) =>
      (await api.act('createCategory', { taxonomyId, name }, 'category { id }')).category;
    await api.act('retireCategory', await added('Table Rugs'));
    expect(await api.get('{ classify(model: "merging", text: "table rugs lamp") { abstention } }')).toEqual({
      abstention: 'CLOSED_CATEGORY',
    });
    await api.act('mergeCategory', { id: ids.Sofas, intoId: (await added('Seating')).id });
    for (const text of ['corner sofas', 'seating'])
      expect((await answerOf('merging', text)).category).toEqual({ name: 'Seating' });
  });

  it('brings its ids, synonyms and answerable categories into a new taxonomy', async () => {
    const file = '1 - Living\n2 - Living > Sofas\n3 - Living > Lamps';
    const { taxonomy } = await api.act('importTaxonomy', { name: 'worded', file }, 'taxonomy { id }');
    const ids = await api.categoryIds('worded');
    await api.act('describeCategory', { id: ids.Sofas, synonyms: ['couch'] });
    await api.act('setCategoryAssignable', { id: ids.Living, assignable: false });
    await trained({ name: 'worded', taxonomyId: taxonomy.id });
    const bytes = await (await api.download('/exports/model?model=worded')).arrayBuffer();
    await api.finished((await api.post('/models?name=moved', bytes)).jobId);
    const ask = (model) =>
      api.get(
        `{ classify(model: "${model}", text: "living couch") { suggestions { probability category { externalId } } } }`,
      );
    expect((await ask('moved')).suggestions.map(({ category }) => category.externalId)).toEqual(['2', '3']);
    expect(await ask('moved')).toEqual(await ask('worded'));
  });

  it('has no thresholds fitted on a corpus without labels', async () => {
    const { id: modelId, corpus } = await api.get('{ model(ref: "plain") { id corpus { id } } }');
    const { job } = await api.act('fitThresholds', { modelId, corpusId: corpus.id }, 'job { id }');
    expect((await api.finished(job.id)).error).toContain('no labelled documents');
  });

  it('learns from a taxonomy’s stored listings, and stores what a prediction rests on', async () => {
    const { taxonomyId } = await shop('stored');
    await trained({ name: 'first', taxonomyId });
    const texts = ['Boilo kettle', 'Boilo steel kettle', 'Boilo travel kettle', 'Glowo lamp'];
    const listings = texts.map((text) => ({ externalId: text, text }));
    await api.get(CREATE_PREDICTIONS, { model: 'first', listings });
    expect((await api.get('{ predictions(first: 1) { nodes { basis measured } } }')).nodes).toEqual([
      { basis: 'NAME', measured: false },
    ]);
    await trained({ name: 'second', taxonomyId });
    expect((await answerOf('first', 'Boilo')).category).toBeNull();
    expect((await answerOf('second', 'Boilo')).category).toEqual({ name: 'Kettles' });
  });

  it('is answered alike after a download and an upload, and fills a file', async () => {
    const file = await (await api.download('/exports/model?model=plain')).arrayBuffer();
    const { jobId } = await api.post('/models?name=copy&taxonomy=plain', file);
    expect((await api.finished(jobId)).status).toBe('SUCCEEDED');
    expect(await answerOf('copy', 'Gilby lamp')).toEqual(await answerOf('plain', 'Gilby lamp'));
    const started = await api.post(
      '/classifications?model=copy&fill=category',
      'title,category\nGilby lamp,\n',
    );
    await api.finished(started.jobId);
    const query = 'query ($id: ID!) { job(id: $id) { report { fill { filledCount unmeasuredCount } } } }';
    expect((await api.get(query, { id: started.jobId })).report.fill).toEqual({
      filledCount: 1,
      unmeasuredCount: 1,
    });
  });

  it('needs a corpus or a taxonomy', async () => {
    expect((await api.mutate('trainModel', { name: 'none' })).userErrors).toMatchObject([
      { code: 'INVALID_INPUT' },
    ]);
  });
});

describe('labelling', () => {
  it('gives people different documents, until a reservation ends', async () => {
    const { corpus } = await shop('shared');
    const batches = await Promise.all([picks(corpus, 15), picks(corpus, 15), picks(corpus, 15)]);
    expect(new Set(idsOf(batches.flat())).size).toBe(40);
    expect(batches.flat()).toHaveLength(40);
    await database.write(({ documentPick }) =>
      documentPick.updateMany({ data: { reservedUntil: new Date(0) } }),
    );
    expect(await picks(corpus, 5)).toHaveLength(5);
  });

  it('follows the labels so far, never offers a skipped document, and refuses a stale label', async () => {
    const { corpus, ids } = await shop('taught', [
      'ottoman pouffe Ivory',
      'ottoman pouffe Kelso',
      'ottoman pouffe Lydd',
    ]);
    const [first, second] = idsOf(await picks(corpus, 2));
    await api.act('labelDocument', { id: first, categoryIds: [ids.Sofas] });
    await api.act('labelDocument', { id: second, skip: true });
    await database.write(({ documentPick }) =>
      documentPick.updateMany({ data: { reservedUntil: new Date(0) } }),
    );
    const next = await picks(corpus, 5);
    expect(next).toHaveLength(1);
    expect(next[0].suggestions[0].category.name).toBe('Sofas');
    const { userErrors } = await api.mutate('labelDocument', { id: first, categoryIds: [ids.Lamps] });
    expect(userErrors).toMatchObject([{ message: expect.stringContaining('"Living > Sofas" meanwhile') }]);
  });

  it('measures a model on the random picks alone', async () => {
    const { corpus, ids } = await shop('fair');
    for (const { document } of [
      ...(await picks(corpus, 10, { random: true })),
      ...(await picks(corpus, 6)),
    ]) {
      const [[, name]] = HOUSEHOLD_PRODUCTS.find(({ text }) => text === document.text).labels;
      await api.act('labelDocument', { id: document.id, categoryIds: [ids[name]] });
    }
    await trained({ name: 'fair', corpusId: corpus.id });
    expect(await api.get('{ model(ref: "fair") { documentCount evaluation { documentCount } } }')).toEqual({
      documentCount: 16,
      evaluation: { documentCount: 10 },
    });
  });

  it('warns wherever a figure is measured on doubtful picks', async () => {
    const warned = expect.stringContaining('picked as doubtful: 6.');
    const { corpus, evaluation, onCorpus } = await api.get(
      '{ model(ref: "fair") { corpus { id } evaluation { warnings } onCorpus: evaluation(corpus: "fair") { warnings } } }',
    );
    expect(evaluation.warnings).not.toContainEqual(warned);
    const { experiment, job } = await api.act(
      'startExperiment',
      { corpusId: corpus.id, validation: { folds: 2 } },
      'experiment { id } job { id }',
    );
    await api.finished(job.id);
    for (const { warnings } of [
      onCorpus,
      await api.get('{ compareModels(baseline: "fair", candidate: "plain", corpus: "fair") { warnings } }'),
      await api.get(`{ experiment(id: "${experiment.id}") { warnings } }`),
    ])
      expect(warnings).toContainEqual(warned);
  });
});

it.skipIf(isLacking)('lets SVMs with an encoder answer a category that is added later', async () => {
  const corpus = await api.corpusWith('ads', TITLES);
  await api.train(corpus, { encoder: 'ENGLISH' });
  const { Pets } = await api.categoryIds('ads');
  await api.act('createCategory', {
    taxonomyId: corpus.taxonomy.id,
    parentId: Pets,
    name: 'Snakes and lizards',
  });
  expect(await answerOf('ads', 'Young corn snake')).toMatchObject({
    category: { name: 'Snakes and lizards' },
    basis: 'NAME',
    measured: false,
  });
  expect(await answerOf('ads', TITLES[0].text)).toMatchObject({ basis: 'EXAMPLES', measured: true });
});
