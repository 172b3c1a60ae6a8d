import { expect, it } from 'vitest';
import { queueDueRetrainings } from '../../dist/platform/use-cases/retraining/schedules.js';
import { pigeonhole } from '../support/command.js';
import { SHOP } from '../support/documents.js';
import { serveForTests } from '../support/server.js';

const { api, database, location } = await serveForTests();

const SETTINGS = { seed: 7, multiclass: 'ONE_VS_ALL' };
const wordAt = (at) =>
  [1, 7, 49, 343]
    .map((step) => ['ka', 'lo', 'mi', 'nu', 'pe', 'ro', 'su'][Math.floor((at * 1237) / step) % 7])
    .join('');
const products = (words, path, count, start = 0) =>
  Array.from({ length: count }, (_, at) => ({
    text: `${words} ${wordAt(start + 2 * at)} ${wordAt(start + 2 * at + 1)}`,
    labels: [path],
  }));
const TOYS = products('doll puzzle', ['Toys'], 40);

async function trained(name, laterDocuments) {
  const corpus = await api.corpusWith(name, SHOP);
  await api.train(corpus, SETTINGS);
  await api.act('addDocuments', { corpusId: corpus.id, documents: laterDocuments });
  return corpus;
}

async function reportOf(jobId) {
  expect(await api.finished(jobId)).toMatchObject({ status: 'SUCCEEDED' });
  const fields = 'outcome candidateVersion comparison { documentCount baselineAccuracy candidateAccuracy }';
  return (await api.get(`{ job(id: "${jobId}") { retraining { ${fields} } } }`)).retraining;
}
const retrain = async (input) => reportOf((await api.act('retrainModel', input, 'job { id }')).job.id);
const makeSchedulesDue = () =>
  database.write(({ retrainingSchedule }) =>
    retrainingSchedule.updateMany({ data: { nextRunAt: new Date(0) } }),
  );
const lastJob = () => database.read.job.findFirst({ orderBy: { id: 'desc' } });
const production = (name) => api.get(`{ model(ref: "${name}") { version settings documentCount } }`);

it('keeps a name’s settings, compares on documents that neither version learnt, and promotes a better one', async () => {
  await trained('better', TOYS);
  const { settings } = await production('better');
  expect(await retrain({ name: 'better' })).toEqual({
    outcome: 'PROMOTED',
    candidateVersion: 2,
    comparison: { documentCount: 20, baselineAccuracy: 0, candidateAccuracy: 1 },
  });
  expect(settings).toMatchObject(SETTINGS);
  expect(await production('better')).toEqual({ version: 2, settings, documentCount: SHOP.length + 20 });
});

it('does the same as a command, beside the running server', async () => {
  await trained('command', TOYS);
  const env = { DATABASE_URL: location.databaseUrl ?? '' };
  const { stdout } = await pigeonhole(['retrain', 'command', '--data', location.dataFolder], { env });
  expect(stdout).toMatch(/^On 20 documents .* It is now production\.\n$/);
  expect((await production('command')).version).toBe(2);
});

it('stores a worse version without promoting it', async () => {
  const { id } = await trained('worse', products('sedan diesel hatchback', ['Tech', 'Phones'], 100));
  const { taxonomy } = await api.get(`{ node(id: "${id}") { ... on Corpus { taxonomy { id } } } }`);
  const { corpus } = await api.act(
    'createCorpus',
    { name: 'golden', taxonomyId: taxonomy.id },
    'corpus { id }',
  );
  await api.act('addDocuments', {
    corpusId: corpus.id,
    documents: [...products('sedan diesel hatchback', ['Vehicles', 'Cars'], 12, 500), SHOP[0]],
  });
  expect(await retrain({ name: 'worse', testCorpusId: corpus.id })).toMatchObject({
    outcome: 'WORSE',
    candidateVersion: 2,
    comparison: { documentCount: 12, baselineAccuracy: 1 },
  });
  expect((await production('worse')).version).toBe(1);
});

it('promotes nothing that it cannot compare', async () => {
  await trained('few', TOYS.slice(0, 5));
  expect(await retrain({ name: 'few' })).toEqual({
    outcome: 'TOO_FEW_DOCUMENTS',
    candidateVersion: 2,
    comparison: null,
  });
  expect((await production('few')).version).toBe(1);
});

it('runs a schedule once, however many servers find it due', async () => {
  await trained('nightly', TOYS);
  const timing = { name: 'nightly', cron: '0 3 29 2 *', timeZone: 'Europe/Amsterdam' };
  const { schedule } = await api.act('scheduleRetraining', timing, 'schedule { nextRunAt }');
  expect(schedule.nextRunAt).toMatch(/-02-29T02:00:00/);
  const { id: last } = await lastJob();
  await makeSchedulesDue();
  const queued = () => database.read.job.findMany({ where: { id: { gt: last } } });
  await expect.poll(queued).toHaveLength(1);
  await Promise.all([1, 2, 3].map(() => queueDueRetrainings(database)));
  expect((await reportOf(`Job:${(await queued())[0].id}`)).outcome).toBe('PROMOTED');
  expect(await api.get('{ model(ref: "nightly") { retrainingSchedule { nextRunAt } } }')).toEqual({
    retrainingSchedule: schedule,
  });

  await makeSchedulesDue();
  await Promise.all([1, 2, 3].map(() => queueDueRetrainings(database)));
  expect(await queued()).toHaveLength(2);
  await api.act('unscheduleRetraining', { name: 'nightly' });
});

it('takes no other version’s corpus in place of a deleted one', async () => {
  const { id } = await trained('orphan', TOYS);
  const { taxonomy } = await api.get(`{ node(id: "${id}") { ... on Corpus { taxonomy { id } } } }`);
  const { corpus } = await api.act(
    'createCorpus',
    { name: 'trial', taxonomyId: taxonomy.id },
    'corpus { id }',
  );
  await api.act('addDocuments', { corpusId: corpus.id, documents: [...SHOP, ...TOYS] });
  await api.train({ id: corpus.id, name: 'orphan' });
  await api.act('deleteCorpus', { id });
  expect((await api.mutate('retrainModel', { name: 'orphan' })).userErrors).toMatchObject([
    { message: expect.stringContaining('The corpus of orphan@1 has been deleted') },
  ]);
});

it('retrains an uploaded version on the corpus of an earlier one, and a model on its listings', async () => {
  await trained('uploaded', TOYS);
  const { taxonomy } = await api.get('{ model(ref: "uploaded") { taxonomy { id } } }');
  const file = await (await api.download('/exports/model?model=uploaded')).arrayBuffer();
  await api.finished((await api.post('/models?name=uploaded', file)).jobId);
  const { id } = await database.read.model.findFirst({ where: { name: 'uploaded', version: 2 } });
  await database.write(({ model }) => model.update({ where: { id }, data: { corpusId: null } }));
  await api.act('promoteModel', { id: `Model:${id}` });
  expect((await retrain({ name: 'uploaded' })).outcome).toBe('PROMOTED');

  const input = { name: 'listed', taxonomyId: taxonomy.id, settings: { encoder: 'NONE' } };
  await api.finished((await api.act('trainModel', input, 'job { id }')).job.id);
  expect(await retrain({ name: 'listed' })).toMatchObject({
    outcome: 'TOO_FEW_DOCUMENTS',
    candidateVersion: 2,
  });
});

it('compares on no label of another tree', async () => {
  await trained('foreign', TOYS);
  const { id } = await api.corpusWith('elsewhere', products('spade rake', ['Garden'], 20));
  expect((await retrain({ name: 'foreign', testCorpusId: id })).outcome).toBe('TOO_FEW_DOCUMENTS');
});

it('lets a rollback stand on schedule, until the data changes', async () => {
  const { id: corpusId } = await trained('rolled', TOYS);
  await api.act('scheduleRetraining', { name: 'rolled', cron: '0 3 29 2 *' });
  async function run() {
    const before = await lastJob();
    await makeSchedulesDue();
    await expect.poll(lastJob).not.toMatchObject({ id: before.id });
    return (await reportOf(`Job:${(await lastJob()).id}`)).candidateVersion;
  }
  expect(await run()).toBe(2);
  await api.act('rollBackModel', { name: 'rolled' });
  expect(await run()).toBeNull();
  await api.act('addDocuments', { corpusId, documents: products('doll puzzle', ['Toys'], 1, 900) });
  expect(await run()).toBe(3);
  await api.act('unscheduleRetraining', { name: 'rolled' });
});

it('keeps the test corpus of a schedule from being deleted', async () => {
  await trained('tested', TOYS);
  const { id } = await api.corpusWith('exam', TOYS);
  await api.act('scheduleRetraining', { name: 'tested', cron: '0 3 29 2 *', testCorpusId: id });
  expect((await api.mutate('deleteCorpus', { id })).userErrors).toMatchObject([{ code: 'IN_USE' }]);
  await api.act('unscheduleRetraining', { name: 'tested' });
  await api.act('deleteCorpus', { id });
});

it.each([
  { cron: 'nightly' },
  { cron: '* * * * * *' },
  { cron: '0 3 31 2 *' },
  { cron: '0 3 * * *', timeZone: 'Mars' },
])('refuses the schedule %j', async (timing) => {
  expect((await api.mutate('scheduleRetraining', { name: 'few', ...timing })).userErrors).toMatchObject([
    { code: 'INVALID_INPUT' },
  ]);
});
