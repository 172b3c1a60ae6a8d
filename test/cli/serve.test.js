import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Client, until } from '../support/client.js';
import { pigeonhole, serve } from '../support/command.js';
import { SAMPLE_FILE, SHOP } from '../support/documents.js';
import { scratchFolder } from '../support/folders.js';

const folder = scratchFolder();

async function followCurlLine(greeting) {
  const [, url, key, body] = /curl (\S+)\/graphql -H 'Authorization: Bearer (\S+)' .* -d '(.*)'/.exec(
    greeting,
  );
  for (const page of ['/', '/graphql']) expect(greeting).toContain(`${url}${page}#key=${key}`);
  const { data } = await new Client(url, key).post('/graphql', body, { 'content-type': 'application/json' });
  return data.classify;
}

it('serves a demo whose answer is the same after a restart and on the command line', async () => {
  const args = ['--demo', '--data', folder.path('demo')];
  const first = await serve(args, { PIGEONHOLE_ADMIN_KEY: '' });
  const answer = await followCurlLine(first.greeting);
  expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(answer.category.path).toEqual(['Vehicles', 'Bicycles']);
  expect(await first.stop()).toMatchObject({ code: 0, stderr: '' });

  const second = await serve(args);
  expect(await followCurlLine(second.greeting)).toEqual(answer);
  expect(await second.api.get('{ models { totalCount } }')).toEqual({ totalCount: 1 });

  const model = folder.path('demo.model');
  await pigeonhole(['train', SAMPLE_FILE, '--out', model]);
  const { stdout } = await pigeonhole(['classify', model, '--json'], {
    input: 'Mountain bike, 21 gears, new tyres',
  });
  expect(JSON.parse(stdout)).toMatchObject({
    category: answer.category.path,
    probability: answer.probability,
  });
});

it('prints an admin key at the first start only, and resumes a job that a shutdown interrupted', async () => {
  const env = { PIGEONHOLE_ADMIN_KEY: '', DATABASE_URL: `file:${folder.path('named.db')}` };
  const first = await serve([], env);
  const [key] = /ph_\S+/.exec(first.greeting);
  const admin = new Client(first.url, key);
  const id = await admin.startTraining(await admin.corpusWith('shop', SHOP));
  await until(async () => (await admin.job(id)).status !== 'QUEUED');
  expect(await first.stop()).toMatchObject({ code: 0, stderr: '' });
  const second = await serve([], env);
  expect(second.greeting).not.toContain('ph_');
  expect(await new Client(second.url, key).get('{ apiKeys { totalCount } }')).toEqual({ totalCount: 1 });
  expect((await new Client(second.url, key).finished(id)).status).toBe('SUCCEEDED');
  expect(existsSync(folder.path('named.db'))).toBe(true);
});
