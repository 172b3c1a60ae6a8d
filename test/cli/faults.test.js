import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { until } from '../support/client.js';
import { pigeonhole, serve } from '../support/command.js';
import { crashRepeatedly } from '../support/crashes.js';
import { documentsAbout, jsonLines, SAMPLE_FILE, SHOP } from '../support/documents.js';
import { scratchFolder } from '../support/folders.js';
import { lacks } from '../support/outside.js';
import { ADD_DOCUMENTS, BROWSE } from '../support/requests.js';

const folder = scratchFolder();

it('loses nothing to kill -9 during a migration, writes, an import and a training', async () => {
  mkdirSync(folder.path('crashes'));
  expect(await crashRepeatedly(folder.path('crashes'), { kills: 3, seed: 1 })).toBeGreaterThan(0);
});

it('shares its folder with commands, is backed up and restored while it runs, and logs no key', async () => {
  const data = ['--data', folder.path('shared')];
  const { api, url, stop } = await serve(data, { PIGEONHOLE_LOG_LEVEL: 'debug' });
  const sizeOf = async (corpus) => (await api.get(BROWSE, { corpus }))?.documentCount;
  const [imported, rival] = await Promise.all([
    pigeonhole(['import', SAMPLE_FILE, '--corpus', 'ads', ...data]),
    pigeonhole(['serve', '--port', new URL(url).port, ...data]),
  ]);
  expect(imported.stdout).toContain('720 new, 0 replaced');
  expect(rival).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^error: Port \d+ is already in use.*\n$/),
  });

  const backup = folder.path('backup.db');
  expect(await pigeonhole(['backup', backup, ...data])).toMatchObject({ code: 0 });
  const later = await api.corpusWith('later', SHOP);
  await api.act('renameCategory', { id: (await api.categoryIds('ads')).Vehicles, name: 'Wheels' });
  const { version } = await api.get('{ taxonomy(name: "ads") { version } }');
  expect((await pigeonhole(['restore', backup, ...data])).stdout).toMatch(
    /is kept as .*before-restore.*\nRestored/,
  );
  expect([await sizeOf('ads'), await sizeOf('later')]).toEqual([720, undefined]);
  expect(await api.categoryIds('ads')).toHaveProperty('Vehicles');
  expect((await api.get('{ taxonomy(name: "ads") { version } }')).version).toBeGreaterThan(version);
  expect((await api.corpusWith('again', [])).id).not.toBe(later.id);

  const partner = await api.withScopes('BROWSE');
  const { headers } = await partner.download(`/graphql?query={__typename}&key=${partner.key}`);
  await partner.download(`/${partner.key}`);

  // A request that is half sent when SIGTERM comes.
  const open = request(`${url}/graphql`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${api.key}`,
      'content-type': 'application/json',
      expect: '100-continue',
    },
  });
  await once(open, 'continue');
  const stopped = stop();
  await until(() =>
    fetch(`${url}/livez`).then(
      () => false,
      () => true,
    ),
  );
  const [response] = await once(open.end('{"query":"{ corpora { totalCount } }"}'), 'response');
  expect(JSON.parse(await text(response))).toEqual({ data: { corpora: { totalCount: 2 } } });

  const { code, stderr } = await stopped;
  expect(code).toBe(0);
  expect(
    stderr
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toContainEqual(
    expect.objectContaining({ reqId: headers.get('x-request-id'), route: '/graphql', status: 200 }),
  );
  for (const { key } of [api, partner]) expect(stderr).not.toContain(key);
});

it.skipIf(lacks('prlimit'))('outlives a job that runs out of memory, and a full disk', async () => {
  const { api, pid } = await serve(['--data', folder.path('full')], { PIGEONHOLE_JOB_MEMORY_MB: '250' });
  const letters = (at) =>
    Array.from({ length: 500 }, (_, word) => ((at * 500 + word) * 2654435761).toString(36)).join(' ');
  const corpus = await api.corpusWith(
    'heavy',
    Array.from({ length: 500 }, (_, at) => ({ text: letters(at), labels: [[`${at % 20}`]] })),
  );
  expect(await api.train(corpus)).toMatchObject({
    status: 'FAILED',
    error: expect.stringContaining('ran out of memory'),
  });

  const allowFiles = (bytes) => execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
  const documents = documentsAbout('sofa '.repeat(2000), ['Home'], 500);
  allowFiles(statSync(folder.path('full/pigeonhole.db-wal')).size);
  expect(
    await api.refusal(ADD_DOCUMENTS, {
      corpusId: corpus.id,
      documents: [...documents, ...documentsAbout('lamp '.repeat(5000), ['Home'], 500)],
    }),
  ).toMatchObject({
    code: 'STORAGE_FULL',
    message: expect.stringContaining('disk is full'),
  });
  expect((await api.get(BROWSE, { corpus: 'heavy' })).documentCount).toBe(500);
  allowFiles('unlimited');
  expect((await api.import('heavy', jsonLines(SHOP))).status).toBe('SUCCEEDED');
});
