import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { tidyName } from '../../dist/engine/base/paths.js';
import { readTaxonomy, readTranslation } from '../../dist/formats/taxonomy/read-taxonomy.js';
import { TAXONOMY_WRITERS } from '../../dist/formats/taxonomy/write-taxonomy.js';

const read = (file) => readTaxonomy(file).map(({ id, path }) => [id, ...path]);

const fileOf = (name) => readFileSync(new URL(`../files/${name}`, import.meta.url), 'utf8');

it.each([
  [
    'Google’s list',
    '\ufeff# Google_Product_Taxonomy_Version: 2021\r\n1 - Home, Garden\r\n2 - Home, Garden > T-shirts - kids\r\n',
  ],
  [
    'Shopify’s list',
    '# Shopify Product Taxonomy\n\n1     : Home, Garden\n2     : Home, Garden > T-shirts - kids',
  ],
  ['a table of paths', 'Our tree\nID;Path\n2;Home, Garden > T-shirts - kids\n1;Home, Garden'],
  ['a table of levels', 'id,Level 1,Level 2\n1,"Home, Garden",\n2,"Home, Garden",T-shirts - kids'],
  ['a table of parents', 'name\tparent_id\tid\nT-shirts - kids\t1\t2\nHome, Garden\t0\t1'],
])('reads %s', (_, file) => {
  expect(read(file)).toEqual([
    ['1', 'Home, Garden'],
    ['2', 'Home, Garden', 'T-shirts - kids'],
  ]);
});

it('reads bare paths, and adds the parents that they imply', () => {
  expect(read('Home, Garden > Sofas\nToys')).toEqual([
    [null, 'Home, Garden'],
    [null, 'Home, Garden', 'Sofas'],
    [null, 'Toys'],
  ]);
});

it.each([
  ['1 - A\n1 - B', /^Line 2: The id "1" is also on line 1/],
  ['1 - A\n2 - a', /^Line 2: "a" has another id/],
  ['1 - A\nB', /^Line 2: Expected an id and a path/],
  ['id,parent,name\n1,2,A\n2,1,B', /lies under itself/],
  ['id,parent,name\n1,9,A', /^Line 2: No row has the parent id "9"/],
  ['Home,Sofas\nHome,Lamps', /table whose header has/],
  [Array(17).fill('A').join(' > '), /17 levels/],
  ['# nothing', /no categories/],
  ['// Our tree\n{"Kitchen": []}', /not a taxonomy in a format/],
  [fileOf('taxonomy-outline.md'), /looks like an outline/],
  ['Kitchen\n\tKettles\nLiving\n\tLamps', /looks like an outline/],
  ['<?xml version="1.0"?>\n<tree/>', /not a taxonomy in a format/],
  [
    'name,parent\nMen,\nWomen,\nShoes,Men\nShoes,Women\nBoots,Shoes',
    /^Line 6: The parent "Shoes" is ambiguous/,
  ],
  ['name,parent\nKitchen,\nKettles,Kitchen\nPans,Kichen', /^Line 4: No row has the parent id "Kichen"/],
  ['[{"id": 1, "name": "A"}, {"id": 1, "name": "B"}]', /^Category 2: The id "1" is also on category 1/],
  ['[{"id": 1, "name": "A"}', /starts like JSON, but is not valid/],
  ['[{"id": 1, "text": "A"}]', /Expected a category with a "name"/],
  ['[{"id": 12345678901234567890, "name": "A"}]', /too large to read exactly/],
  [`${'{"A":'.repeat(1000)}null${'}'.repeat(1000)}`, /17 levels/],
])('refuses %j', (file, message) => {
  expect(() => readTaxonomy(file)).toThrow(message);
});

it.each(Object.keys(TAXONOMY_WRITERS))('reads any names and ids back from %s', (format) => {
  const name = fc
    .string({ unit: fc.constantFrom(...`ab ,;:"'\\/>|=-[#é`, '&amp;'), maxLength: 6 })
    .map(tidyName)
    .filter(Boolean);
  fc.assert(
    fc.property(
      fc.uniqueArray(name, { minLength: 2, maxLength: 2 }),
      name,
      name,
      ([top, own], first, second) => {
        const written = [
          { id: top, parentId: null, path: [first], assignable: true, synonyms: [], translations: {} },
          {
            id: own,
            parentId: top,
            path: [first, second],
            assignable: true,
            synonyms: [],
            translations: { nl: first },
          },
        ];
        expect(read(TAXONOMY_WRITERS[format](written, 1))).toEqual(
          written.map(({ id, path }) => [id, ...path]),
        );
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

const KITCHEN = { id: 1, name: 'Kitchen' };
const KETTLES = { id: 2, name: 'Kettles' };
const json = (value) => JSON.stringify(value, null, 1);

it.each([
  ['parents by name', fileOf('parent-by-name.csv')],
  ['parents by slug', 'id,name,slug,parent slug\n2,Kettles,kettles,k\n1,Kitchen,k,'],
  ['parents as pandas writes them', 'id,name,parent_id\n1,Kitchen,\n2,Kettles,1.0'],
  [
    'a root that the export leaves out',
    'Category ID;Name *;Parent category\n1;Kitchen;Home\n2;Kettles;kitchen',
  ],
  ['JSON by key, with parents by name', fileOf('taxonomy.json')],
  ['JSON in a code fence', `\`\`\`json\r\n${fileOf('taxonomy.json')}\r\n\`\`\`\r\n`],
  ['JSON by id', json({ 1: { name: 'Kitchen' }, 2: { name: 'Kettles', parent: 1 } })],
  [
    'JSON with parents',
    json([
      { ...KETTLES, parentId: 1 },
      { ...KITCHEN, parentId: null },
    ]),
  ],
  [
    'JSON Lines',
    `${JSON.stringify({ ...KITCHEN, parent: 0 })}\n${JSON.stringify({ ...KETTLES, parent: KITCHEN })}\n`,
  ],
  ['nested JSON', json([{ ...KITCHEN, children: [{ ...KETTLES, children: [] }] }])],
  [
    'nested JSON with one root',
    json({ ...KITCHEN, parent_id: 0, children_data: [{ ...KETTLES, parent_id: 1 }] }),
  ],
  [
    'nested JSON under a title',
    json({ name: 'Our tree', categories: [{ ...KITCHEN, subcategories: [KETTLES] }] }),
  ],
  ['nested JSON by name', json({ Kitchen: { id: 1, children: { Kettles: { id: 2 } } } })],
  ['JSON with children by id', json([{ ...KITCHEN, children: [2] }, KETTLES])],
  ['JSON with paths', json([KITCHEN, { id: 2, path: ['Kitchen', 'Kettles'] }])],
  ['JSON of paths by id', json({ 1: 'Kitchen', 2: 'Kitchen > Kettles' })],
  [
    'a GraphQL answer',
    json({
      data: { categories: { edges: [{ node: KITCHEN }, { node: { ...KETTLES, parent: { id: 1 } } }] } },
    }),
  ],
  [
    'Shopify’s JSON',
    json({
      version: '2025-01',
      verticals: [
        {
          name: 'Kitchen',
          prefix: 'k',
          categories: [
            {
              ...KITCHEN,
              level: 0,
              full_name: 'Kitchen',
              parent_id: null,
              attributes: [{ id: 9, name: 'Color' }],
              children: [KETTLES],
              ancestors: [],
            },
            {
              ...KETTLES,
              level: 1,
              full_name: 'Kitchen > Kettles',
              parent_id: 1,
              attributes: [],
              children: [],
              ancestors: [KITCHEN],
            },
          ],
        },
      ],
      attributes: [{ id: 9, name: 'Color', values: [] }],
    }),
  ],
])('reads %s', (_, file) => {
  expect(read(file)).toEqual([
    ['1', 'Kitchen'],
    ['2', 'Kitchen', 'Kettles'],
  ]);
});

it.each([
  json({ Kitchen: ['Kettles'], Children: { Labels: {} } }),
  json([{ Kitchen: { Kettles: null } }, { Children: ['Labels'] }]),
  json(['Kitchen > Kettles', 'Children > Labels']),
  '["Kitchen","Kettles"]\nChildren > Labels',
  'name,parent\nKitchen,\nKettles,Kitchen\nChildren,NULL\nLabels,Children',
])('reads names without ids from %j', (file) => {
  const paths = [['Kitchen'], ['Kitchen', 'Kettles'], ['Children'], ['Children', 'Labels']];
  expect(read(file)).toEqual(paths.map((path) => [null, ...path]));
});

it('tells namesakes apart by a parent’s path', () => {
  const file = 'name,parent\nMen,\nWomen,\nShoes,Men\nShoes,Women\nBoots,Women > Shoes';
  expect(read(file).at(-1)).toEqual([null, 'Women', 'Shoes', 'Boots']);
});

it('reads Akeneo’s codes as ids, and its labels as names and translations', () => {
  expect(read(fileOf('akeneo-categories.csv'))).toEqual([
    ['kitchen', 'Kitchen'],
    ['kettles', 'Kitchen', 'Kettles'],
  ]);
  const expected = [{ id: 'k', path: ['Kitchen'], translations: { 'nl-NL': 'Keuken', 'en-US': 'Kitchen' } }];
  expect(readTaxonomy('code;parent;label-nl_NL;label-en_US\nk;;Keuken;Kitchen')).toMatchObject(expected);
  expect(
    readTaxonomy(json([{ code: 'k', parent: null, labels: { nl_NL: 'Keuken', en_US: 'Kitchen' } }])),
  ).toMatchObject(expected);
});

it.each([
  '2 - Keuken > Ketels\n3 - Keuken > Ketels',
  'id,name\n2,Ketels\n3,Ketels\n4,',
  'id,parent id,name\n2,1,Ketels\n3,9,Ketels',
  'id,name,name (nl)\n2,Kettles,Ketels\n3,Boilers,Ketels\n4,Pans,',
  'code;label-en_US;label-nl_NL\n2;Kettles;Ketels\n3;Boilers;Ketels',
  json({ 2: 'Ketels', 3: 'Ketels' }),
])('reads a translation that has only ids and names from %j', (file) => {
  expect(readTranslation(file, 'nl')).toMatchObject([
    { id: '2', name: 'Ketels' },
    { id: '3', name: 'Ketels' },
  ]);
});

it('keeps the siblings of a category that is named like a wrapper', () => {
  expect(read(json({ collections: ['summer'], kitchen: {} }))).toEqual([
    [null, 'collections'],
    [null, 'collections', 'summer'],
    [null, 'kitchen'],
  ]);
});
