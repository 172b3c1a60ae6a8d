import { beforeAll, expect, it } from 'vitest';
import { until } from '../support/client.js';
import { SHOP } from '../support/documents.js';
import { serveForTests } from '../support/server.js';

const { api } = await serveForTests();
beforeAll(async () => api.train(await api.corpusWith('shop', SHOP)));

let partnerCount = 0;
async function newPartner() {
  const { account } = await api.act('createAccount', { name: `partner ${++partnerCount}` }, 'account { id }');
  return api.withKey({ scopes: ['SUBMIT'], accountId: account.id });
}

async function upload(partner, file, parameters = '') {
  const { status, jobId } = await partner.post(`/listings?model=shop${parameters}`, file);
  expect(status).toBe(202);
  await partner.finished(jobId);
  return partner.get(`{ job(id: "${jobId}") {
    id kind status error report { rowCount addedCount replacedCount skippedCount skipped { line reason } } } }`);
}

async function listingsOf(partner, fields = 'externalId category { name }') {
  return (await partner.get(`{ listings { nodes { ${fields} } } }`)).nodes.toReversed();
}

it('stores and files a file’s rows for the key’s account, and reports those that it left out', async () => {
  const [partner, other] = [await newPartner(), await newPartner()];
  const file =
    'sku,title\nA,old sedan\nB,bicycle saddle\n,laptop\nC,\nD,one,cell too many\nA,diesel sedan\nE,android\nF,keyboard\n';
  const job = await upload(partner, file);
  expect(job).toMatchObject({ kind: 'IMPORT_LISTINGS', status: 'SUCCEEDED' });
  expect(job.report).toEqual({
    rowCount: 8,
    addedCount: 4,
    replacedCount: 0,
    skippedCount: 4,
    skipped: [
      { line: 2, reason: expect.stringContaining('Line 7 has the same id') },
      { line: 4, reason: expect.stringContaining('no id') },
      { line: 5, reason: 'It has no text.' },
      { line: 6, reason: expect.stringContaining('this row has 3') },
    ],
  });
  expect(await listingsOf(partner, 'externalId title published prediction { category { name } }')).toEqual(
    [
      ['B', 'bicycle saddle', 'Bikes'],
      ['A', 'diesel sedan', 'Cars'],
      ['E', 'android', 'Phones'],
      ['F', 'keyboard', 'Computers'],
    ].map(([externalId, title, name]) => ({
      externalId,
      title,
      published: false,
      prediction: { category: { name } },
    })),
  );
  expect(await listingsOf(other)).toEqual([]);
  expect(await other.refusal(`{ job(id: "${job.id}") { id } }`)).toMatchObject({ code: 'FORBIDDEN' });
});

it('updates listings by their ids, and leaves a person’s choice and the metadata alone', async () => {
  const partner = await newPartner();
  const listings = [{ externalId: 'A', title: 'sedan', metadata: { image: 'a.png' } }];
  const { predictions } = await partner.act(
    'createPredictions',
    { model: 'shop', listings },
    'predictions { id }',
  );
  const categoryId = (await api.categoryIds('shop')).Bikes;
  await partner.act('correctPredictions', { corrections: [{ predictionId: predictions[0].id, categoryId }] });
  const file = 'Nr;Wat\nA;diesel sedan\nB;laptop\n';
  const { report } = await upload(partner, file, '&id=Nr&text=Wat&published');
  expect(report).toMatchObject({ addedCount: 1, replacedCount: 1 });
  const expected = [
    { text: 'diesel sedan', published: true, metadata: { image: 'a.png' }, category: { name: 'Bikes' } },
    { text: 'laptop', published: true, metadata: null, category: { name: 'Computers' } },
  ];
  expect(await listingsOf(partner, 'text published metadata category { name }')).toEqual(expected);

  const { pageInfo } = await partner.get('{ listingChanges { pageInfo { endCursor } } }');
  await upload(partner, file, '&id=Nr&text=Wat');
  expect(
    await partner.get(`{ listingChanges(after: "${pageInfo.endCursor}") { nodes { externalId } } }`),
  ).toEqual({ nodes: [] });
});

it('leaves a listing unfiled where the model abstains', async () => {
  const partner = await newPartner();
  await upload(partner, 'id,title\n1,new lot\n', '&min-probability=0.9');
  expect(await listingsOf(partner)).toEqual([{ externalId: '1', category: null }]);
});

const manyRows = (count) =>
  `id,title\n${Array.from({ length: count }, (_, at) => `${at},sedan ${at}\n`).join('')}`;

it.each([
  ['no ids', 'title\nsedan\n', 'parameter id'],
  ['no rows', 'id,title\n', 'holds no'],
  ['a fault at its end', `${manyRows(3000)}x,"never closed`, 'quote'],
])('stores nothing of a file with %s', async (_, file, cause) => {
  const partner = await newPartner();
  expect(await upload(partner, file)).toMatchObject({
    status: 'FAILED',
    error: expect.stringContaining(cause),
  });
  expect(await listingsOf(partner)).toEqual([]);
});

it('refuses an unknown model or parameter before it takes the file', async () => {
  const partner = await newPartner();
  expect(await partner.post('/listings?model=none', manyRows(1))).toMatchObject({ status: 404 });
  expect(await partner.post('/listings?model=shop&published=perhaps', manyRows(1))).toMatchObject({
    status: 400,
  });
});

it('stops at a cancellation, and keeps the listings that it had stored', async () => {
  const partner = await newPartner();
  const count = async () => (await partner.get('{ listings { totalCount } }')).totalCount;
  const { jobId } = await partner.post('/listings?model=shop', manyRows(30_000));
  await until(count);
  await partner.act('cancelJob', { id: jobId });
  const stored = await count();
  expect((await upload(partner, manyRows(1))).report).toMatchObject({ replacedCount: 1 });
  expect(await count()).toBe(stored);
  expect(stored).toBeLessThan(30_000);
});
