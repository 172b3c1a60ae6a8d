import { beforeAll, describe, expect, it } from 'vitest';
import { SHOP } from '../support/documents.js';
import { correction, filedIn, queuedIds, stateOf, submit } from '../support/listings.js';
import { serveForTests } from '../support/server.js';

const { api, database } = await serveForTests();
let corpus, ids, partner;

beforeAll(async () => {
  corpus = await api.corpusWith('shop', SHOP);
  await api.train(corpus);
  [ids, partner] = [await api.categoryIds('shop'), await api.withScopes('SUBMIT')];
});

const correct = async (client, listing, category, more) => {
  const input = correction(listing, ids[category], more);
  const { feedback, warnings } = await client.act(
    'correctPredictions',
    input,
    'feedback { id status author } warnings',
  );
  return { ...feedback[0], warnings };
};
const corpusSize = async () => (await api.get('{ corpus(name: "shop") { documentCount } }')).documentCount;

describe('a partner’s correction', () => {
  it('never overrides a reviewer, unless a reviewer accepts it', async () => {
    const [listing] = await submit(partner, { a: 'sedan diesel' });
    expect(listing).toMatchObject(filedIn('Cars', 'MODEL'));
    await correct(api, listing, 'Bikes');
    const first = await correct(partner, listing, 'Phones');
    expect(first.warnings).toEqual([expect.stringContaining('until a reviewer accepts')]);
    expect(await stateOf(api, listing)).toMatchObject(filedIn('Bikes', 'REVIEWER'));
    await api.act('rejectFeedback', { ids: [first.id] });
    expect(await stateOf(api, listing)).toMatchObject(filedIn('Bikes', 'REVIEWER'));
    await api.act('acceptFeedback', { ids: [(await correct(partner, listing, 'Computers')).id] });
    expect(await stateOf(api, listing)).toMatchObject(filedIn('Computers', 'REVIEWER'));
  });

  it('returns the listing to the model and the queue when it is rejected, however often it was corrected', async () => {
    const [listing] = await submit(partner, { b: 'sedan hatchback' });
    await correct(partner, listing, 'Bikes');
    const { id } = await correct(partner, listing, 'Phones');
    expect(await stateOf(api, listing)).toMatchObject(filedIn('Phones', 'PARTNER'));
    await api.act('rejectFeedback', { ids: [id] });
    expect(await stateOf(api, listing)).toMatchObject({ ...filedIn('Cars', 'MODEL'), published: true });
    expect(await queuedIds(api)).toContain(listing.id);
  });

  it('stays as rejected where a reviewer files the listing elsewhere', async () => {
    const [listing] = await submit(partner, { overruled: 'sedan coupe' });
    const { id } = await correct(partner, listing, 'Bikes');
    await api.act('refileListing', { id: listing.id, categoryId: ids.Phones });
    expect(await partner.get(`{ node(id: "${id}") { ... on Feedback { status } } }`)).toEqual({
      status: 'REJECTED',
    });
  });

  it('can name a category that the key has looked up', async () => {
    const found = await partner.get('{ categories(model: "shop", search: "phon") { nodes { id path } } }');
    expect(found.nodes).toEqual([{ id: ids.Phones, path: ['Tech', 'Phones'] }]);
    expect(await partner.get('{ category(model: "shop", path: ["Tech", "Phones"]) { id } }')).toEqual({
      id: ids.Phones,
    });
  });
});

describe('a reviewed listing that is sent again', () => {
  it.each([
    ['a new price', { text: 'sedan diesle 900 euro', attributes: { price: 900 } }],
    ['a mended typo', 'sedan diesel 1200 euro'],
    ['other words with the same answer', 'hatchback, as new'],
  ])('stays where it is with %s', async (name, edited) => {
    const [listing] = await submit(partner, { [name]: 'sedan diesle 1200 euro' });
    await correct(api, listing, 'Bikes');
    expect((await submit(partner, { [name]: edited }))[0]).toMatchObject(filedIn('Bikes', 'REVIEWER'));
    expect(await queuedIds(api)).not.toContain(listing.id);
  });

  it('is reviewed again where its new text gives another answer', async () => {
    const [listing] = await submit(partner, { c: 'sedan diesel' });
    await api.act('confirmPredictions', { ids: [listing.prediction.id] });
    const [again] = await submit(partner, { c: 'laptop keyboard' });
    expect(again).toMatchObject({ ...filedIn('Computers', 'MODEL'), reviewReason: 'TEXT_CHANGED' });
    expect(await queuedIds(api)).toContain(listing.id);
  });
});

describe('a category that takes no listings', () => {
  it.each([
    ['retired', ['retireCategory', {}], ['restoreCategory', {}]],
    [
      'closed',
      ['setCategoryAssignable', { assignable: false }],
      ['setCategoryAssignable', { assignable: true }],
    ],
  ])('holds its own listings for review while it is %s', async (name, [close, closing], [open, opening]) => {
    await api.act(close, { id: ids.Phones, ...closing });
    const [phone, car] = await submit(partner, { [name]: 'smartphone charger android', car: 'sedan diesel' });
    await api.act(open, { id: ids.Phones, ...opening });
    expect(car).toMatchObject({ ...filedIn('Cars', 'MODEL'), published: true });
    const reason = 'CLOSED_CATEGORY';
    expect(phone).toMatchObject({
      category: null,
      published: false,
      held: true,
      reviewReason: reason,
      prediction: { abstention: reason },
    });
    await correct(partner, phone, 'Cars');
    expect(await stateOf(api, phone)).toMatchObject({ published: false, held: true });
    await correct(api, phone, 'Computers');
    expect(await stateOf(api, phone)).toMatchObject({ published: true, held: false, reviewReason: null });
  });

  it('stays retired when its parent is restored, if it was retired by itself', async () => {
    for (const name of ['Bikes', 'Vehicles']) await api.act('retireCategory', { id: ids[name] });
    await api.act('restoreCategory', { id: ids.Vehicles });
    const isRetired = async (name) =>
      (await api.get(`{ node(id: "${ids[name]}") { ... on Category { retired } } }`)).retired;
    expect([await isRetired('Cars'), await isRetired('Bikes')]).toEqual([false, true]);
    await api.act('restoreCategory', { id: ids.Bikes });
    expect(await isRetired('Bikes')).toBe(false);
  });
});

describe('two reviewers', () => {
  it('get different listings, also at the same moment and with one key', async () => {
    await submit(partner, {
      d: 'sedan laptop',
      e: 'bicycle charger',
      f: 'saddle android',
      g: 'diesel notebook',
    });
    const claim = async (session, count = 2) =>
      (await api.act('claimListings', { session, count }, 'listings { id }')).listings.map(({ id }) => id);
    const [ann, bob] = await Promise.all([claim('ann'), claim('bob')]);
    expect(new Set([...ann, ...bob]).size).toBe(4);
    expect((await queuedIds(api, 'ann')).filter((id) => [...ann, ...bob].includes(id))).toEqual(ann);
    await claim('bob', 0);
    expect(await queuedIds(api, 'ann')).toEqual(expect.arrayContaining(bob));
    await database.write(({ listingClaim }) => listingClaim.updateMany({ data: { expiresAt: new Date(0) } }));
    expect(await queuedIds(api, 'bob')).toEqual(expect.arrayContaining(ann));
  });

  it('cannot overwrite each other unawares', async () => {
    const ann = await api.withKey({ name: 'Ann', scopes: ['MANAGE'] });
    const [listing] = await submit(partner, { h: 'sedan laptop' });
    await correct(ann, listing, 'Cars');
    const message = expect.stringContaining('"Ann" has filed the listing under "Vehicles > Cars"');
    for (const [name, input] of [
      ['correctPredictions', correction(listing, ids.Phones)],
      ['refileListing', { id: listing.id, categoryId: ids.Phones, expectedUpdatedAt: listing.updatedAt }],
    ])
      expect((await api.mutate(name, input)).userErrors).toMatchObject([{ code: 'CONFLICT', message }]);
    await correct(ann, listing, 'Bikes');
    await api.act('refileListing', { id: listing.id, categoryId: ids.Phones });
    expect(await stateOf(api, listing)).toMatchObject(filedIn('Phones', 'REVIEWER'));
  });
});

it('files the decisions of a key that is limited to the model as a reviewer’s, and tells it that they wait', async () => {
  const reviewer = await api.withKey({ scopes: ['MANAGE'], models: ['shop'] });
  const [[listing], size] = [await submit(partner, { i: 'sedan limited' }), await corpusSize()];
  const feedback = await correct(reviewer, listing, 'Bikes');
  expect(feedback).toMatchObject({
    author: 'REVIEWER',
    status: 'PENDING',
    warnings: [expect.stringContaining('wait')],
  });
  expect(await stateOf(api, listing)).toMatchObject(filedIn('Bikes', 'REVIEWER'));
  const ofPartners = await api.get('{ feedback(author: PARTNER) { nodes { id } } }');
  expect(ofPartners.nodes).not.toContainEqual({ id: feedback.id });
  await api.act('acceptFeedback', { ids: [feedback.id] });
  expect(await corpusSize()).toBe(size + 1);
});

it('returns a listing to the queue, and takes its decision out of the corpus', async () => {
  const [[listing], size] = [await submit(partner, { j: 'sedan returned' }), await corpusSize()];
  await correct(api, listing, 'Bikes');
  await api.act('returnListingToQueue', { id: listing.id, hold: true });
  expect(await stateOf(api, listing)).toMatchObject({
    reviewReason: 'RETURNED',
    published: false,
    held: true,
  });
  expect([await corpusSize(), await queuedIds(api)]).toEqual([size, expect.arrayContaining([listing.id])]);
  expect((await submit(partner, { j: 'sedan returned' }))[0].published).toBe(false);
});

it('rolls a release back once where two people expect the same version', async () => {
  const twice = await api.corpusWith('twice', SHOP);
  for (let version = 1; version <= 3; version++) {
    await api.train(twice);
    await api.act('promoteModel', await api.get(`{ model(ref: "twice@${version}") { id } }`));
  }
  const answers = await Promise.all(
    [1, 2].map(() => api.mutate('rollBackModel', { name: 'twice', expectedVersion: 3 })),
  );
  expect(answers.flatMap(({ userErrors }) => userErrors)).toMatchObject([{ code: 'CONFLICT' }]);
  expect(await api.get('{ model(ref: "twice") { version } }')).toEqual({ version: 2 });
});

it('erases one account’s listings in a job, with their copies in corpora', async () => {
  const [leaving, size] = [await api.withKey({ name: 'leaving', scopes: ['SUBMIT'] }), await corpusSize()];
  const texts = Object.fromEntries(Array.from({ length: 501 }, (_, at) => [at, `laptop number ${at}`]));
  const count = await database.read.listing.count();
  await correct(api, (await submit(leaving, texts))[0], 'Computers');
  const { job } = await leaving.act('eraseListings', {}, 'job { id }');
  expect((await api.finished(job.id)).status).toBe('SUCCEEDED');
  expect([await database.read.listing.count(), await corpusSize()]).toEqual([count, size]);
});

it('warns of a key’s limit that matches nothing, and takes ACME for acme', async () => {
  const input = { name: 'typo', scopes: ['CLASSIFY'], models: ['shop', 'shpo'] };
  expect((await api.act('createApiKey', input, 'warnings')).warnings).toEqual([
    expect.stringContaining('"shpo"'),
  ]);
  await api.act('createAccount', { name: 'acme' });
  expect((await api.mutate('createAccount', { name: 'ACME' })).userErrors).toMatchObject([
    { message: expect.stringContaining('"acme"') },
  ]);
});
