import { afterAll, beforeEach, expect, it } from 'vitest';
import { openDatabase } from '../../dist/platform/database/open-database.js';
import { kindsIn, mustWait } from '../../dist/platform/workers/job-kinds.js';
import { newDatabaseUrl, skipWithoutDatabase } from '../support/databases.js';
import { scratchFolder } from '../support/folders.js';

skipWithoutDatabase();
const database = await openDatabase({
  dataFolder: scratchFolder().path('data'),
  databaseUrl: await newDatabaseUrl(),
});
afterAll(() => database.close());
beforeEach(() => database.write(({ job }) => job.deleteMany()));

const addJob = (kind, input = {}, status = 'QUEUED') =>
  database.write(({ job }) => job.create({ data: { kind, input, status, warnings: [] } }));
const into = (corpus) => ({ corpus, options: {} });

it('lets only the jobs that need no corpus but an upload pass the others', () => {
  expect(kindsIn('uploads')).toEqual([
    'PREVIEW_IMPORT',
    'CLASSIFY_FILE',
    'UPLOAD_MODEL',
    'IMPORT_LISTINGS',
    'ERASE_LISTINGS',
  ]);
});

it.each([
  ['IMPORT', into('shop'), true],
  ['IMPORT', into('other'), false],
  ['IMPORT', { corpus: 7 }, true],
  ['PREVIEW_IMPORT', into('shop'), false],
  ['TRAIN', {}, true],
  ['RETRAIN', {}, true],
  ['EXPERIMENT', {}, true],
  ['CHECK_LABELS', {}, true],
  ['FIT_THRESHOLDS', {}, true],
  ['RECLASSIFY', {}, false],
  ['CLASSIFY_FILE', {}, false],
  ['UPLOAD_MODEL', {}, false],
  ['IMPORT_LISTINGS', {}, false],
])('tells whether %s with %j waits for a running import into "shop"', async (kind, input, waits) => {
  await addJob('IMPORT', into('shop'), 'RUNNING');
  expect(await mustWait(database, await addJob(kind, input))).toBe(waits);
});

it('does not hold a training back for a finished import, a later import or another training', async () => {
  await addJob('IMPORT', into('shop'), 'SUCCEEDED');
  await addJob('TRAIN');
  const training = await addJob('TRAIN');
  await addJob('IMPORT', into('shop'));
  expect(await mustWait(database, training)).toBe(false);
});

it('keeps the order of one account’s listing imports, and of no others', async () => {
  const importFor = (name) =>
    database.write(({ job }) => {
      const account = { connectOrCreate: { where: { name }, create: { name } } };
      return job.create({ data: { kind: 'IMPORT_LISTINGS', input: {}, warnings: [], account } });
    });
  await importFor('one');
  expect(await mustWait(database, await importFor('two'))).toBe(false);
  expect(await mustWait(database, await importFor('one'))).toBe(true);
});
