import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { afterEach, beforeAll, expect, it, onTestFinished } from 'vitest';
import { readConfiguration } from '../../dist/platform/base/configuration.js';
import { announce } from '../../dist/platform/webhooks/events.js';
import { NOT_PUBLIC, Sender } from '../../dist/platform/webhooks/sender.js';
import { createWebhook } from '../../dist/platform/webhooks/webhooks.js';
import { until } from '../support/client.js';
import { SHOP } from '../support/documents.js';
import { correction, submit } from '../support/listings.js';
import { serveForTests } from '../support/server.js';

const { api, database } = await serveForTests({
  PIGEONHOLE_WEBHOOK_NETWORKS: '127.0.0.1/32',
  PIGEONHOLE_WEBHOOK_PAUSES: '1,2',
});
let corpus, ids, partner, rival;

beforeAll(async () => {
  await api.train((corpus = await api.corpusWith('shop', SHOP)));
  ids = await api.categoryIds('shop');
  [partner, rival] = [
    await api.withKey({ name: 'partner', scopes: ['SUBMIT'] }),
    await api.withKey({ name: 'rival', scopes: ['SUBMIT'] }),
  ];
});
afterEach(async () => {
  for (const webhook of (await api.get('{ webhooks { nodes { id } } }')).nodes)
    await api.act('deleteWebhook', webhook);
});

/** A server on loopback that notes each request. */
async function receiver(answer = (response) => response.end()) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ headers: request.headers, body: await text(request), time: Date.now() });
    answer(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const received = (count) =>
    until(() => requests.length >= count && requests.map(({ body }) => JSON.parse(body)));
  return { url: `http://127.0.0.1:${server.address().port}/`, requests, received };
}

const register = (client, { url }, ...events) =>
  client.act('createWebhook', { url, events }, 'secret webhook { id }');
const deliveriesOf = async (client) =>
  (await client.get('{ webhookDeliveries { nodes { id status attemptCount responseStatus error } } }')).nodes;
const settled = (client, status) =>
  until(async () => (await deliveriesOf(client)).find((each) => each.status === status));

let count = 0;
async function refileOne(owner) {
  const [listing] = await submit(owner, { [++count]: 'sedan diesel hatchback' });
  await api.act('refileListing', { id: listing.id, categoryId: ids.Bikes });
  return listing;
}

it('signs an event by Standard Webhooks, and sends it to its own account alone', async () => {
  const [own, other] = [await receiver(), await receiver()];
  const { secret } = await register(partner, own, 'LISTING_REFILED');
  await register(rival, other, 'LISTING_REFILED');
  const listing = await refileOne(partner);
  await settled(partner, 'DELIVERED');
  const [{ body, headers }] = own.requests;
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({
    type: 'listing.refiled',
    data: { listingId: listing.id, categoryId: ids.Bikes, formerCategoryId: ids.Cars },
  });
  expect([await deliveriesOf(rival), other.requests]).toEqual([[], []]);
});

it('tells of a finished job and of decided feedback', async () => {
  const own = await receiver();
  await register(partner, own, 'JOB_FINISHED', 'FEEDBACK_DECIDED');
  const { jobId } = await partner.post('/classifications?model=shop', 'title\nsedan\n');
  await own.received(1);
  const [listing] = await submit(partner, { corrected: 'sedan' });
  const { feedback } = await partner.act(
    'correctPredictions',
    correction(listing, ids.Bikes),
    'feedback { id }',
  );
  await api.act('rejectFeedback', { ids: [feedback[0].id] });
  expect(await own.received(2)).toMatchObject([
    { type: 'job.finished', data: { jobId, status: 'SUCCEEDED' } },
    { type: 'feedback.decided', data: { feedbackId: feedback[0].id, status: 'REJECTED' } },
  ]);
});

it('tells staff alone of a promotion and of drift', async () => {
  const own = await receiver();
  const refusal = await partner.refusal(
    `mutation { createWebhook(input: { url: "${own.url}", events: [MODEL_PROMOTED] }) { secret } }`,
  );
  expect(refusal.code).toBe('FORBIDDEN');
  await register(api, own, 'MODEL_PROMOTED', 'DRIFT_WARNING');
  await api.train(corpus);
  await api.act('promoteModel', await api.get('{ model(ref: "shop@2") { id } }'));
  for (const batch of ['a', 'b'])
    await submit(
      partner,
      Object.fromEntries(
        Array.from({ length: 200 }, (_, at) => [batch + at, `foreign unheard wording ${batch}${at}`]),
      ),
    );
  const [promotion, ...warnings] = await own.received(2);
  expect(promotion).toMatchObject({ type: 'model.promoted', data: { name: 'shop', version: 2 } });
  expect(warnings[0].type).toBe('model.drift_warning');
  const bodies = (await database.read.webhookDelivery.findMany()).map(
    ({ body }) => JSON.parse(body).data.sign,
  );
  expect(new Set(bodies).size).toBe(bodies.length);
});

it('tries again after growing pauses, gives up, and sends the same event again on request', async () => {
  let status = 500;
  const own = await receiver((response) => response.writeHead(status).end());
  await register(partner, own, 'LISTING_REFILED');
  await refileOne(partner);
  const failed = await settled(partner, 'FAILED');
  expect(failed).toMatchObject({ attemptCount: 3, responseStatus: 500 });
  const [first, second, third] = own.requests.map(({ time }) => time);
  expect([second - first >= 1000, third - second >= 2000]).toEqual([true, true]);
  status = 204;
  expect((await rival.mutate('resendWebhookDelivery', { id: failed.id })).userErrors).toMatchObject([
    { code: 'NOT_FOUND' },
  ]);
  await partner.act('resendWebhookDelivery', { id: failed.id });
  await settled(partner, 'DELIVERED');
  expect(new Set(own.requests.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
});

it('delivers to one partner while another’s endpoint hangs', async () => {
  const [hanging, own] = [await receiver(() => undefined), await receiver()];
  await register(rival, hanging, 'LISTING_REFILED');
  await register(partner, own, 'LISTING_REFILED');
  await refileOne(rival);
  await hanging.received(1);
  await refileOne(partner);
  await own.received(1);
  expect(await deliveriesOf(rival)).toMatchObject([{ status: 'PENDING', attemptCount: 0 }]);
});

it('follows no redirect', async () => {
  const target = await receiver();
  const own = await receiver((response) => response.writeHead(307, { location: target.url }).end());
  await register(partner, own, 'LISTING_REFILED');
  await refileOne(partner);
  const { error } = await until(async () => (await deliveriesOf(partner)).find((each) => each.error));
  expect([error, target.requests]).toEqual([expect.stringContaining('Redirects are not followed'), []]);
});

it('stores no event of a transaction that fails', async () => {
  await register(api, await receiver(), 'JOB_FINISHED');
  const failing = database.write(async (transaction) => {
    await announce(transaction, 'JOB_FINISHED', () => [{ accountId: null, subject: ['job', 1], data: {} }]);
    throw new Error(`Stored so far: ${await transaction.webhookDelivery.count()}`);
  });
  await expect(failing).rejects.toThrow('Stored so far: 1');
  expect(await deliveriesOf(api)).toEqual([]);
});

it.each(['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]'])(
  'refuses %s unless the operator allows it, when registering and when sending',
  async (host) => {
    const own = await receiver();
    const [url, configuration] = [own.url.replace('127.0.0.1', host), readConfiguration({})];
    const registering = createWebhook(
      { database, configuration },
      { scopes: ['SUBMIT'] },
      { url, events: ['JOB_FINISHED'], accountId: 1 },
    );
    await expect(registering).rejects.toThrow(NOT_PUBLIC);
    expect((await new Sender(configuration).post(url, {}, '')).error).toBe(NOT_PUBLIC);
    expect(own.requests).toEqual([]);
  },
);
