// Rules, webhooks, retraining, stored listings, and the views that analysts and operators keep open.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { browserForTests, expectSound, follow, pickCategory, press, see } from '../support/browser.js';
import { NEWS, SHOP } from '../support/documents.js';
import { filedIn, stateOf, submit } from '../support/listings.js';
import { serveForTests } from '../support/server.js';

const { api } = await serveForTests({ PIGEONHOLE_WEBHOOK_NETWORKS: '127.0.0.1' });
const open = browserForTests();
let shop, news, brick;

const idOf = async (ref) => (await api.get(`{ model(ref: "${ref}") { id } }`)).id;
const study = async (input) => {
  const { experiment, job } = await api.act(
    'startExperiment',
    { corpusId: shop.id, validation: { folds: 2 }, ...input },
    'experiment { id } job { id }',
  );
  await api.finished(job.id);
  return experiment.id;
};

beforeAll(async () => {
  await api.train(await api.corpusWith('older', SHOP), { preset: 'FAST' });
  await api.train((shop = await api.corpusWith('shop', SHOP)), { preset: 'FAST' });
  news = await api.corpusWith('news', [...NEWS, { text: 'gold ingot', labels: [['metal']] }]);
  await api.train(news, { preset: 'TOPICS' });
  await submit(
    api,
    Object.fromEntries(Array.from({ length: 44 }, (_, at) => [at, `quarterly parliament debate ${at}`])),
  );
  [brick] = await submit(api, { brick: { text: 'sedan brick', attributes: { brand: 'Lego' } } });
});

it('opens Drift on the model in use, and says why 45 listings get no warning', async () => {
  const page = await open(api, '/drift');
  await see(
    page.getByRole('status'),
    /has 45 listings. Not checked: that takes 50 listings in a day. Mean confidence/,
  );
  await submit(
    api,
    Object.fromEntries(Array.from({ length: 10 }, (_, at) => [`more${at}`, `ministerial budget ${at}`])),
  );
  await page.reload();
  const [warning, plot] = [
    await page.locator('.warning').boundingBox(),
    await page.getByRole('img').last().boundingBox(),
  ];
  expect(warning.y).toBeLessThan(plot.y);
});

it('previews and saves a rule, shows it in Try, and moves the stored listings by it', async () => {
  const page = await open(api, '/taxonomies');
  await follow(page, 'shop');
  await follow(page, 'Rules');
  await press(page, 'New rule');
  await page.getByLabel('Name', { exact: true }).fill('Lego');
  // Half a condition must not be dropped, or the rule would fire for every listing.
  const branch = page.getByRole('combobox', { name: 'The model’s answer lies in' });
  await page.getByLabel('Value').fill('lego');
  await branch.fill('Vehicles');
  await expect.poll(() => page.locator('input:invalid').count()).toBe(2);
  await branch.fill('');
  await page.getByLabel('Attribute').fill('brand');
  await pickCategory(page, 'Category', 'bikes');
  await press(page, 'Preview');
  await see(page, '1 stored listing would move.');
  await expectSound(page);
  await press(page, 'Save');
  await press(page, 'Edit');
  await page.getByLabel('Name', { exact: true }).fill('Bricks');
  await press(page, 'Save');
  await see(page.getByRole('table'), 'Bricks');
  await see(page.getByRole('table'), 'If brand is "lego", file under Vehicles > Bikes.');

  await follow(page, 'Try');
  await page.getByLabel('Title').fill('sedan');
  await page.getByLabel('Attributes').fill('brand: Lego');
  await see(page, 'The rule “Bricks” files it under Vehicles › Bikes.');

  await follow(page, 'Listings');
  await follow(page, 'Reclassify');
  await press(page, 'Preview');
  await press(page, 'Move them as shop@1 says');
  await see(page, 'The listings have been moved.');
  expect(await stateOf(api, brick)).toMatchObject(filedIn('Bikes', 'RULE'));
});

it('registers a webhook, which hears of a listing that is refiled on screen', async () => {
  const receiver = createServer((_, response) => response.end());
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => receiver.close().closeAllConnections());
  const page = await open(api, '/webhooks');
  await press(page, 'Add a webhook…');
  await page.getByLabel('Address').fill(`http://127.0.0.1:${receiver.address().port}/`);
  await page.getByLabel('Listing refiled').check();
  await press(page, 'Add a webhook');
  expect(await page.getByLabel('The signing secret').inputValue()).toMatch(/^whsec_/);

  await page.goto(`${api.url}/listings?search=brick`);
  await press(page, 'Refile…');
  await pickCategory(page, 'Category', 'phones');
  await press(page, 'Refile');
  await see(page, 'By a reviewer');
  await follow(page, 'Webhooks');
  await see(page, 'Delivered');
  await expectSound(page);
  await press(page, 'Delete…');
  await press(page.getByRole('dialog'), 'Delete');
  await see(page, 'There is no webhook yet.');
});

it('withdraws a published listing, and then deletes it', async () => {
  await submit(api, { gone: 'hatchback for scrap' });
  const page = await open(api, '/listings?search=scrap');
  for (const [verb, outcome] of [
    ['Withdraw', /^Withdrawn$/],
    ['Delete', 'No listing matches.'],
  ]) {
    await press(page, `${verb}…`);
    await press(page.getByRole('dialog'), verb);
    await see(page, outcome);
  }
  expect(await api.get('{ listing(externalId: "gone") { id } }')).toBeNull();
});

it('names a mistyped setting without the API’s words', async () => {
  const page = await open(api, '/experiments', { failure: 'status of 400' });
  await page.getByText('Other settings', { exact: true }).click();
  await page.getByLabel('as JSON').fill('{ "stemmming": true }');
  await press(page, 'Start');
  await see(page.getByRole('alert'), 'There is no setting "stemmming". Did you mean "stemming"');
});

it('retrains, schedules, and deletes an alias and a version', async () => {
  const page = await open(api, '/models');
  const card = page.locator('section', { has: page.getByRole('heading', { name: 'older' }) });
  await press(card, 'Retrain…');
  await press(card, 'Retrain');
  await see(card, 'older@2 was stored, but not promoted');
  await press(card, 'Schedule…');
  await press(card, 'Schedule');
  await press(card, 'Stop the schedule');
  await api.act('promoteModel', { id: await idOf('older@2'), alias: 'staging' });
  await follow(card, 'older@2');
  for (const verb of ['Delete an alias', 'Delete']) {
    await press(page, `${verb}…`);
    await press(page.getByRole('dialog'), verb);
  }
  await see(page, 'older@1');
  expect(await api.get('{ models(name: "older") { totalCount } }')).toEqual({ totalCount: 1 });
});

it('shows no old answer while a request hangs, and keeps the text on Back', async () => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const page = await open(api, '/try', { network: (body) => body.includes('laptop') && released });
  await page.getByLabel('Title').fill('sedan');
  const suggestions = page.getByRole('list', { name: 'Suggestions' });
  await see(suggestions, 'Cars');
  await page.getByLabel('Title').fill('laptop');
  await suggestions.waitFor({ state: 'detached' });
  release();
  await follow(page, 'Jobs');
  await page.goBack();
  expect(await page.getByLabel('Title').inputValue()).toBe('laptop');
});

it('shows a topic’s threshold and size, and marks no choice without a curve', async () => {
  const page = await open(api, `/models/${await idOf('news')}/topics?topic=metal`);
  await see(page, 'there was nothing to choose by');
  expect(await page.getByText('Chosen', { exact: true }).count()).toBe(0);
  await page.getByLabel('Topic').selectOption('oil');
  await see(page.locator('.stats'), /^48$/);
  await see(page.locator('.stats'), 'Threshold');
});

it('keeps a table’s order and the vocabulary’s category through a reload, and offers no group there', async () => {
  const page = await open(api, `/models/${await idOf('shop')}/categories`);
  await press(page, 'Category');
  await page.reload();
  expect(await page.getByRole('columnheader', { name: 'Category' }).getAttribute('aria-sort')).toBe(
    'ascending',
  );
  await follow(page, 'Vocabulary');
  await page.getByRole('combobox', { name: 'For one category' }).fill('vehicles');
  await see(page, 'No category that can be chosen matches.');
  await pickCategory(page, 'For one category', 'cars');
  await see(page, 'In the category');
  await page.reload();
  await see(page, 'Vehicles › Cars');
  await see(page, 'In the category');
});

it('says what a trial would train on, and sorts the trials by the plot’s metric', async () => {
  const settings = { multiclass: 'DAG', imbalance: 'EVEN_SAMPLE' };
  const id = await study({ settings, grid: [{ setting: 'sampleSize', values: [12] }] });
  const page = await open(api, `/experiments/${id}`);
  await page.getByLabel('Metric').selectOption('Macro F1');
  expect(await page.getByRole('columnheader', { name: 'Macro F1' }).getAttribute('aria-sort')).toBe(
    'descending',
  );
  await see(page.getByRole('table'), 'Sample size');
  await press(page, 'Train…');
  await see(page, 'a sample of at most 12 documents');
  await see(page, 'will have no probabilities');
});

it('shows an analyst that a study failed, and why', async () => {
  const id = await study({ study: 'NGRAMS', validation: { method: 'NEWEST' } });
  const page = await open(await api.withScopes('ANALYZE'), '/experiments');
  await see(page.getByRole('row', { name: 'N-grams' }), 'Failed');
  expect(await page.getByText('0 of 0').count()).toBe(0);
  await page.goto(`${api.url}/experiments/${id}`);
  await see(page.getByRole('alert'), 'date');
});

it('shows a new job on an open page', async () => {
  const page = await open(api, '/jobs');
  await see(page, 'Succeeded');
  await api.post('/classifications?model=shop&file-name=later.csv', 'title\nsedan');
  await see(page, 'later.csv');
});

it('creates no account for a key that is refused', async () => {
  const page = await open(api, '/keys');
  await press(page, 'New key…');
  await page.getByLabel('Name', { exact: true }).fill('no scopes');
  await page.getByLabel('Account', { exact: true }).fill('Nobody');
  await press(page, 'Create');
  await see(page.getByRole('alert'), 'at least one scope');
  expect((await api.get('{ accounts { nodes { name } } }')).nodes).not.toContainEqual({ name: 'Nobody' });
});
