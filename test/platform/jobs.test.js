import { expect, it } from 'vitest';
import { openDatabase } from '../../src/platform/database/open-database.js';
import { until } from '../support/client.js';
import { serve } from '../support/command.js';
import { documentsAbout, jsonLines, SHOP } from '../support/documents.js';
import { scratchFolder } from '../support/folders.js';
import { BROWSE, MODEL_REPORT } from '../support/requests.js';

const folder = scratchFolder();

/** Many transactions long, so that a test can act between the first and the last. */
const ROW_COUNT = 40_000;
const LONG_FILE = jsonLines(documentsAbout('sofa', ['Home'], ROW_COUNT));

async function startWithDatabase(name, onTestFinished) {
  const dataFolder = folder.path(name);
  const database = await openDatabase({ dataFolder });
  onTestFinished(() => database.close());
  const start = () => serve(['--data', dataFolder]);
  return { ...(await start()), start, tables: database.read };
}

it('cancels queued and running jobs, which store nothing, and goes on to the next', async (test) => {
  const { api, tables, stop } = await startWithDatabase('cancel', test.onTestFinished);
  const cancel = (id) => api.mutate('cancelJob', { id }, 'job { status }');
  const corpus = await api.corpusWith('shop', SHOP);
  const running = await api.startImport('long', LONG_FILE);
  const queued = await api.startTraining(corpus);
  await until(() => tables.stagedDocument.findFirst());

  expect((await api.job(running)).status).toBe('RUNNING');
  expect((await api.mutate('deleteJob', { id: running })).userErrors).toMatchObject([{ code: 'IN_USE' }]);
  for (const id of [queued, running]) expect((await cancel(id)).job).toEqual({ status: 'CANCELLED' });

  const training = await api.startTraining(corpus);
  await until(async () => (await api.job(training)).status === 'RUNNING');
  await cancel(training);

  const next = await api.startTraining(corpus);
  expect((await api.finished(next)).status).toBe('SUCCEEDED');
  expect((await cancel(next)).userErrors).toMatchObject([{ message: 'The job has already finished.' }]);
  expect(await api.get('{ models { nodes { version } } }')).toEqual({ nodes: [{ version: 1 }] });
  expect(await api.get(BROWSE, { corpus: 'long' })).toBeNull();
  expect([await tables.stagedDocument.count(), await tables.storedFile.count()]).toEqual([0, 2]);
  expect(await stop()).toMatchObject({ code: 0, stderr: '' });
});

it('runs a training again after a shutdown, and stores one version', async (test) => {
  const { api, tables, stop, start } = await startWithDatabase('shutdown', test.onTestFinished);
  const id = await api.startTraining(await api.corpusWith('shop', SHOP));
  await until(async () => (await api.job(id)).status === 'RUNNING');
  expect(await stop()).toMatchObject({ code: 0, stderr: '' });
  expect(await tables.model.count()).toBe(0);

  const restarted = (await start()).api;
  expect((await restarted.finished(id)).status).toBe('SUCCEEDED');
  expect((await restarted.get(MODEL_REPORT, { model: 'shop' })).version).toBe(1);
  expect(await tables.job.findFirst()).toMatchObject({ attempt: 2 });
});
