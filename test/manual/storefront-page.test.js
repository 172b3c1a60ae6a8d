import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { browserForTests, follow, press, see } from '../support/browser.js';
import { serve } from '../support/command.js';
import { scratchFolder } from '../support/folders.js';
import { ROOT } from '../support/manual.js';

const [open, folder] = [browserForTests(), scratchFolder()];

it('shows search, counts, filters and sorting on a new demo', async () => {
  const { api } = await serve(['--demo', '--data', folder.path('data')]);
  const listings = [{ externalId: 'markup', title: '<b>Watch</b> &lt;img src=x&gt;', published: true }];
  await api.act('createPredictions', { model: 'demo', listings });
  const { url, key } = await api.withScopes('BROWSE', 'CLASSIFY');
  const example = spawn(process.execPath, ['examples/storefront/serve.js'], {
    cwd: ROOT,
    env: { PIGEONHOLE_URL: url, PIGEONHOLE_KEY: key },
  });
  onTestFinished(() => void example.kill());
  const page = await open({ url: /http:[^#]+(?=\/#)/.exec(await once(example.stdout, 'data'))[0], key });
  const titles = () => page.locator('article h2').allTextContents();

  await see(page, '61 found');
  await press(page, 'Show more');
  await expect.poll(async () => new Set(await titles()).size).toBe(24);
  await page.getByLabel('Search').fill('wacth');
  await see(page, '5 found for “watch”');
  expect((await titles())[0]).toBe(listings[0].title);
  await page.getByLabel('Sort').selectOption('Lowest price');
  await page.getByLabel('Lowest price').last().fill('60');
  await expect.poll(titles).toEqual(["Women's gold watch", "Men's Seiko automatic watch"]);
  await page.getByLabel('Seiko (1)').check();
  await see(page, '1 found');
  await follow(page, 'Watches & Jewellery');
  await see(page.getByLabel('Breadcrumb'), 'Fashion');
});
