import { expect, it } from 'vitest';
import { until } from '../support/client.js';
import { documentsAbout, jsonLines, SHOP } from '../support/documents.js';
import { BROWSE } from '../support/requests.js';
import { serveForTests } from '../support/server.js';

const { api, database } = await serveForTests();
const tables = database.read;
/** Many transactions long, so that a test can act between the first and the last. */
const longFile = (count) => jsonLines(documentsAbout('sofa', ['Home'], count));

it('cancels queued and running jobs, which store nothing, and goes on to the next', async () => {
  const cancel = (id) => api.mutate('cancelJob', { id }, 'job { status }');
  const corpus = await api.corpusWith('shop', SHOP);
  const running = await api.startImport('long', longFile(40_000));
  const queued = await api.startTraining(corpus);
  await until(() => tables.stagedDocument.findFirst());
  expect((await api.mutate('deleteJob', { id: running })).userErrors).toMatchObject([{ code: 'IN_USE' }]);
  for (const id of [queued, running]) expect((await cancel(id)).job).toEqual({ status: 'CANCELLED' });

  const next = await api.startTraining(corpus);
  expect((await api.finished(next)).status).toBe('SUCCEEDED');
  expect((await cancel(next)).userErrors).toMatchObject([{ message: 'The job has already finished.' }]);
  expect(await api.get('{ models { nodes { version } } }')).toEqual({ nodes: [{ version: 1 }] });
  expect(await api.get(BROWSE, { corpus: 'long' })).toBeNull();
  expect([await tables.stagedDocument.count(), await tables.storedFile.count()]).toEqual([0, 2]);
});

it('shows an import all at once, takes other writes meanwhile, and trains only after it', async () => {
  const corpus = await api.corpusWith('growing', SHOP);
  const id = await api.startImport('growing', longFile(8000));
  const training = await api.startTraining(corpus, { preset: 'FAST' });
  const seen = { counts: new Set(), progress: [], writes: 0 };
  await until(async () => {
    const job = await api.job(id);
    await api.act('createAccount', { name: `account ${seen.writes++}` });
    seen.counts.add((await api.get(BROWSE, { corpus: 'growing' })).documentCount);
    seen.progress.push(job.progress);
    return job.status === 'SUCCEEDED';
  });
  expect([...seen.counts].filter((count) => count !== SHOP.length)).toEqual([8032]);
  expect(seen.progress).toEqual(seen.progress.toSorted((a, b) => a - b));
  await api.finished(training);
  expect(await api.get('{ model(ref: "growing") { documentCount } }')).toEqual({ documentCount: 8032 });
});
