import { beforeAll, describe, expect, it } from 'vitest';
import { Client } from '../support/client.js';
import { SHOP } from '../support/documents.js';
import * as requests from '../support/requests.js';
import { serveForTests } from '../support/server.js';

const { api, database } = await serveForTests();

const SCOPES = ['BROWSE', 'CLASSIFY', 'SUBMIT', 'ANALYZE', 'MANAGE', 'ADMIN'];
const clients = {};

beforeAll(async () => {
  await api.train(await api.corpusWith('shop', SHOP));
  for (const scope of SCOPES) clients[scope] = await api.withScopes(scope);
});

describe('scopes', () => {
  const variables = {
    ...{ model: 'shop', corpus: 'shop', name: '', corpusId: '', id: '', text: 'sedan' },
    ...{ texts: ['sedan'], documents: [], listings: [], scopes: [] },
  };
  const viaAnswer = (fields) => `{ classify(model: "shop", text: "sedan") { ${fields} } }`;

  it.each([
    ['BROWSE', 'BROWSE ANALYZE MANAGE'],
    ['CLASSIFY', 'CLASSIFY MANAGE'],
    ['CLASSIFY_BATCH', 'CLASSIFY MANAGE'],
    ['CREATE_PREDICTIONS', 'SUBMIT MANAGE'],
    ['MODEL_REPORT', 'ANALYZE MANAGE'],
    ['CREATE_CORPUS', 'MANAGE'],
    ['ADD_DOCUMENTS', 'MANAGE'],
    ['TRAIN_MODEL', 'MANAGE'],
    ['JOB_STATUS', 'MANAGE'],
    ['CREATE_API_KEY', ''],
    ['{ corpus(name: "shop") { documents { totalCount } } }', 'ANALYZE MANAGE'],
    ['{ taxonomy(name: "shop") { models { totalCount } } }', 'ANALYZE MANAGE'],
    ['{ node(id: "Document:1") { id } }', 'ANALYZE MANAGE'],
    ['{ node(id: "ApiKey:1") { id } }', ''],
    ['{ accounts { nodes { apiKeys { totalCount } } } }', ''],
    [viaAnswer('model { vocabulary { size } }'), 'MANAGE'],
    [viaAnswer('model { settings }'), 'MANAGE'],
    [viaAnswer('category { taxonomy { name } }'), 'MANAGE'],
  ])('open %s to ADMIN and [%s] only', async (request, allowed) => {
    for (const scope of SCOPES) {
      const { errors } = await clients[scope].send(requests[request] ?? request, variables);
      const isAllowed = scope === 'ADMIN' || allowed.includes(scope);
      expect(errors?.[0].extensions.code, scope).toBe(isAllowed ? undefined : 'FORBIDDEN');
    }
  });

  it('keep uploads for MANAGE', async () => {
    expect((await clients.ANALYZE.post('/imports?corpus=a', 'text,label')).status).toBe(403);
  });
});

describe('keys', () => {
  it.each(['/graphql', '/imports?corpus=a'])('are needed at %s', async (path) => {
    const withoutKey = await fetch(api.url + path, { method: 'POST' });
    expect([withoutKey.status, withoutKey.headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
    expect(await new Client(api.url, 'wrong').post(path, '')).toMatchObject({
      status: 401,
      errors: [{ extensions: { code: 'UNAUTHENTICATED' } }],
    });
  });

  it('are not stored as they are sent', async () => {
    const stored = JSON.stringify(await database.read.apiKey.findMany());
    for (const { key } of [api, ...Object.values(clients)]) expect(stored).not.toContain(key);
  });

  it('can be replaced without losing the account’s listings', async () => {
    const { account } = await api.mutate('createAccount', { name: 'partner' }, 'account { id }');
    const input = { name: 'feed', scopes: ['SUBMIT'], accountId: account.id };
    const newKey = () => api.mutate('createApiKey', input, 'secret apiKey { id }');
    const [old, fresh] = [await newKey(), await newKey()];
    const listings = [{ externalId: '1', text: 'sedan' }];
    await new Client(api.url, old.secret).get(requests.CREATE_PREDICTIONS, { model: 'shop', listings });
    await api.mutate('deleteApiKey', { id: old.apiKey.id });

    const COUNT = '{ listings { totalCount } }';
    expect((await new Client(api.url, old.secret).send(COUNT)).status).toBe(401);
    expect(await new Client(api.url, fresh.secret).get(COUNT)).toEqual({ totalCount: 1 });
  });
});

describe('HTTP', () => {
  it('answers a health check and a browser without a key', async () => {
    expect((await fetch(`${api.url}/healthz`)).status).toBe(200);
    const page = await (await fetch(`${api.url}/graphql`, { headers: { accept: 'text/html' } })).text();
    expect(page).toContain('<title>Pigeonhole</title>');
    expect(page.slice(0, page.indexOf('<script'))).not.toMatch(/<link[^>]+href="https?:/);
    expect(page).not.toMatch(/<script[^>]* src="https?:/);
  });

  it.each([
    ['/graphql', '{"query":', 'application/json', 400, /not valid JSON/],
    ['/graphql', '{ __typename }', 'text/plain', 415, /Content-Type: application\/json/],
    ['/graphql', '{"query":"{ nothing }"}', 'application/json', 400, /Cannot query field "nothing"/],
    [
      '/graphql',
      '{"query":"{ __typename }","operationName":"A"}',
      'application/json',
      400,
      /Unknown operation/,
    ],
    ['/elsewhere', '{}', 'application/json', 404, /The API is at \/graphql/],
  ])('explains a faulty request to %s: %s', async (path, body, type, status, message) => {
    const response = await api.post(path, body, { 'content-type': type });
    expect(response).toMatchObject({ status, errors: [{ message: expect.stringMatching(message) }] });
    expect(JSON.stringify(response)).not.toContain('stacktrace');
  });
});
