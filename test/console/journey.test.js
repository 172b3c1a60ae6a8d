import { stringify } from 'csv-stringify/sync';
import { expect, it } from 'vitest';
import { browserForTests, dropFile, expectSound, follow, press, see, seePlot } from '../support/browser.js';
import { documentsAbout, SHOP } from '../support/documents.js';
import { EXPORTS } from '../support/exports.js';
import { serveForTests } from '../support/server.js';

const { api } = await serveForTests();
const open = browserForTests();

const MARKUP = '<img src=x onerror=alert(1)>';
const DOCUMENTS = [...SHOP, ...documentsAbout(`sofa cushion ${MARKUP}`, ['Home', MARKUP])];
// Nothing tells what these columns hold.
const CSV = stringify([
  ['Wording', 'Shelf'],
  ...DOCUMENTS.map(({ text, labels }) => [text, JSON.stringify(labels[0])]),
]);

it('leads from a dropped file to a model, a correction and a promoted second version', async () => {
  const page = await open({ url: api.url });
  await expectSound(page);
  await page.getByLabel('API key').fill(api.key);
  await page.keyboard.press('Enter');
  await follow(page, 'Import a file, and train one.');

  await dropFile(page, 'shop.csv', CSV);
  await see(page.getByRole('alert'), 'Choose what each column is read as.');
  await page.getByLabel('Read Wording as').selectOption('Text');
  await page.getByLabel('Read Shelf as').selectOption({ label: 'Category' });
  await press(page, 'Preview again');
  await see(page, '40 of 40 rows can be used.');
  await expectSound(page);
  expect(await api.get('{ corpora { totalCount } }')).toEqual({ totalCount: 0 });
  await press(page, 'Import');
  await follow(page, 'Open the corpus');
  await seePlot(page, 'The largest categories');
  await see(page.getByRole('img'), MARKUP);

  await press(page, 'Train a model');
  await see(page, 'shop@1 is ready.');
  await expectSound(page);
  await follow(page, 'try it');
  await page.getByLabel('Title').pressSequentially('sofa cushion');
  await see(
    page.getByRole('list', { name: 'Suggestions' }).getByRole('listitem').first(),
    `Home › ${MARKUP}`,
  );
  await page.getByLabel('Title').fill('bicycle rack for a sedan');
  await see(page.getByRole('list', { name: 'Words' }), 'bicycle');
  await see(page.getByRole('table', { name: 'Route' }), 'Vehicles');
  await expectSound(page);
  await press(page, 'Store as an unpublished listing');
  await follow(page, 'Review it.');

  await see(page, 'Where does this belong?');
  await expectSound(page);
  for (const key of ['s', 'Escape', 's']) await page.keyboard.press(key);
  // Enter comes before the list of matches.
  await page.keyboard.type('phon\n');
  await see(page, 'Filed under Tech › Phones.');
  await see(page, 'Nothing waits for review.');

  await follow(page, 'Corpora');
  await follow(page, 'shop');
  await see(page, 'A corpus of 41 documents');
  await page.getByRole('button', { name: 'Train a model' }).dblclick();
  await see(page, 'shop@2 is ready.');
  const { nodes: jobs } = await api.get('{ jobs { nodes { kind } } }');
  expect(jobs.filter(({ kind }) => kind === 'TRAIN')).toHaveLength(2);
  await follow(page, 'Models');
  await follow(page, 'Compare');
  await seePlot(page, 'How often answers are right');
  await expectSound(page);
  await press(page, 'Promote…');
  await expectSound(page);
  await press(page, 'Promote');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  const production = () => api.get('{ model(ref: "shop") { version documentCount } }');
  expect(await production()).toEqual({ version: 2, documentCount: 41 });

  await follow(page, 'Models');
  // The view shows what it remembers until it has loaded again.
  await see(page.getByRole('row', { name: 'shop@2' }), 'production');
  await press(page, 'Roll back…');
  expect(await page.getByRole('option').allTextContents()).toEqual(['production: from version 2 to 1']);
  await press(page, 'Roll back');
  await see(page.getByRole('row', { name: 'shop@1' }), 'production');
  expect(await production()).toEqual({ version: 1, documentCount: 40 });
});

it('previews a shop’s export with all that the import will do', async () => {
  const page = await open(api, '/corpora');
  await dropFile(page, 'products.csv', `${EXPORTS.SHOPIFY}lamp,Tall lamp,,,Living > Lamps,,,,,,`);
  await see(
    page,
    'This is a Shopify export. 5 of 6 rows can be used. 2 variant rows will join their products. ' +
      '1 row will give way to a later one with the same id or text. The import will add 3 documents and 4 categories.',
  );
  await see(page, 'brand: Arvo, price: 24.95, type: Stovetop');
});

it('previews a file again for the corpus that it is to join', async () => {
  const page = await open(api, '/corpora');
  await dropFile(page, 'more.csv', 'text,category\nred coupe,Cars');
  await see(page, '1 of 1 row can be used.');
  await api.corpusWith('joined', SHOP);
  await dropFile(page, 'joined.csv', 'text,category\nblue coupe,Cars');
  await see(page, 'blue coupe');
  expect(await page.getByLabel('Corpus name').inputValue()).toBe('joined-2');
  await page.getByLabel('Corpus name').fill('joined');
  await press(page, 'Preview again');
  await press(page, 'Import');
  await follow(page, 'Open the corpus');
  await see(page, 'A corpus of 33 documents');
});

it('previews the item groups, and reads them from another column or from none', async () => {
  const page = await open(api, '/corpora');
  await dropFile(page, 'variants.csv', 'title,category,item_group_id,style\nred shirt,Shirts,arvo,bodo');
  const documents = page.getByRole('table', { name: 'The first documents' });
  await see(documents, 'arvo');
  await page.getByLabel('Read style as').selectOption('Item group');
  await press(page, 'Preview again');
  await see(documents, 'bodo');
  await page.getByLabel('Read style as').selectOption('Not read');
  await press(page, 'Preview again');
  await see(documents, 'red shirt');
  expect(await documents.textContent()).not.toMatch(/arvo|bodo/);
});

it('shows a training that is under way on coming back to its corpus', async () => {
  const corpus = await api.corpusWith('slow', documentsAbout('sofa', ['Home'], 5000).concat(SHOP));
  const page = await open(api, '/corpora');
  await see(page, 'slow');
  const blocking = await api.occupyQueue(corpus);
  const id = await api.startTraining(corpus);
  await follow(page, 'slow');
  await press(page, 'Cancel');
  await see(page, 'The job was cancelled.');
  expect((await api.job(id)).status).toBe('CANCELLED');
  await api.mutate('cancelJob', { id: blocking });
});

it('renames, moves, merges and retires categories', async () => {
  await api.corpusWith('tree', SHOP);
  const page = await open(api, '/taxonomies');
  const dialog = page.getByRole('dialog');
  async function change(action, submit, fill) {
    await press(page, `${action}…`);
    await fill?.();
    await press(dialog, submit);
    await dialog.waitFor({ state: 'detached' });
  }
  const pick = (name) => async () => {
    await page.keyboard.type(name);
    await dialog.getByRole('option').first().click();
  };
  const paths = async () =>
    (
      await api.get('{ taxonomy(name: "tree") { categories(includeRetired: false) { nodes { path } } } }')
    ).categories.nodes
      .map(({ path }) => path.join('/'))
      .sort();

  await follow(page, 'tree');
  await page.getByLabel('Search the categories').fill('bik');
  await follow(page, 'Vehicles › Bikes');
  await see(page.getByRole('table', { name: 'Training documents' }), 'bicycle saddle');
  await expectSound(page);
  await change('Rename', 'Rename', () => page.getByLabel('New name').fill('Cycles'));
  await change('Move', 'Move', pick('Tech'));
  expect(await paths()).toContain('Tech/Cycles');
  await change('Merge', 'Merge for good', pick('Phones'));
  await page.getByRole('heading', { name: 'Phones' }).waitFor();
  await change('Retire', 'Retire');
  await see(page, /^Retired$/);
  expect(await paths()).toEqual(['Tech', 'Tech/Computers', 'Vehicles', 'Vehicles/Cars']);
});

it('creates a key, and asks for another once that is revoked', async () => {
  const page = await open(api, '/keys');
  await press(page, 'New key…');
  await page.getByLabel('Name', { exact: true }).fill('web shop');
  await page.getByLabel('Account', { exact: true }).fill('Shop');
  await page.getByLabel('BROWSE').check();
  await expectSound(page);
  await press(page, 'Create');

  const key = await page.getByLabel('The new key').inputValue();
  const visitor = await open({ url: api.url, key }, '/', { failure: '401' });
  await see(visitor, 'Key: web shop');
  await expectSound(visitor);
  expect(visitor.url()).not.toContain('key=');
  await press(page.getByRole('row', { name: 'web shop' }), 'Revoke…');
  await press(page, 'Revoke');
  await see(page, /^Revoked$/);
  await follow(visitor, 'Taxonomies');
  await see(visitor.getByRole('alert'), 'has been revoked');
  await visitor.getByLabel('API key').waitFor();
});
