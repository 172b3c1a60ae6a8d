import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, beforeEach, expect, it } from 'vitest';
import { browserForTests, expectSound, follow, LOST, press, see } from '../support/browser.js';
import { SHOP } from '../support/documents.js';
import { correction, filedIn, stateOf, submit } from '../support/listings.js';
import { serveForTests } from '../support/server.js';

const { api, database } = await serveForTests();
const open = browserForTests();
let ids, partner, queue;

beforeAll(async () => {
  for (const name of ['shop', 'other']) await api.train(await api.corpusWith(name, SHOP), { preset: 'FAST' });
  [ids, partner] = [await api.categoryIds('shop'), await api.withScopes('SUBMIT')];
});
beforeEach(async () => {
  for (const listing of (await api.get('{ listings { nodes { id } } }')).nodes)
    await api.act('deleteListing', listing);
  await submit(partner, { a: 'sedan laptop', b: 'bicycle charger', c: 'android keyboard saddle' });
  queue = (
    await api.get(
      '{ reviewQueue { nodes { id externalId text prediction { id suggestions { category { name } } } } } }',
    )
  ).nodes;
});

const isOpen = (page, at) => see(page.getByRole('blockquote'), queue[at].text);
const suggested = (at, rank) => filedIn(queue[at].prediction.suggestions[rank - 1].category.name, 'REVIEWER');
const expectState = (at, state) => expect.poll(() => stateOf(api, queue[at])).toMatchObject(state);
async function openQueue(options) {
  const page = await open(api, '/review', options);
  await isOpen(page, 0);
  return page;
}
async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

it('files the listing that is being saved anew after 2, U, 1 on a slow connection', async () => {
  const page = await openQueue({ network: () => sleep(300) });
  await type(page, '2', 'u', '1');
  await see(page, 'Filed under');
  await isOpen(page, 1);
  await expectState(0, suggested(0, 1));
  await expectState(1, { filer: 'MODEL' });
});

it('takes a decision back, also after another view and a reload', async () => {
  const page = await openQueue();
  await type(page, 'j', '2');
  await isOpen(page, 2);
  await see(page, 'Filed under');
  await follow(page, 'Jobs');
  await page.reload();
  await follow(page, 'Review');
  await see(page, 'Filed under');
  await type(page, 'u');
  await isOpen(page, 1);
  await expectState(1, { filer: 'MODEL' });
  expect(await database.read.document.count()).toBe(2 * SHOP.length);
});

it('files nothing on Tab, forgets a search on Escape, and takes a digit with Shift', async () => {
  const page = await openQueue();
  await type(page, 's', 'p', 'h', 'o');
  await page.getByRole('listbox').getByRole('option').waitFor();
  await type(page, 'Tab', 's', 'Escape');
  expect(await page.getByRole('combobox', { name: 'another category' }).inputValue()).toBe('');
  await page
    .locator('body')
    .dispatchEvent('keydown', { key: '3', code: 'Digit3', shiftKey: true, bubbles: true });
  await expectState(0, suggested(0, 3));
  expect(await database.read.feedback.count()).toBe(1);
});

it('gives two reviewers different listings', async () => {
  await openQueue();
  await expect.poll(() => database.read.listingClaim.count()).toBe(1);
  const second = await open(api, '/review');
  await isOpen(second, 1);
  await see(second, '2 listings to review');
});

it('says what another reviewer has decided meanwhile, and overwrites nothing', async () => {
  const page = await openQueue({
    network: (body) =>
      body.includes('refileListing') && api.act('refileListing', { id: queue[0].id, categoryId: ids.Phones }),
  });
  await type(page, '1');
  await see(page.getByRole('alert'), 'has filed the listing under "Tech > Phones"');
  await expectState(0, filedIn('Phones', 'REVIEWER'));
});

it('offers to save a decision again that did not arrive', async () => {
  let isLosing = true;
  const page = await openQueue({
    network: (body) => isLosing && body.includes('refileListing') && LOST,
    failure: 'ERR_FAILED',
  });
  await type(page, '2');
  await see(page.getByRole('alert'), 'Not saved');
  isLosing = false;
  await press(page, 'Try again');
  await expectState(0, suggested(0, 2));
});

it('follows an edit or an erasure of the open listing, and offers no closed category', async () => {
  const page = await openQueue();
  await api.act('setCategoryAssignable', { id: ids.Bikes, assignable: false });
  await submit(partner, { [queue[0].externalId]: 'diesel pedals notebook' });
  await see(page.getByRole('blockquote'), 'diesel pedals notebook');
  expect(await page.getByRole('list', { name: 'Suggestions' }).textContent()).not.toContain('Bikes');
  await page.getByRole('combobox', { name: 'another category' }).fill('bikes');
  await see(page, 'No category that can be chosen matches.');
  await api.act('setCategoryAssignable', { id: ids.Bikes, assignable: true });
  await api.act('deleteListing', { id: queue[0].id });
  await page.getByText('diesel pedals notebook').first().waitFor({ state: 'detached' });
});

it('labels each listing with its taxonomy, and filters by it', async () => {
  await submit(partner, { d: 'hatchback smartphone' }, { model: 'other' });
  const page = await open(api, '/review');
  await see(page.getByRole('button', { name: 'hatchback smartphone' }), 'other');
  await page.getByLabel('Taxonomy').selectOption('other');
  await see(page, '1 listing to review');
});

it.each(['Accept', 'Reject'])(
  'shows the model’s answer beside feedback on a phone, and undoes %s',
  async (verb) => {
    const [listing] = await submit(partner, { e: 'sedan diesel' });
    await partner.act('correctPredictions', correction(listing, ids.Phones));
    const page = await open(api, '/review/feedback', { viewport: { width: 360, height: 740 } });
    const [said, button] = [
      page.getByRole('cell', { name: 'Phones' }),
      page.getByRole('button', { name: verb }),
    ];
    await see(page.getByRole('table'), 'Vehicles › Cars');
    await expectSound(page);
    const [cell, control] = [await said.boundingBox(), await button.boundingBox()];
    expect([cell.x + cell.width <= 360, cell.y + cell.height <= control.y]).toEqual([true, true]);
    await button.click();
    await see(page, 'No feedback is pending.');
    await press(page, 'Undo');
    await button.waitFor();
    expect(await stateOf(api, listing)).toMatchObject(filedIn('Phones', 'PARTNER'));
    expect(await database.read.document.count()).toBe(2 * SHOP.length);
  },
);
