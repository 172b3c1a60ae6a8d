import { afterEach, beforeAll, expect, it, onTestFinished } from 'vitest';
import { documentsAbout, SHOP } from '../support/documents.js';
import { correction, filedIn, queuedIds, stateOf, submit } from '../support/listings.js';
import { serveForTests } from '../support/server.js';

const { api } = await serveForTests();
let ids, taxonomyId, partner, accountId;

beforeAll(async () => {
  await api.train(
    await api.corpusWith('shop', [
      ...SHOP,
      ...documentsAbout('rifle pistol', ['Weapons', 'Guns']),
      ...documentsAbout('doll puzzle', ['Toys']),
    ]),
  );
  [ids, { id: taxonomyId }] = [
    await api.categoryIds('shop'),
    await api.get('{ taxonomy(name: "shop") { id } }'),
  ];
  accountId = (await api.act('createAccount', { name: 'acme' }, 'account { id }')).account.id;
  partner = await api.withKey({ scopes: ['SUBMIT', 'CLASSIFY'], accountId });
});

const storedRules = async () =>
  (await api.get('{ taxonomy(name: "shop") { rules { nodes { id name } } } }')).rules.nodes;
afterEach(async () => {
  for (const { id } of await storedRules()) await api.act('deleteRule', { id });
});

const add = async (...rules) => (await api.act('createRules', { taxonomyId, rules }, 'rules { id }')).rules;
const file = (name, category, conditions) => ({
  name,
  action: 'FILE',
  categoryId: ids[category],
  conditions,
});
const hold = (name, conditions) => ({ name, action: 'HOLD', conditions });
const lego = () => file('Lego', 'Toys', { attributes: [{ name: 'brand', equals: 'Lego' }] });

async function answerTo(text, attributes, client = api) {
  const query = `query ($text: String, $attributes: JSONObject) { classify(model: "shop", text: $text, attributes: $attributes) {
    category { name } abstention rule { name } } }`;
  const { category, abstention, rule } = await client.get(query, { text, attributes });
  return [category?.name ?? abstention, rule?.name];
}

async function reclassify(client) {
  const started = await client.act(
    'startReclassification',
    { model: 'shop' },
    'job { id } reclassification { id }',
  );
  await api.finished(started.job.id);
  await api.finished(
    (await client.act('applyReclassification', started.reclassification, 'job { id }')).job.id,
  );
}

it('files by an attribute, whatever its case, and names the rule', async () => {
  expect(await answerTo('sedan', { Brand: ' LEGO' })).toEqual(['Cars', undefined]);
  await add(lego());
  expect(await answerTo('sedan', { Brand: ' LEGO' })).toEqual(['Toys', 'Lego']);
  expect(await answerTo('sedan', { brand: 'Legoland' })).toEqual(['Cars', undefined]);
  const [listing] = await submit(partner, { lego: { text: 'sedan', attributes: { brand: 'lego' } } });
  expect(listing).toMatchObject({ ...filedIn('Toys', 'RULE'), rule: { name: 'Lego' }, published: true });
  expect(await queuedIds(api)).not.toContain(listing.id);
});

it('maps one partner’s own path, and no other’s', async () => {
  await add(
    file('Fietsen', 'Bikes', { accountId, attributes: [{ name: 'type', startsWith: 'Heren > Fietsen' }] }),
  );
  const own = { type: 'Heren>Fietsen>Sport' };
  expect(await answerTo('laptop', own, partner)).toEqual(['Bikes', 'Fietsen']);
  expect(await answerTo('laptop', own)).toEqual(['Computers', undefined]);
  const { rules } = await api.get('{ taxonomy(name: "shop") { rules { nodes { summary } } } }');
  expect(rules.nodes[0].summary).toMatch(/^If the account is "acme" and type starts with/);
});

it('matches whole words, and prices in a range', async () => {
  await add(
    file('Word', 'Toys', { words: ['toy car', '玩具'] }),
    file('Cheap', 'Bikes', { attributes: [{ name: 'price', max: 10 }] }),
  );
  for (const text of ['sedan TOY-CAR', 'sedan 儿童玩具车'])
    expect(await answerTo(text)).toEqual(['Toys', 'Word']);
  expect(await answerTo('sedan toy cargo', { price: 10.5 })).toEqual(['Cars', undefined]);
  expect(await answerTo('sedan', { price: '€ 9,95' })).toEqual(['Bikes', 'Cheap']);
});

it('limits the model to a branch', async () => {
  await add({ name: 'Tech only', action: 'LIMIT', categoryId: ids.Tech, conditions: { accountId } });
  expect(await answerTo('sedan diesel hatchback laptop', null, partner)).toEqual(['Computers', 'Tech only']);
});

it('lets nothing into a guarded branch unreviewed: not the model, an earlier rule or a partner', async () => {
  await add(file('Ammo', 'Guns', { words: ['ammo'] }), hold('Weapons', { branchId: ids.Weapons }));
  const [gun, ammo, car] = await submit(partner, { gun: 'rifle pistol', ammo: 'sedan ammo', car: 'sedan' });
  for (const listing of [gun, ammo])
    expect(listing).toMatchObject({
      category: null,
      published: false,
      reviewReason: 'HELD_BY_RULE',
      rule: { name: 'Weapons' },
    });
  await partner.act('correctPredictions', correction(car, ids.Guns));
  expect(await stateOf(api, car)).toMatchObject(filedIn('Cars', 'MODEL'));
  await partner.act('updateListing', { id: gun.id, published: true });
  expect((await stateOf(api, gun)).published).toBe(false);
  await api.act('confirmPredictions', { ids: [gun.prediction.id] });
  expect((await submit(partner, { gun: 'rifle pistol' }))[0]).toMatchObject({
    ...filedIn('Guns', 'REVIEWER'),
    published: true,
  });
});

it('publishes nothing under a probability', async () => {
  await add(hold('Doubt', { belowProbability: 0.9 }));
  const listings = await submit(partner, {
    sure: 'sedan diesel hatchback',
    unsure: 'sedan laptop doll',
    unknown: 'ыыы',
  });
  expect(listings.map(({ published }) => published)).toEqual([true, false, false]);
});

it('keeps its order, and an audit entry for each change', async () => {
  const [first, second] = await add(
    file('First', 'Toys', { words: ['sedan'] }),
    file('Second', 'Bikes', { words: ['sedan'] }),
  );
  expect(await answerTo('sedan')).toEqual(['Toys', 'First']);
  await api.act('moveRule', { id: second.id, beforeId: first.id });
  expect(await answerTo('sedan')).toEqual(['Bikes', 'Second']);
  await api.act('updateRule', { id: second.id, ...file('Changed', 'Phones', { words: ['sedan'] }) });
  expect(await answerTo('sedan')).toEqual(['Phones', 'Changed']);
  await api.act('deleteRule', second);
  const { nodes } = await api.get('{ auditEntries(first: 5) { nodes { action } } }');
  expect(nodes.map(({ action }) => action.slice('RULE_'.length))).toEqual([
    'DELETED',
    'CHANGED',
    'CHANGED',
    'CREATED',
    'CREATED',
  ]);
});

it('names a rule’s account in the audit log, also once the rule no longer has it', async () => {
  const [rule] = await add(hold('Wary', { accountId }));
  await api.act('updateRule', { id: rule.id, ...hold('Wary', { words: ['sedan'] }) });
  const { nodes } = await api.get('{ auditEntries(first: 2) { nodes { summary } } }');
  expect(nodes.filter(({ summary }) => summary.includes('the account is "acme"'))).toHaveLength(2);
});

it.each([
  ['no category to file under', () => ({ ...hold('a', { words: ['a'] }), action: 'FILE' })],
  ['a word without letters', () => hold('a', { words: ['?!'] })],
  ['an empty range', () => hold('a', { attributes: [{ name: 'price', min: 2, max: 1 }] })],
  ['a percentage for a probability', () => hold('a', { belowProbability: 60 })],
])('refuses a rule with %s, and stores none of its batch', async (_, rule) => {
  const { userErrors } = await api.mutate('createRules', { taxonomyId, rules: [lego(), rule()] });
  expect([userErrors.map(({ code }) => code), await storedRules()]).toEqual([['INVALID_INPUT'], []]);
});

it('holds for the rows of a file', async () => {
  await add(lego());
  const { jobId } = await partner.post(
    '/classifications?model=shop',
    'title,brand\nsedan,Lego\nsedan,Opel\n',
  );
  await api.finished(jobId);
  const { resultUrl } = await api.get(`{ job(id: "${jobId}") { resultUrl } }`);
  const [header, ruled, other] = (await (await partner.download(resultUrl)).text()).split('\r\n');
  expect([header, ruled, other]).toEqual([
    expect.stringContaining('rule'),
    expect.stringMatching(/"Toys".*"Lego"$/),
    expect.stringContaining('Cars'),
  ]);
});

it('previews the stored listings that a new rule would move, and moves them by reclassifying', async () => {
  const own = await api.withKey({ name: 'previewed', scopes: ['SUBMIT'] });
  const [brick, reviewed] = await submit(own, { 1: 'sedan brick', 2: 'laptop brick', 3: 'laptop' });
  await api.act('confirmPredictions', { ids: [reviewed.prediction.id] });
  const rule = file('Bricks', 'Toys', { words: ['brick'] });
  const preview = await api.act(
    'previewRule',
    { model: 'shop', ...rule },
    'job { id } reclassification { id }',
  );
  await api.finished(preview.job.id);
  const { moves } = await api.get(
    `{ node(id: "${preview.reclassification.id}") { ... on Reclassification { moves { nodes { listing { id } to { name } } } } } }`,
  );
  expect(moves.nodes).toEqual([{ listing: { id: brick.id }, to: { name: 'Toys' } }]);
  expect((await api.mutate('applyReclassification', preview.reclassification)).userErrors).toHaveLength(1);
  expect([await storedRules(), await stateOf(api, brick)]).toMatchObject([[], filedIn('Cars', 'MODEL')]);

  await add(rule);
  await reclassify(own);
  expect(await stateOf(api, brick)).toMatchObject(filedIn('Toys', 'RULE'));
});

it('finds a word before a trade mark sign, and beside a script without spaces', async () => {
  await add(hold('Word', { words: ['Taser'] }));
  for (const text of ['Taser™ sedan', 'TASER® sedan', '新品Taserケース'])
    expect(await answerTo(text)).toEqual(['HELD_BY_RULE', 'Word']);
});

it('has a new text reviewed again, although a rule on its brand gives the same category', async () => {
  await add(lego());
  const [listing] = await submit(partner, { swapped: { text: 'sedan', attributes: { brand: 'Lego' } } });
  await api.act('refileListing', { id: listing.id, categoryId: ids.Cars });
  expect(await submit(partner, { swapped: 'sedan diesel' })).toMatchObject([filedIn('Cars', 'REVIEWER')]);
  expect(await submit(partner, { swapped: 'smartphone' })).toMatchObject([
    { ...filedIn('Toys', 'RULE'), reviewReason: 'TEXT_CHANGED' },
  ]);
});

it('asks nothing about what is left of an answer whose category is retired', async () => {
  await api.act('retireCategory', { id: ids.Toys });
  onTestFinished(() => api.act('restoreCategory', { id: ids.Toys }));
  await add(
    ...['Vehicles', 'Tech', 'Weapons'].map((name) => file(name, 'Cars', { branchId: ids[name] })),
    file('Doubt', 'Cars', { belowProbability: 0.6 }),
    file('Word', 'Bikes', { words: ['tandem'] }),
  );
  expect(await answerTo('doll puzzle')).toEqual(['CLOSED_CATEGORY', undefined]);
  expect(await answerTo('doll puzzle tandem')).toEqual(['Bikes', 'Word']);
});

it('applies a new rule to what a partner has filed, and to what comes back after a withdrawal', async () => {
  const own = await api.withKey({ name: 'corrector', scopes: ['SUBMIT'] });
  const [ivory, plain, away] = await submit(own, { 1: 'sedan ivory', 2: 'sedan', 3: 'laptop ivory' });
  for (const listing of [ivory, plain]) await own.act('correctPredictions', correction(listing, ids.Bikes));
  await own.act('withdrawListing', { id: away.id });
  await add(hold('Ivory', { words: ['ivory'] }));
  await reclassify(own);
  await own.act('updateListing', { id: away.id, published: true });
  const held = { published: false, reviewReason: 'HELD_BY_RULE' };
  expect(await Promise.all([ivory, plain, away].map((listing) => stateOf(api, listing)))).toMatchObject([
    held,
    { ...filedIn('Bikes', 'PARTNER'), published: true },
    held,
  ]);
});

it('follows a merge, in its category and in its branch', async () => {
  await add(file('Tandem', 'Bikes', { words: ['tandem'] }), hold('Phones', { branchId: ids.Phones }));
  await api.act('mergeCategory', { id: ids.Bikes, intoId: ids.Cars });
  await api.act('mergeCategory', { id: ids.Phones, intoId: ids.Computers });
  expect(await answerTo('tandem doll')).toEqual(['Cars', 'Tandem']);
  expect(await answerTo('smartphone')).toEqual(['HELD_BY_RULE', 'Phones']);
});
