import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { formsOf } from '../../dist/platform/use-cases/search/plurals.js';
import { documentsAbout, SHOP } from '../support/documents.js';
import { submit } from '../support/listings.js';
import { serveForTests } from '../support/server.js';

const { api, database } = await serveForTests();
let ids, taxonomyId, storefront;

const LONG_WORD = `${'abcdefghij'.repeat(300)}finale`;
/** Oldest first. Each has its category, its title, its description and its attributes. */
const LISTINGS = {
  men: ['Watches', 'Men’s watch', null, { price: 80, brand: 'Casio' }],
  plural: ['Watches', 'Two watches', 'For men', { price: '€ 1.250,00', Brand: 'casio' }],
  women: ['Watches', 'Women’s watch', null, { price: 45.5, brand: 'Casio' }],
  described: ['Earrings', 'Gift set', 'Arvo™ earrings and a watch for men', { price: 45.5, brand: 'Acme' }],
  smart: ['Watches', 'Smartwatch', 'Very smart', { price: 'on request' }],
  band: ['Jewellery', 'Watchband', null, null],
  red: ['Tables', 'Café table', 'Painted red, on bearings', { price: 0 }],
  redwood: ['Tables', 'REDWOOD table', 'Portable, with bearings', { price: 300 }],
  japanese: ['Watches', '新品iPhoneケースと腕時計', null, null],
  dutch: ['Tables', 'Vier stoelen en twee tassen', LONG_WORD, null],
  syntax: ['Tables', 'NEAR AND NOT "quoted" col:on 100%', null, { 'a"b\'c': "x'); --" }],
};

beforeAll(async () => {
  const documents = [
    ...documentsAbout('watch chronograph', ['Jewellery', 'Watches']),
    ...documentsAbout('earrings studs', ['Jewellery', 'Earrings']),
    ...documentsAbout('table bearings', ['Home', 'Tables']),
  ];
  await api.train(await api.corpusWith('shop', documents));
  [ids, { id: taxonomyId }] = [
    await api.categoryIds('shop'),
    await api.get('{ taxonomy(name: "shop") { id } }'),
  ];
  for (const [name, [category, title, description, attributes]] of Object.entries(LISTINGS)) {
    const [{ id }] = await submit(api, { [name]: { title, description, attributes } });
    await api.act('refileListing', { id, categoryId: ids[category] });
  }
  await submit(api, {
    hidden: { title: 'Secret watch', attributes: { price: 50, brand: 'Casio' }, published: false },
  });
  storefront = await api.withScopes('BROWSE', 'CLASSIFY');
});

const requestFor = (
  fields,
) => `query ($taxonomyId: ID!, $categoryId: ID, $query: String, $filters: [AttributeFilter!],
    $sort: ListingSort, $first: Int, $after: String) {
  searchListings(taxonomyId: $taxonomyId, categoryId: $categoryId, query: $query, filters: $filters, sort: $sort,
    first: $first, after: $after) { ${fields} } }`;
const ask = (variables, fields) => storefront.get(requestFor(fields), { taxonomyId, ...variables });
const PAGE = 'totalCount nodes { externalId } pageInfo { hasNextPage endCursor }';

/** Reads two listings a page, so that every search also tries its cursors and its count. */
async function find(variables, first = 2) {
  const found = [];
  for (let after; ;) {
    const { nodes, pageInfo, totalCount } = await ask({ ...variables, first, after }, PAGE);
    found.push(...nodes.map(({ externalId }) => externalId));
    after = pageInfo.endCursor;
    if (pageInfo.hasNextPage) continue;
    expect(totalCount).toBe(found.length);
    return found.join(' ');
  }
}

describe('a query', () => {
  it.each([
    ['watch', 'women plural men described band smart'],
    ['watches', 'women plural men described smart'],
    ['watch ', 'women plural men described smart'],
    ['men watch', 'men plural described'],
    ['red', 'red redwood'],
    ['red table', 'red'],
    ['CAFE', 'red'],
    ['arvo earrings', 'described'],
    ['Arvo™ earrings', 'described'],
    ['wat', 'band women plural men described'],
    ['table ', 'redwood red'],
    ['stoel tas ', 'dutch'],
    ['腕時計', 'japanese'],
    ['計', 'japanese'],
    ['iphone ケース', 'japanese'],
    ['時腕', ''],
    [LONG_WORD.slice(0, 200), 'dutch'],
    ['secret', ''],
    ['*', ''],
    ['🙂', ''],
    [' ', 'syntax dutch japanese redwood red band smart described women plural men'],
  ])('finds the right listings in order (%#)', async (query, expected) => {
    expect(await find({ query })).toBe(expected);
  });

  it.each([
    ['wacth', 'watch', 'women plural men described smart'],
    ['men wtach', 'men watch', 'men plural described'],
    ['tabel', 'table', 'redwood red'],
    ['earings', 'earrings', 'described redwood red'],
    ['earing', 'earrings', 'described redwood red'],
    ['earrnig', 'earrings', 'described'],
    ['xatch', 'watch', 'women plural men described smart'],
    ['secrat', null, ''],
    ['red watch', null, ''],
  ])(
    'mends one typo in %s, but only in a word that no published listing has',
    async (query, correctedQuery, expected) => {
      expect([await ask({ query }, 'correctedQuery'), await find({ query })]).toEqual([
        { correctedQuery },
        expected,
      ]);
    },
  );

  it('stays text', async () => {
    for (const query of ['NEAR', 'AND NOT', '"quoted', 'col:on', '100%', '!near & (not)*'])
      expect(await find({ query })).toBe('syntax');
    expect(await find({ query: 'watch OR table' })).toBe('');
    expect(await find({ filters: [{ attribute: 'a"b\'c', values: ["x'); --"] }] })).toBe('syntax');
    const odd = fc.sample(
      fc.string({
        unit: fc.oneof(
          fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
          fc.constantFrom(...'\'"\\*:&|!()%_[ \0時\u0301\u093fa'),
        ),
      }),
      { seed: 1, numRuns: 60 },
    );
    for (const query of [...odd, 'a '.repeat(127), 'boten '.repeat(42), '時計'.repeat(127)])
      expect((await ask({ query }, PAGE)).totalCount).toBeLessThanOrEqual(Object.keys(LISTINGS).length);
  });

  it('leads to the categories that it is about', async () => {
    const { suggestedCategories } = await ask(
      { query: 'earings' },
      'suggestedCategories(top: 1) { category { name } }',
    );
    expect(suggestedCategories).toEqual([{ category: { name: 'Earrings' } }]);
  });
});

it.each(
  [
    ['watch watches', 'battery batteries', 'knife knives', 'glass glasses', 'woman women', 'tv tvs'],
    ['fiets fietsen', 'stoel stoelen', 'tas tassen', 'boot boten', 'doos dozen', 'lamp lampen', 'auto autos'],
  ].flat(),
)('folds %s into each other', (pair) => {
  const [singular, plural] = pair.split(' ');
  expect([formsOf(singular), formsOf(plural)]).toEqual([
    expect.arrayContaining([plural]),
    expect.arrayContaining([singular]),
  ]);
});

it.each(['kit kitten', 'car cares', 'plan planes', 'new news', 'glas glass'])('keeps %s apart', (pair) => {
  expect(formsOf(pair.split(' ')[0])).not.toContain(pair.split(' ')[1]);
});

describe('filters and sorting', () => {
  const price = (min, max) => ({ attribute: 'Price', min, max });
  const byPrice = (direction) => ({ attribute: 'price', direction });

  it.each([
    [{ filters: [{ attribute: 'brand', values: ['CASIO'] }] }, 'women plural men'],
    [{ filters: [price(45.5, 80)] }, 'described women men'],
    [{ filters: [price(null, 0)] }, 'red'],
    [
      { filters: [price(50), { attribute: 'brand', values: ['Casio', 'Acme'] }], sort: byPrice('DESC') },
      'plural men',
    ],
    [{ filters: [price(0)], sort: byPrice('ASC') }, 'red women described men redwood plural'],
    [{ sort: byPrice('DESC') }, 'plural redwood men described women red syntax dutch japanese band smart'],
    [{ query: 'watch', sort: byPrice() }, 'women described men plural band smart'],
    [
      { query: 'watch', sort: { direction: 'ASC' }, filters: [{ attribute: 'brand', values: [] }] },
      'men plural women described smart band',
    ],
  ])('give %j in order', async (variables, expected) => {
    expect(await find(variables)).toBe(expected);
  });

  it('keep to a branch', async () => {
    const categoryId = ids.Watches;
    expect(await find({ categoryId })).toBe('japanese smart women plural men');
    expect(await find({ categoryId, query: 'men' })).toBe('men plural');
    expect(await find({ categoryId, sort: byPrice() })).toBe('women men plural japanese smart');
  });

  it.each([
    [{ filters: [price(2, 1)] }, 'INVALID_INPUT'],
    [{ after: 'nonsense' }, 'INVALID_INPUT'],
    [{ query: 'a'.repeat(256) }, 'LIMIT_EXCEEDED'],
    [{ categoryId: 'Category:999' }, 'NOT_FOUND'],
  ])('refuse a bad request (%#)', async (variables, code) => {
    expect((await storefront.refusal(requestFor(PAGE), { taxonomyId, ...variables })).code).toBe(code);
  });
});

it.each(['watch', '?!'])('refuses to count by a blank attribute, for the query %s', async (query) => {
  const request = requestFor('attributeCounts(attribute: " ") { count }');
  expect((await storefront.refusal(request, { taxonomyId, query })).code).toBe('INVALID_INPUT');
});

it('counts by child category and by value', async () => {
  async function countsOf(variables) {
    const { categoryCounts, own, all } = await ask(
      variables,
      `categoryCounts { category { name } count } own: attributeCounts(attribute: "brand") { value count }
       all: attributeCounts(attribute: "brand", ignoreOwnFilter: true) { value count }`,
    );
    return [categoryCounts, own, all].map((list) =>
      list.map(({ category, value, count }) => `${category?.name ?? value} ${count}`).join(),
    );
  }
  expect(await countsOf({})).toEqual(['Jewellery 7,Home 4', 'Casio 3,Acme 1', 'Casio 3,Acme 1']);
  expect(await countsOf({ categoryId: ids.Jewellery, query: 'watch' })).toEqual([
    'Watches 4,Earrings 1',
    'Casio 3,Acme 1',
    'Casio 3,Acme 1',
  ]);
  expect(await countsOf({ query: 'men', filters: [{ attribute: 'brand', values: ['acme'] }] })).toEqual([
    'Jewellery 1',
    'Acme 1',
    'Casio 2,Acme 1',
  ]);
});

it.each([
  ['atch', 'band smart described women plural men'],
  ['men watch', 'described women plural men'],
  ['ed', 'syntax redwood red'],
  ['finale', 'dutch'],
  ['neケース', 'japanese'],
  ['nowhere', ''],
])('keeps the meaning and order of the argument search for %s', async (search, expected) => {
  const query = `query ($search: String) { listings(search: $search) { nodes { externalId } } }`;
  const { nodes } = await storefront.get(query, { search });
  expect(nodes.map(({ externalId }) => externalId).join(' ')).toBe(expected);
});

it('follows a listing through edits, a merge, withdrawal and erasure, and keeps its cursors', async () => {
  const { pageInfo } = await ask({ query: 'watch', first: 1 }, PAGE);
  const [{ id }] = await submit(api, { changing: { title: 'Zebrawood watch', attributes: { price: 7 } } });
  expect((await ask({ query: 'watch', first: 1, after: pageInfo.endCursor }, PAGE)).nodes).toEqual([
    { externalId: 'plural' },
  ]);
  const cheap = { filters: [{ attribute: 'price', min: 1, max: 9 }] };
  const state = async () => [
    await find({ query: 'zebrawood' }),
    await find({ query: 'okapi' }),
    await find(cheap),
  ];
  expect(await state()).toEqual(['changing', '', 'changing']);
  await submit(api, { changing: { title: 'Okapi earrings studs', attributes: { price: 8 } } });
  expect(await state()).toEqual(['', 'changing', 'changing']);
  await api.act('mergeCategory', { id: ids.Earrings, intoId: ids.Tables });
  for (const variables of [cheap, { query: 'okapi' }])
    expect(await find({ ...variables, categoryId: ids.Home })).toBe('changing');
  await api.act('withdrawListing', { id });
  expect(await state()).toEqual(['', '', '']);
  await api.act('updateListing', { id, published: true });
  expect(await state()).toEqual(['', 'changing', 'changing']);
  await api.act('deleteListing', { id });
  expect(await state()).toEqual(['', '', '']);
  expect(
    await database.read.searchWord.findMany({ where: { word: { in: ['okapi', 'earrings'] } } }),
  ).toMatchObject([{ word: 'earrings' }]);
});

it('pages through a common word’s listings in order, also across a long stretch without it', async () => {
  await api.train(await api.corpusWith('large', SHOP), { preset: 'FAST' });
  const { id } = await api.get('{ taxonomy(name: "large") { id } }');
  const numbers = Array.from({ length: 4500 }, (_, at) => at);
  const isHit = (at) => at < 600 || at >= 3900;
  const isInTitle = (at) => at % 5 > 0;
  const textOf = (at) =>
    isHit(at) && isInTitle(at)
      ? { title: 'sedan' }
      : { title: 'laptop', description: isHit(at) ? 'sedan' : null };
  await submit(api, Object.fromEntries(numbers.map((at) => [at, textOf(at)])), { model: 'large' });
  const hits = numbers.filter(isHit);
  const byRelevance = [hits.filter(isInTitle), hits.filter((at) => !isInTitle(at))].flatMap((rank) =>
    rank.reverse(),
  );
  expect(await find({ taxonomyId: id, query: 'sedan' }, 90)).toBe(byRelevance.join(' '));
  expect(await find({ taxonomyId: id, query: 'sedan', sort: { direction: 'ASC' } }, 90)).toBe(hits.join(' '));
});
