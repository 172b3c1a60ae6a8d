// Files, corpora, taxonomies and labels.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import {
  browserForTests,
  dropFile,
  expectSound,
  follow,
  pickCategory,
  press,
  see,
} from '../support/browser.js';
import { documentsAbout, SHOP } from '../support/documents.js';
import { serveForTests } from '../support/server.js';

const { api } = await serveForTests();
const open = browserForTests();

const upload = (page, name, content) =>
  page.locator('[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
const labelsIn = async (name) =>
  (
    await api.get(`{ corpus(name: "${name}") { documents { nodes { categories { path } } } } }`)
  ).documents.nodes.map(({ categories }) => categories[0]?.path.join('/'));

it('leads a newcomer from a taxonomy and unlabelled products to a filled file', async () => {
  const page = await open(api);
  await follow(page, 'Import a taxonomy.');
  await upload(
    page,
    'tree.txt',
    Buffer.from('\uFEFFHome > Sofas\nHome > Lamps\nGarden > Shovels\n', 'utf16le'),
  );
  await see(page, 'The file adds 5 categories.');
  await expectSound(page);
  expect(await api.get('{ taxonomies { totalCount } }')).toEqual({ totalCount: 0 });
  await press(page, 'Import');
  await follow(page, 'Start a model');
  await press(page, 'Start a corpus');
  await see(page, 'Import a file into products');
  const products = 'title,category\nGrey sofa,\nBrass lamp,\nSteel shovel,\n';
  await upload(page, 'products.csv', products);
  await press(page, 'Import');
  await follow(page, 'Open the corpus');

  await follow(page, 'Label');
  await page.getByLabel('Encoder').selectOption({ label: 'None' });
  await press(page, 'Start labelling');
  await page.getByRole('blockquote').waitFor();
  await expectSound(page);
  for (const key of ['2', 'u', '1']) {
    await page.keyboard.press(key);
    await page.getByText(/^Labelled/).waitFor({ state: key === 'u' ? 'detached' : 'visible' });
  }
  expect((await labelsIn('products')).filter(Boolean)).toHaveLength(1);

  await follow(page, 'Overview');
  await page.getByLabel('Encoder').selectOption({ label: 'None' });
  await press(page, 'Train a model');
  await follow(page, 'fill in a file');
  await upload(page, 'products.csv', products);
  await page.getByLabel('Column to fill').fill('title');
  await press(page, 'Fill in');
  await see(page.getByRole('alert'), '“Column to fill” names "title"');
  await page.getByLabel('Column to fill').fill('category');
  await press(page, 'Fill in again');
  await see(page, 'Filled 3 rows.');
  await expectSound(page);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download')]);
  expect(download.suggestedFilename()).toMatch(/^filled-\w+\.csv$/);
  expect(readFileSync(await download.path(), 'utf8')).toBe(
    'title,category\nGrey sofa,Home > Sofas\nBrass lamp,Home > Lamps\nSteel shovel,Garden > Shovels\n',
  );
});

it('previews what a new edition of a taxonomy would retire', async () => {
  await api.act('importTaxonomy', { name: 'edition', file: 'A > B\nA > C' });
  const page = await open(api, '/taxonomies');
  await upload(page, 'edition.txt', 'A > B\nD');
  await see(page, 'The taxonomy edition exists. The file adds 1 category, retires 1');
});

it('imports nothing that was not previewed, keeps the columns that were found, and takes any number of levels', async () => {
  const page = await open(api, '/corpora');
  await dropFile(page, 'deep.csv', 'title,category,p,q,r\nOak chair,Home,Seats,Chairs,Wooden');
  await see(page, '1 of 1 row can be used.');
  for (const [at, name] of ['p', 'q', 'r'].entries())
    await page.getByLabel(`Read ${name} as`).selectOption({ label: `Category, level ${at + 2}` });
  expect(await page.getByRole('button', { name: 'Import', exact: true }).count()).toBe(0);
  await press(page, 'Preview again');
  await press(page, 'Import');
  await see(page, 'Added 1 document.');
  expect(await labelsIn('deep')).toEqual(['Home/Seats/Chairs/Wooden']);
});

it('offers no column of the old reading once the first row is data', async () => {
  const page = await open(api, '/corpora');
  await dropFile(page, 'bare.csv', 'oak chair,Seats\nbrass lamp,Lights');
  await see(page.getByRole('alert'), 'No column is known');
  await page.getByLabel('The first row is data').check();
  await page.getByLabel('Read oak chair as').waitFor({ state: 'detached' });
  await press(page, 'Preview again');
  await page.getByLabel('Read column 1 as').selectOption('Text');
  await page.getByLabel('Read column 2 as').selectOption('Category');
  await press(page, 'Preview again');
  await see(page, '2 of 2 rows can be used.');
});

it('names its own controls in an error, and says first that rows were skipped', async () => {
  const page = await open(api, '/corpora');
  await upload(
    page,
    'greek.csv',
    Buffer.concat([
      Buffer.from('text,category\nsofa,Home\n,Home\nlamp,Home\n'),
      Buffer.of(0xe1, 0xe2),
      Buffer.from(',Home\n'),
    ]),
  );
  await page.getByText('Read it another way').waitFor();
  await page.locator('details').evaluate((details) => (details.open = true));
  await page.getByLabel('Encoding').selectOption('Greek');
  await page.getByLabel('Read text as').or(page.getByRole('alert')).first().waitFor();
  await press(page, 'Preview again');
  await see(page.getByRole('table', { name: 'The first documents' }), 'αβ');
  expect(await page.getByRole('main').textContent()).not.toContain('--');
  await press(page, 'Import');
  await see(page.locator('.warning'), 'Skipped 1 of 4 rows.');
  await follow(page, 'Jobs');
  await see(page.getByRole('row', { name: 'Preview import' }), 'greek.csv');
  await see(page, 'Done, but 1 skipped');
});

it('knows a name with a doubled space for the corpus that it means, and trains one with an @ in its name', async () => {
  await api.corpusWith('shop@home 1', SHOP);
  const page = await open(api, '/corpora');
  await dropFile(page, 'more.csv', 'text,category\nred coupe,Cars');
  await page.getByLabel('Corpus name').fill('shop@home  1');
  await see(page, 'The corpus shop@home 1 exists');
  await follow(page, 'shop@home 1');
  await press(page, 'Train a model');
  await see(page, 'shop-home 1@1 is ready.');
});

it('refiles a suspect under any category, and undoes that', async () => {
  const { id } = await api.corpusWith('suspects', [
    { text: 'sedan diesel hatchback coupé', labels: [['Tech', 'Phones']] },
    ...SHOP,
  ]);
  const page = await open(api, `/corpora/${id}`);
  await press(page, 'Check the labels');
  await press(page.getByRole('row', { name: 'coupé' }), 'Refile…');
  await pickCategory(page, 'Category', 'bikes');
  await press(page, 'Refile');
  await see(page, 'Labelled Vehicles › Bikes.');
  await press(page, 'Undo');
  await expect
    .poll(() => labelsIn('suspects'))
    .toEqual(['Tech/Phones', ...SHOP.map(({ labels }) => labels[0].join('/'))]);

  await follow(page, 'Documents');
  await page.getByLabel('Search').fill('COUPE');
  await expect.poll(() => page.locator('tbody tr').count()).toBe(1);
  await press(page, 'Delete…');
  await press(page.getByRole('dialog'), 'Delete');
  await see(page, 'Stored corpora');
  expect(await api.get('{ corpus(name: "suspects") { id } }')).toBeNull();
});

it('shows a label check that is under way on coming back to its corpus', async () => {
  const { id } = await api.corpusWith('checked', documentsAbout('sofa', ['Home'], 5000).concat(SHOP));
  const blocking = await api.occupyQueue({ id });
  await api.act('checkLabels', { corpusId: id });
  const page = await open(api, `/corpora/${id}`);
  await press(page.locator('section', { hasText: 'Suspected wrong labels' }), 'Cancel');
  await see(page, 'The job was cancelled.');
  await api.mutate('cancelJob', { id: blocking });
});

it('finds retired categories and ids, keeps its search, and offers only what a move or a merge can take', async () => {
  const file =
    '1 - Hall\n2 - Hall > Hall stands\n3 - Old\n4 - Porch\n5 - Porch > A very long name for a place beside the hall door';
  const { taxonomy } = await api.act('importTaxonomy', { name: 'ids', file }, 'taxonomy { id }');
  await api.act('retireCategory', { id: (await api.categoryIds('ids')).Old });
  const page = await open(api, `/taxonomies/${taxonomy.id}`);
  await page.getByLabel('Search the categories').fill('old');
  await see(page.getByRole('link', { name: 'Old' }), 'Retired');
  await page.getByLabel('Search the categories').fill('1');
  await page.waitForURL(/search=1/);
  await follow(page, 'Hall');
  await page.reload();
  expect(await page.getByLabel('Search the categories').inputValue()).toBe('1');
  await see(page, 'Published listings');

  await press(page, 'Move…');
  for (const search of ['hall', 'hall door']) {
    await page.getByRole('combobox', { name: 'New parent' }).fill(search);
    await page.getByRole('option').first().waitFor();
    expect(await page.getByRole('option').count()).toBe(1);
    await page.getByRole('option').click();
  }
  const move = page.getByRole('button', { name: 'Move', exact: true });
  await expect.poll(() => move.isEnabled()).toBe(true);
  await press(page, 'Cancel');
  await press(page, 'Merge…');
  await pickCategory(page, 'Merge into', 'door');
  await see(page, 'Hall becomes part of Porch › A very long name for a place beside the hall door.');
});
