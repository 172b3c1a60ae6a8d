// One party that stops halfway, or stands still, must not stop or mislead the others.
import { pino } from 'pino';
import { beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { SharedQueue } from '../../dist/platform/workers/shared-queue.js';
import { until } from '../support/client.js';
import { SHOP } from '../support/documents.js';
import { serveForTests } from '../support/server.js';

const { api, database } = await serveForTests();
let corpus;
beforeAll(async () => api.train((corpus = await api.corpusWith('shop', SHOP))));

async function startQueue() {
  const shared = new SharedQueue(database, database.location.url, pino({ level: 'silent' }));
  onTestFinished(() => shared.stop());
  await shared.start();
  return shared;
}

it('loads a model while slow downloads hold every snapshot', async () => {
  const snapshots = await Promise.all(Array.from({ length: 4 }, () => database.snapshot()));
  onTestFinished(() => Promise.all(snapshots.map(({ close }) => close())));
  expect((await api.classify('shop', 'sedan')).category.name).toBe('Cars');
});

it('waits for the parts of a job whose worker died just after adding them', async () => {
  const grid = [{ setting: 'seed', values: [1] }];
  const { job } = await api.act('startExperiment', { corpusId: corpus.id, grid }, 'job { id }');
  await api.finished(job.id);
  const jobId = Number(job.id.split(':')[1]);
  const queue = (await startQueue()).lanes.get('ordered');
  await until(async () => !(await queue.getJob(`job-${jobId}`)));

  const later = { delay: 3_600_000 };
  const ticket = await queue.add(
    'EXPERIMENT',
    { jobId, step: 'finish' },
    { ...later, jobId: `job-${jobId}` },
  );
  const parent = { id: ticket.id, queue: ticket.queueQualifiedName };
  const part = await queue.add('part', { jobId, step: { part: 1, count: 1 } }, { ...later, parent });
  await database.write(({ job }) =>
    job.update({ where: { id: jobId }, data: { status: 'RUNNING', finishedAt: null } }),
  );
  await ticket.promote();
  await until(async () => ['waiting-children', 'unknown'].includes(await ticket.getState()));
  expect((await api.job(job.id)).status).toBe('RUNNING');
  await part.promote();
  expect((await api.finished(job.id)).status).toBe('SUCCEEDED');
});

it('takes the write lock from a writer that has frozen, and keeps nothing of its work', async () => {
  let thaw;
  const frozen = database.write(async ({ account }) => {
    await account.create({ data: { name: 'frozen' } });
    await new Promise((resolve) => (thaw = resolve));
  });
  await until(() => thaw);
  await api.act('createAccount', { name: 'next' });
  thaw();
  await expect(frozen).rejects.toThrow();
  const { nodes } = await api.get('{ accounts { nodes { name } } }');
  expect(nodes.map(({ name }) => name).sort()).toEqual(['next', 'operator']);
});

it('adds one ticket for a submitted job, however many others wait', async () => {
  const { job } = await api.act('eraseListings', {}, 'job { id }');
  await api.finished(job.id);
  const shared = await startQueue();
  const queue = shared.lanes.get('uploads');
  const addBulk = vi.spyOn(queue, 'addBulk');
  await queue.pause();
  const { kind, input, warnings, accountId } = await database.read.job.findFirst({ orderBy: { id: 'desc' } });
  const data = Array(5).fill({ kind, input, warnings, accountId });
  const ids = (await database.write(({ job }) => job.createManyAndReturn({ data }))).map(({ id }) => id);
  await Promise.all(ids.map((id) => shared.enqueue(id)));
  await queue.resume();
  expect(addBulk.mock.calls.map(([tickets]) => tickets.map(({ data }) => data.jobId))).toEqual(
    ids.map((id) => [id]),
  );
  for (const id of ids) expect((await api.finished(`Job:${id}`)).status).toBe('SUCCEEDED');
});
