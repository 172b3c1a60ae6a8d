import { buildSchema, getNamedType, graphql, isInputObjectType } from 'graphql';
import { beforeAll, describe, expect, it } from 'vitest';
import { createSchema } from '../../dist/api/schema.js';
import { createContext } from '../../dist/api/context/context.js';
import { enforceScopes } from '../../dist/api/conventions/requires.js';
import { Authenticator } from '../../dist/platform/access/authenticate.js';
import { readConfiguration } from '../../dist/platform/base/configuration.js';
import { createPlatform } from '../../dist/platform/platform.js';
import { deleteCorpus, findCorpus } from '../../dist/platform/use-cases/corpora/corpora.js';
import { addDocuments } from '../../dist/platform/use-cases/corpora/documents.js';
import { submitLabelCheck } from '../../dist/platform/use-cases/corpora/label-checks.js';
import { startExperiment } from '../../dist/platform/use-cases/experiments/experiments.js';
import { deleteModelAlias, promoteModel } from '../../dist/platform/use-cases/models/aliases.js';
import { deleteModel } from '../../dist/platform/use-cases/models/models.js';
import { requireModel } from '../../dist/platform/use-cases/models/references.js';
import { resetThresholds, submitThresholdFit } from '../../dist/platform/use-cases/models/thresholds.js';
import { submitTraining } from '../../dist/platform/use-cases/models/training-job.js';
import { jsonLines, SHOP } from '../support/documents.js';
import { CREATE_PREDICTIONS } from '../support/requests.js';
import { serveForTests } from '../support/server.js';

const { api, database } = await serveForTests();

// The model and the corpus "mine" have the row id 1, and those named "other" have 2.
const [MINE, OTHER] = [1, 2];
let limited, context;

beforeAll(async () => {
  for (const name of ['mine', 'other']) await api.train(await api.corpusWith(name, SHOP));
  const { job } = await api.act(
    'startExperiment',
    { corpusId: 'Corpus:1', validation: { method: 'HOLD_OUT' } },
    'job { id }',
  );
  await api.finished(job.id);
  limited = await api.withKey({ scopes: ['MANAGE'], models: ['mine'], corpora: ['mine', 'planned'] });
  await limited.get(CREATE_PREDICTIONS, { model: 'mine', listings: [{ externalId: '1', text: 'sedan' }] });
  await api.get(CREATE_PREDICTIONS, { model: 'other', listings: [{ externalId: '2', text: 'sedan' }] });
  const platform = createPlatform(database, readConfiguration({}), { enqueue: () => Promise.resolve() });
  context = createContext(platform, await new Authenticator(database).viewerFor(limited.key));
});

describe('an argument that no rule knows by name', () => {
  const schema = buildSchema(`
    type Query { version(modelName: String!): Int }
    type Mutation {
      touchCorpus(corpusName: String!): Int
      touchModel(modelNumber: Int!): Int
      startCorpus(title: String!): Int
    }`);
  for (const root of [schema.getQueryType(), schema.getMutationType()])
    for (const field of Object.values(root.getFields())) field.extensions = { scopes: ['MANAGE'] };
  enforceScopes(schema);
  const idFrom = async (work) => (await context.database.write(work)).id;
  const rootValue = {
    version: async ({ modelName }) => (await requireModel(context.database.read, modelName)).version,
    touchCorpus: ({ corpusName }) => idFrom((transaction) => findCorpus(transaction, corpusName)),
    touchModel: ({ modelNumber: id }) => idFrom(({ model }) => model.findUnique({ where: { id } })),
    startCorpus: ({ title: name }) =>
      idFrom(({ corpus }) => corpus.create({ data: { name, taxonomyId: 1, growsTaxonomy: false } })),
  };
  async function run(source) {
    const { data, errors } = await graphql({ schema, source, rootValue, contextValue: context });
    return errors ? errors[0].originalError.code : Object.values(data)[0];
  }

  it.each([
    ['{ version(modelName: %) }', '"mine"', 1, '"other"'],
    ['mutation { touchCorpus(corpusName: %) }', '"mine"', MINE, '"other"'],
    ['mutation { touchModel(modelNumber: %) }', MINE, MINE, OTHER],
    ['mutation { startCorpus(title: %) }', '"planned"', 3, '"unplanned"'],
  ])('is held to the limits in %s', async (source, allowed, result, forbidden) => {
    expect(await run(source.replace('%', forbidden))).toBe('FORBIDDEN');
    expect(await run(source.replace('%', allowed))).toBe(result);
  });
});

it.each(
  Object.entries({
    promoteModel: () => promoteModel(context.database, OTHER, 'staging'),
    deleteModelAlias: () => deleteModelAlias(context.database, OTHER, 'production'),
    deleteModel: () => deleteModel(context, OTHER),
    resetThresholds: () => resetThresholds(context.database, OTHER),
    'submitThresholdFit, for the model': () => submitThresholdFit(context, OTHER, MINE),
    'submitThresholdFit, for the corpus': () => submitThresholdFit(context, MINE, OTHER),
    submitTraining: () => submitTraining(context, { corpusId: OTHER, name: 'mine', settings: {} }),
    submitLabelCheck: () => submitLabelCheck(context, OTHER, {}),
    addDocuments: () => addDocuments(context.database, OTHER, SHOP),
    deleteCorpus: () => deleteCorpus(context.database, OTHER),
    'startExperiment, for the corpus': () => startExperiment(context, { corpusId: OTHER, design: {} }),
    'startExperiment, for the test corpus': () =>
      startExperiment(context, { corpusId: MINE, testCorpusId: OTHER, design: {} }),
    'a snapshot': async () => {
      const { read, close } = await context.database.snapshot();
      await read.corpus.findMany({ where: { id: { in: [MINE, OTHER] } } }).finally(close);
    },
  }),
)('refuses a forbidden row id in the platform, with no help from the API: %s', async (_, call) => {
  await expect(call()).rejects.toMatchObject({ code: 'FORBIDDEN' });
});

const mutation = (name, input) => `mutation { ${name}(input: { ${input} }) { userErrors { code } } }`;
const compare = (baseline, candidate, corpus) =>
  `{ compareModels(baseline: "${baseline}", candidate: "${candidate}", corpus: "${corpus}") { verdict } }`;
const NONE = { totalCount: 0 };

/** Each argument that names a model or a corpus, a request that names a forbidden one, and the error's code or the data. */
const ARGUMENTS = [
  ['classify.model', '{ classify(model: "other@1", text: "sedan") { probability } }', 'FORBIDDEN'],
  ['classifyBatch.model', '{ classifyBatch(model: "other", texts: ["a"]) { probability } }', 'FORBIDDEN'],
  ['model.ref', '{ model(ref: "other") { id } }', 'FORBIDDEN'],
  ['model.ref', '{ model(ref: "missing") { id } }', 'FORBIDDEN'],
  ['models.name', '{ models(name: "other") { totalCount } }', NONE],
  ['compareModels.baseline', compare('other', 'mine', 'mine'), 'FORBIDDEN'],
  ['compareModels.candidate', compare('mine', 'other', 'mine'), 'FORBIDDEN'],
  ['compareModels.corpus', compare('mine', 'mine', 'other'), 'NOT_FOUND'],
  ['versionsCsv.name', '{ versionsCsv(name: "other") }', expect.stringMatching(/^[^\n]*version[^\n]*\n$/)],
  ['versionsCsv.corpus', '{ versionsCsv(name: "mine", corpus: "other") }', 'NOT_FOUND'],
  ['evaluation.corpus', '{ model(ref: "mine") { evaluation(corpus: "other") { accuracy } } }', 'NOT_FOUND'],
  [
    'documentCount.corpus',
    '{ taxonomy(name: "mine") { roots { nodes { documentCount(corpus: "other") } } } }',
    'NOT_FOUND',
  ],
  ['categories.model', '{ categories(model: "other") { totalCount } }', 'FORBIDDEN'],
  ['category.model', '{ category(model: "other", slug: "tech") { id } }', 'FORBIDDEN'],
  [
    'suggestedCategories.model',
    '{ searchListings(taxonomyId: "Taxonomy:1", query: "a") { suggestedCategories(model: "other") { probability } } }',
    'FORBIDDEN',
  ],
  ['searchListings.taxonomyId', '{ searchListings(taxonomyId: "Taxonomy:2") { totalCount } }', 'NOT_FOUND'],
  ['corpus.name', '{ corpus(name: "other") { id } }', null],
  ['documents.corpusId', '{ documents(corpusId: "Corpus:2") { totalCount } }', NONE],
  ['experiments.corpusId', '{ experiments(corpusId: "Corpus:2") { totalCount } }', NONE],
  ['predictions.modelId', '{ predictions(modelId: "Model:2") { totalCount } }', NONE],
  ...[
    ['addDocuments.corpusId', 'corpusId: "Corpus:2", documents: []'],
    ['checkLabels.corpusId', 'corpusId: "Corpus:2"'],
    ['pickDocuments.corpusId', 'corpusId: "Corpus:2"'],
    ['createCorpus.name', 'name: "new"'],
    ['createPredictions.model', 'model: "other", listings: []'],
    ['createTaxonomy.name', 'name: "new"'],
    ['deleteCorpus.id', 'id: "Corpus:2"'],
    ['deleteModel.id', 'id: "Model:2"'],
    ['deleteModelAlias.modelId', 'modelId: "Model:2", alias: "production"'],
    ['fitThresholds.corpusId', 'modelId: "Model:1", corpusId: "Corpus:2"'],
    ['fitThresholds.modelId', 'modelId: "Model:2", corpusId: "Corpus:1"'],
    ['importTaxonomy.name', 'name: "other", file: "A"'],
    ['promoteModel.id', 'id: "Model:2"'],
    ['resetThresholds.modelId', 'modelId: "Model:2"'],
    ['previewRule.model', 'model: "other", name: "a", action: HOLD, conditions: { words: ["a"] }'],
    ['retrainModel.name', 'name: "other"'],
    ['retrainModel.testCorpusId', 'name: "mine", testCorpusId: "Corpus:2"'],
    ['scheduleRetraining.name', 'name: "other", cron: "0 3 * * *"'],
    ['scheduleRetraining.testCorpusId', 'name: "mine", cron: "0 3 * * *", testCorpusId: "Corpus:2"'],
    ['unscheduleRetraining.name', 'name: "other"'],
    ['rollBackModel.name', 'name: "other"'],
    ['startExperiment.corpusId', 'corpusId: "Corpus:2"'],
    ['startExperiment.testCorpusId', 'corpusId: "Corpus:1", testCorpusId: "Corpus:2"'],
    ['startReclassification.model', 'model: "other"'],
    ['trainModel.corpusId', 'corpusId: "Corpus:2", name: "mine"'],
    ['trainModel.name', 'corpusId: "Corpus:1", name: "new"'],
    ['trainModelFromTrial.name', 'trialId: "Trial:1", name: "new"'],
    ['updateListing.model', 'id: "Listing:1", model: "other"'],
  ].map(([argument, input]) => [argument, mutation(argument.split('.')[0], input), 'FORBIDDEN']),
];

it.each(ARGUMENTS)(
  'keeps a limited key from others’ models and corpora at %s',
  async (_, request, expected) => {
    const { data, errors } = await limited.send(request);
    expect(errors ? errors[0].extensions.code : Object.values(data)[0]).toEqual(expected);
  },
);

it('has a case above for every argument whose name mentions a model or a corpus', () => {
  const fields = Object.values(createSchema().getTypeMap()).flatMap((type) =>
    Object.values(type.getFields?.() ?? {}),
  );
  const leavesOf = (argument) => {
    const type = getNamedType(argument.type);
    return isInputObjectType(type) ? Object.values(type.getFields()).flatMap(leavesOf) : [argument.name];
  };
  const named = fields.flatMap(({ name, args = [] }) =>
    args
      .flatMap(leavesOf)
      .filter((leaf) => /model(?!s)|corpus/i.test(leaf))
      .map((leaf) => `${name}.${leaf}`),
  );
  expect(named).toContain('startExperiment.testCorpusId');
  expect(ARGUMENTS.map(([argument]) => argument)).toEqual(expect.arrayContaining(named));
});

it.each([
  ['/imports?corpus=other', 403],
  ['/imports?corpus=new', 403],
  ['/classifications?model=other', 403],
  ['/listings?model=other', 403],
  ['/models?name=new', 403],
  ['/models?name=mine&corpus=other', 404],
  ['/models?name=mine&taxonomy=other', 404],
])('refuses an upload to %s before it looks at the file', async (path, status) => {
  expect((await limited.post(path, '')).status).toBe(status);
});

it.each([
  ['corpus?corpus=other', 'There is no corpus named "other".'],
  ['model?model=other@1', 'There is no model named "other".'],
  ['libsvm?model=other&corpus=mine', 'There is no model named "other".'],
  ['libsvm?model=mine&corpus=other', 'There is no corpus named "other".'],
])('answers the download %s as if there were no such thing', async (path, message) => {
  const response = await limited.download(`/exports/${path}`);
  expect([response.status, (await response.json()).errors[0].message]).toEqual([404, message]);
});

it('lets the key work with its own model and corpus, even in a taxonomy that it shares', async () => {
  const { corpus: sibling } = await api.act(
    'createCorpus',
    { name: 'sibling', taxonomyId: 'Taxonomy:1' },
    'corpus { id }',
  );
  await api.act('addDocuments', { corpusId: sibling.id, documents: SHOP });
  expect((await limited.import('mine', jsonLines(SHOP))).status).toBe('SUCCEEDED');
  expect((await limited.train({ id: 'Corpus:1', name: 'mine' })).status).toBe('SUCCEEDED');
  await limited.act('promoteModel', { id: 'Model:3' });
  expect(await limited.act('rollBackModel', { name: 'mine' }, 'model { version }')).toEqual({
    model: { version: 1 },
  });
  expect(await limited.act('confirmPredictions', { ids: ['Prediction:1'] }, 'feedback { status }')).toEqual({
    feedback: [{ status: 'ACCEPTED' }],
  });
  const exported = await (await limited.download('/exports/corpus?corpus=mine')).text();
  expect(exported.trimEnd().split('\n')).toHaveLength(SHOP.length + 1);

  // A merge relabels the documents of the corpus that the key cannot see, too.
  const { Bikes, Cars } = await limited.categoryIds('mine');
  await limited.act('mergeCategory', { id: Bikes, intoId: Cars });
  expect(
    await api.get(`{ documents(corpusId: "${sibling.id}", categoryId: "${Cars}") { totalCount } }`),
  ).toEqual({ totalCount: 16 });
  expect((await api.get('{ auditEntries(first: 1) { nodes { action keyName } } }')).nodes).toEqual([
    { action: 'TAXONOMY_CHANGED', keyName: 'test' },
  ]);
});
