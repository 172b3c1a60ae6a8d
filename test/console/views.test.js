import { beforeAll, expect, it } from 'vitest';
import { browserForTests, expectSound, follow, LOST, press, see, seePlot } from '../support/browser.js';
import { documentsAbout, NEWS, SHOP } from '../support/documents.js';
import { serveForTests } from '../support/server.js';

const { api } = await serveForTests();
const open = browserForTests();

const PHONE_IN_THE_DARK = { viewport: { width: 360, height: 740 }, colorScheme: 'dark' };
const TITLES = ['sedan laptop', 'bicycle charger', 'android keyboard saddle'];
const known = {};

beforeAll(async () => {
  const [shop, news] = [await api.corpusWith('shop', SHOP), await api.corpusWith('news', NEWS)];
  await api.train(shop, { preset: 'FAST' });
  await api.train(news, { preset: 'TOPICS' });
  // A model of the shop takes these for phones.
  await api.corpusWith('later', [...SHOP, ...documentsAbout('smartphone android', ['Vehicles', 'Cars'], 3)]);
  const listings = TITLES.map((title) => ({ externalId: title, title, published: true }));
  await api.act('createPredictions', { model: 'shop', listings });
  const idOf = async (name) => (await api.get(`{ model(ref: "${name}") { id } }`)).id;
  Object.assign(known, { shop, news, shopModel: await idOf('shop'), newsModel: await idOf('news') });
});

it('shows each view at its own URL, on a phone and in the dark', async () => {
  const page = await open(api, '/', PHONE_IN_THE_DARK);
  const { id: taxonomy } = await api.get('{ taxonomy(name: "shop") { id } }');
  const model = `/models/${known.shopModel}`;
  for (const [path, text] of Object.entries({
    [`/corpora/${known.shop.id}`]: 'The labels have not been checked.',
    [`/taxonomies/${taxonomy}/${(await api.categoryIds('shop')).Cars}`]: 'sedan diesel',
    '/models': 'shop@1',
    [model]: 'Training documents',
    [`${model}/categories`]: 'Vehicles › Cars',
    [`${model}/vocabulary`]: 'hatchback',
    [`/models/${known.newsModel}/topics`]: 'chosen j =',
    '/review': '3 listings to review',
    '/drift?model=shop@1': 'Day by day',
    '/jobs': 'Succeeded',
    '/fill': 'Drop a file here',
    '/listings': 'bicycle charger',
    '/listings/reclassify': 'File the stored listings again',
    '/webhooks': 'Nothing has been sent.',
    [`/corpora/${known.shop.id}/documents`]: 'sedan diesel',
    [`/taxonomies/${taxonomy}/rules`]: 'There is no rule yet',
    [`/taxonomies/${taxonomy}/start`]: 'Train from the names',
    '/models/Model:999': 'This does not exist',
    '/nowhere': 'There is no such page.',
  })) {
    await page.goto(api.url + path);
    await see(page, text);
    await expectSound(page);
  }
});

it('opens the heat map from groups to categories to documents', async () => {
  const page = await open(api, `/models/${known.shopModel}/mistakes?corpus=later`);
  async function openMistakes() {
    await seePlot(page, 'The confusion matrix');
    const cell = page.getByRole('img').getByText('3', { exact: true });
    await cell.hover({ force: true });
    await see(page.getByRole('img'), '3 documents');
    await cell.click({ force: true });
  }
  await expectSound(page);
  await openMistakes();
  await see(page.getByRole('navigation', { name: 'Opened cells' }), 'Vehicles → Tech');
  await see(page.getByRole('img'), 'Phones');
  await openMistakes();
  await see(page.getByRole('navigation', { name: 'Opened cells' }), 'Cars → Phones');
  await see(page.getByRole('table', { name: 'Misfiled documents' }), 'smartphone android lot 2');
  await page.goBack();
  await seePlot(page, 'The confusion matrix');
});

it('opens the topics that a model missed to their documents', async () => {
  const both = [['grain'], ['oil']];
  await api.corpusWith('wires', [
    { text: 'wheat harvest', labels: both },
    { text: 'wheat harvest crude barrel port cargo', labels: both },
  ]);
  const page = await open(api, `/models/${known.newsModel}/mistakes?corpus=wires`);
  await see(page.getByRole('img'), 'No answer');
  await follow(page, 'oil → No answer');
  const rows = page.getByRole('table', { name: 'Misfiled documents' }).locator('tbody tr');
  await see(rows, 'wheat harvest');
  expect(await rows.allTextContents()).toEqual([expect.not.stringContaining('cargo')]);
});

it('subtracts two versions’ figures only where they were measured on the same documents', async () => {
  await api.train(await api.corpusWith('half', SHOP.slice(0, 16)), { preset: 'FAST' });
  for (const [corpus, pointsColumns] of [
    ['', 0],
    ['later', 1],
  ]) {
    const page = await open(api, `/models/compare?baseline=shop@1&candidate=half@1&corpus=${corpus}`);
    const metrics = page.getByRole('table', { name: 'Metrics' });
    await see(metrics, 'Macro F1');
    expect(await metrics.getByRole('columnheader', { name: 'Points' }).count()).toBe(pointsColumns);
  }
});

it.each([
  ['Learning curve', 'shop', 'Accuracy against Training documents'],
  ['Cost ratios', 'news', 'Precision against recall for'],
  ['Stability', 'news', 'Each topic’s Disp'],
])('starts the study "%s", and plots it', async (study, corpus, plot) => {
  const page = await open(api, '/experiments');
  await page.getByLabel('Corpus').selectOption({ label: corpus });
  await page.getByLabel('Study').selectOption({ label: study });
  await page.getByText('Other settings', { exact: true }).click();
  await page.getByLabel('as JSON').fill(`{ "preset": "${corpus === 'news' ? 'TOPICS' : 'FAST'}" }`);
  await press(page, 'Start');
  await see(page, /; ([1-9]\d*) of \1 trials have run/);
  await seePlot(page, plot);
  await expectSound(page);
});

it.each([
  ['BROWSE', ['Corpora', 'Taxonomies']],
  ['CLASSIFY', ['Try']],
  ['SUBMIT', ['Fill in a file', 'Jobs', 'Webhooks']],
  ['ANALYZE', ['Corpora', 'Taxonomies', 'Models', 'Experiments', 'Drift']],
])('shows a key with %s only what it may use', async (scope, sections) => {
  const page = await open(await api.withScopes(scope), '/keys');
  await see(page, 'This needs a key with the scope ADMIN.');
  expect(await page.getByRole('navigation').getByRole('link').allTextContents()).toEqual(sections);
  const expectReadOnly = async () => {
    await page.waitForFunction(() => !document.querySelector('.waiting'));
    expect(await page.getByRole('alert').allTextContents()).toEqual([]);
    expect(
      await page
        .getByText(/^(Import a file|Train a|Start a|Promote|Check the|Rename|Retrain|Delete)/)
        .count(),
    ).toBe(0);
  };
  for (const section of sections) {
    await follow(page, section);
    await page.getByRole('heading', { level: 1, name: section }).waitFor();
    await expectReadOnly();
    if (!['Corpora', 'Taxonomies', 'Models', 'Experiments'].includes(section)) continue;
    await page.getByRole('table').getByRole('link').first().click();
    await page.getByRole('heading', { level: 1, name: section }).waitFor({ state: 'detached' });
    await expectReadOnly();
  }
});

it('says when the server is away, and goes on once it is back', async () => {
  let isAway = false;
  const page = await open(api, '/jobs', { network: () => isAway && LOST, failure: 'ERR_FAILED' });
  await see(page, 'Succeeded');
  isAway = true;
  await follow(page, 'Corpora');
  await see(page.getByRole('alert'), 'The server cannot be reached.');
  isAway = false;
  await press(page, 'Try again');
  await see(page.getByRole('table'), 'later');
});
