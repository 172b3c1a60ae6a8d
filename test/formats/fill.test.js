import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { CategoryFinder } from '../../dist/formats/base/category-ids.js';
import { classifiedRows } from '../../dist/formats/documents/classified-rows.js';
import { filledFile } from '../../dist/formats/fill/fill-file.js';
import { WorkbookArchive } from '../../dist/formats/rows/workbook-archive.js';
import { EXPORTS } from '../support/exports.js';
import { all, readFile, readingOf } from '../support/reading.js';

const KETTLES = { path: ['Kitchen', 'Kettles & Pots, AC/DC'], externalId: '751' };
const LAMPS = { path: ['Room', 'Lamps'], externalId: '594' };

/** Gives these categories to every text, but abstains on one with a question mark. */
function modelOf(...categories) {
  const answerTo = ({ text, title }) => {
    const given = (title ?? text ?? '?').includes('?') ? [] : categories;
    return {
      category: given[0] ?? null,
      categories: given,
      probability: 1,
      abstention: null,
      fallback: null,
    };
  };
  const ownIds = new Set(categories.flatMap(({ externalId }) => externalId ?? []));
  const { knows } = new CategoryFinder(categories);
  return { hasTopics: categories.length > 1, ownIds, knows, answer: async (texts) => texts.map(answerTo) };
}

async function fill(content, columns, { model = modelOf(LAMPS), reading, ...options } = {}) {
  const input = readingOf(content, reading);
  const bytes = Buffer.concat(await all(filledFile(input, { columns: [columns].flat(), ...options }, model)));
  return { bytes, text: bytes.toString(), counts: input.report.fill, warnings: input.report.warnings() };
}
const filled = async (...given) => (await fill(...given)).text;

it.each([
  ['SHOPIFY', 'product category', 'Uncategorized', '"Kitchen > Kettles & Pots, AC/DC"'],
  ['WOOCOMMERCE', 'Categories', 'Uncategorized', '"Kitchen > Kettles & Pots\\, AC/DC"'],
  ['MAGENTO', 'categories', 'simple,Shop,', 'simple,"Shop/Kitchen/Kettles & Pots, AC\\/DC",'],
  ['PRESTASHOP', 'Categories', 'Steel kettle;', 'Steel kettle;Kitchen/Kettles & Pots, AC\\/DC'],
  ['VENDURE', 'facets', /,brand:Arvo +,/, ',"category:Kitchen|category:Kettles & Pots, AC/DC|brand:Arvo",'],
  ['TSV', 'google_product_category', 'Steel kettle\t\t', 'Steel kettle\t\tKitchen > Kettles & Pots, AC/DC'],
  [
    'RSS',
    'g:google_product_category',
    'Steel kettle</title>',
    '$&\n    <g:google_product_category>Kitchen &gt; Kettles &amp; Pots, AC/DC</g:google_product_category>',
  ],
  [
    'ATOM',
    'google_product_category',
    '<base:google_product_category />',
    '<base:google_product_category>Kitchen &gt; Kettles &amp; Pots, AC/DC</base:google_product_category>',
  ],
])(
  'changes only the empty cell of the export %s, however its bytes are cut up',
  async (name, column, old, cell) => {
    for (const lineEnd of ['\n', '\r\n']) {
      const [before, after] = [EXPORTS[name], EXPORTS[name].replace(old, cell)].map((text) =>
        text.replaceAll('\n', lineEnd),
      );
      for (const content of [
        before,
        gzipSync(before),
        [...Buffer.from(before)].map((byte) => Buffer.of(byte)),
      ])
        expect(await fill(content, column, { model: modelOf(KETTLES) })).toMatchObject({
          text: after,
          counts: { filledCount: 1, keptCount: 2, unansweredCount: 0 },
        });
    }
  },
);

it.each([
  ['SHOPIFY', 'Product Category'],
  ['WOOCOMMERCE', 'Categories'],
  ['MAGENTO', 'categories'],
  ['PRESTASHOP', 'Categories'],
  ['VENDURE', 'facets'],
  ['TSV', 'google product category'],
  ['RSS', 'google_product_category'],
  ['ATOM', 'google_product_category'],
])(
  'overwrites the export %s so that it reads back with those categories alone changed',
  async (name, column) => {
    const [before, after] = [
      await readFile(EXPORTS[name]),
      await readFile(await filled(EXPORTS[name], column, { overwrite: true })),
    ];
    expect(after.documents).toEqual(
      before.documents.map((document) => ({ ...document, labels: [LAMPS.path] })),
    );
    expect(after.report.variantCount).toBe(before.report.variantCount);
  },
);

describe('a table', () => {
  it('keeps its notes, blank rows, quotes, formulas and faulty rows when a column is added', async () => {
    const rows = [
      'sep=;',
      'Stock list',
      '',
      'title;"price"',
      ' lamp ;=1+1',
      '',
      '"two\nlines; 12""";\'-5;',
      'what?;',
      'a;b;c',
      'Total;7',
    ];
    const { text, counts } = await fill(rows.join('\r\n'), 'Shelf');
    expect(text.split('\r\n')).toEqual([
      ...rows.slice(0, 3),
      'title;"price";Shelf',
      ' lamp ;=1+1;Room > Lamps',
      '',
      '"two\nlines; 12""";\'-5;Room > Lamps;',
      'what?;;',
      'a;b;c',
      'Total;7;',
    ]);
    expect(counts).toMatchObject({ filledCount: 2, keptCount: 0, unansweredCount: 3 });
  });

  it('keeps any cells as they were written', () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom(',', ';', '\t'),
        fc.array(fc.string({ unit: fc.constantFrom(...'a ,;\t"\r\n=é🚲') }), { minLength: 1, maxLength: 5 }),
        async (delimiter, notes) => {
          const file = (cell) =>
            [
              ['note', 'category', 'title'],
              ...notes.map((note) => [`"${note.replaceAll('"', '""')}"`, cell, 'lamp']),
            ]
              .map((row) => row.join(delimiter))
              .join('\n');
          expect(await filled(file(''), 'category')).toBe(file('Room > Lamps'));
        },
      ),
      { seed: 1, numRuns: 100 },
    ));

  it('keeps a quote that is text between tabs', async () => {
    expect(await filled('title\tcategory\n"Aurora lamp\t\nShade 12"\t\n', 'category')).toBe(
      'title\tcategory\n"Aurora lamp\tRoom > Lamps\nShade 12"\tRoom > Lamps\n',
    );
  });

  it('keeps the old category where the model abstains', async () => {
    expect(await filled('title,category\nlamp,A\nwhat?,B', 'category', { overwrite: true })).toBe(
      'title,category\nlamp,Room > Lamps\nwhat?,B',
    );
  });

  it('is filled by number where it has no header', async () => {
    expect(await filled('7,lamp\n', '3', { reading: { header: false, text: ['2'] } })).toBe(
      '7,lamp,Room > Lamps\n',
    );
  });

  it('gets the user’s separators, and all of a multi-label model’s categories', async () => {
    const model = modelOf(LAMPS, { path: ['Sale'] });
    expect(await filled('text\nlamp', 'tags', { model })).toBe('text,tags\nlamp,Room > Lamps | Sale');
    const reading = { levelSeparator: '/', labelSeparator: '+' };
    expect(await filled('text\nlamp', 'tags', { model, reading })).toBe('text,tags\nlamp,Room/Lamps+Sale');
  });

  it('gets one level in each column, under the level that it has', async () => {
    const file = 'title,category,subcategory\na,,\nb,room,\nc,Garden,\nd,Garden,Hoses';
    expect(await fill(file, ['category', 'subcategory'])).toMatchObject({
      text: 'title,category,subcategory\na,Room,Lamps\nb,room,Lamps\nc,Garden,\nd,Garden,Hoses',
      counts: { filledCount: 2, keptCount: 1, unansweredCount: 1 },
    });
    expect((await fill(file, 'subcategory')).warnings).toEqual([expect.stringContaining('repeat --fill')]);
  });

  it.each([
    ['=SUM(A1)', "'=SUM(A1)"],
    ['a;=1', '"a;=1"'],
    ['12" pans', '"12"" pans"'],
  ])('gets the name %s as text', async (name, cell) => {
    expect(await filled('text,c\na,', 'c', { model: modelOf({ path: [name] }) })).toBe(`text,c\na,${cell}`);
  });

  it.each([
    ['utf-16le', 'utf16le', '\ufeff'],
    ['windows-1252', 'latin1', ''],
  ])('stays in %s', async (encoding, nodeName, mark) => {
    const { bytes } = await fill(Buffer.from(`${mark}text,c\ncafé,`, nodeName), 'c', {
      reading: { encoding },
    });
    expect(bytes).toEqual(Buffer.from(`${mark}text,c\ncafé,Room > Lamps`, nodeName));
  });
});

describe('a category’s own id', () => {
  const SHOPIFY_LAMPS = { path: LAMPS.path, externalId: 'gid://shopify/TaxonomyCategory/hg-13-5' };
  const lastCell = async (...given) => (await filled(...given)).split(',').at(-1);

  it.each([
    ['the user asks for it', 'title,category\nlamp,', 'category', { value: 'ID' }, '594'],
    ['the column holds ids', 'title,shelf\nsofa,460\nlamp,', 'shelf', {}, '594'],
    ['the column is named for ids', 'title\nlamp', 'Category ID', {}, '594'],
    [
      'Google’s column is empty',
      'id,title,google_product_category\n1,lamp,',
      'google_product_category',
      {},
      '594',
    ],
    [
      'Shopify’s column holds ids',
      'Handle,Title,Product Category\na,sofa,fr-22\nb,lamp,',
      'Product Category',
      { model: modelOf(SHOPIFY_LAMPS) },
      'hg-13-5',
    ],
  ])('is written where %s', async (_, file, column, options, id) => {
    expect(await lastCell(file, column, options)).toBe(id);
  });

  it.each([
    ['the user asks for that', { value: 'PATH' }],
    ['the category has no id', { model: modelOf({ path: LAMPS.path, externalId: null }) }],
    ['the id is not Google’s', { model: modelOf(SHOPIFY_LAMPS) }],
  ])('gives way to the path in Google’s column where %s', async (_, options) => {
    expect(
      await lastCell('id,title,google_product_category\n1,lamp,', 'google_product_category', options),
    ).toBe('Room > Lamps');
  });

  it('follows the added columns, under a name that the file does not have', async () => {
    const added = async (file) => (await all(classifiedRows(readingOf(file), modelOf(LAMPS)))).join('');
    expect(await added('title,category_id\nlamp,')).toBe(
      '\ufeff"title","category_id","category","probability","abstention","fallback","predicted_category_id"\r\n"lamp","","Room > Lamps",1,,,"594"\r\n',
    );
    expect(JSON.parse(await added('{"title": "lamp"}'))).toMatchObject({
      category: LAMPS.path,
      categoryId: '594',
    });
  });
});

it.each([
  [
    'a name has the shop’s separator',
    EXPORTS.PRESTASHOP,
    'Categories',
    KETTLES,
    /may read as other categories: 1, the first on line 5/,
  ],
  [
    'a column of ids gets a path',
    'title,shelf\nsofa,460\nlamp,',
    'shelf',
    { path: ['Lamps'], externalId: null },
    /into a column of ids/,
  ],
])('warns where %s', async (_, file, column, category, warning) => {
  expect((await fill(file, column, { model: modelOf(category) })).warnings).toEqual([
    expect.stringMatching(warning),
  ]);
  expect((await fill(file, column)).warnings).toEqual([]);
});

describe('JSON', () => {
  it('keeps each line as it was written, and gets labels in the form that it has', async () => {
    const lines = [
      '{"n": 12345678901234567890, "text": "a \\"labels\\": {", "labels": [], "more": {"labels": 1.0}}',
      '',
      'broken',
      '{"text":"b"} ',
      '{"text": "c", "labels": [["Own"]]}',
    ];
    const labels = '[["Room","Lamps"]]';
    expect((await filled(lines.join('\r\n'), 'labels')).split('\r\n')).toEqual([
      lines[0].replace('[]', labels),
      '',
      'broken',
      `{"text":"b","labels":${labels}} `,
      lines[4],
    ]);
  });

  it('keeps the object around its list, and its indentation', async () => {
    const file = (...categories) =>
      JSON.stringify(
        { count: 3, items: categories.map((category) => ({ title: '🚲 {é}', category })), next: null },
        null,
        2,
      );
    expect(await filled(file(null, 'Own', undefined), 'category')).toBe(
      file('Room > Lamps', 'Own', 'Room > Lamps'),
    );
  });
});

describe('a feed', () => {
  it('gets one element in place of repeated ones', async () => {
    const { labels } = await readFile(await filled(EXPORTS.RSS, 'product_type', { overwrite: true }), {
      label: ['product_type'],
    });
    expect(labels).toEqual([['Room > Lamps'], ['Room > Lamps'], ['Room > Lamps']]);
  });

  it('gets Google’s namespace where it lacks it, and references for what its encoding lacks', async () => {
    const feed = (element) =>
      Buffer.from(
        `<?xml version="1.0" encoding="ISO-8859-1"?><rss><item><title>café</title >${element}</item></rss>`,
        'latin1',
      );
    expect((await fill(feed(''), 'product_type', { model: modelOf({ path: ['<灯>'] }) })).bytes).toEqual(
      feed('<g:product_type xmlns:g="http://base.google.com/ns/1.0">&lt;&#x706f;&gt;</g:product_type>'),
    );
  });
});

describe('a workbook', () => {
  const sheets = [
    {
      sheet: 'Shop',
      data: [
        ['Stock'],
        ['title', 'category', 'price'],
        ['lamp', null, 5],
        ['sofa', 'Own', { type: 'Formula', value: '1+1' }],
        ['rug'],
      ],
    },
    { sheet: 'Notes', data: [['kept']] },
  ];

  it('keeps its other cells and parts', async () => {
    const before = await writeExcelFile(sheets).toBuffer();
    const { bytes, counts } = await fill(before, 'category', { model: modelOf({ path: ['=A<B'] }) });
    expect([(await readFile(bytes)).labels, counts.filledCount]).toEqual([[['=A<B'], ['Own'], ['=A<B']], 2]);
    const partsOf = async (file) => {
      const archive = await WorkbookArchive.open([file]);
      return Promise.all(
        archive.names().map(async (name) => [name, (await all(archive.textOf(name))).join('')]),
      );
    };
    const withoutCells = (parts) =>
      parts.map(([name, xml]) => [name, xml.replace(/<c r="B[35]"(\/>|.*?<\/c>)/g, '')]);
    expect(withoutCells(await partsOf(bytes))).toEqual(withoutCells(await partsOf(before)));
  });

  it('gets a new column with its header', async () => {
    const { bytes } = await fill(await writeExcelFile(sheets).toBuffer(), 'Shelf');
    expect((await readFile(bytes, { label: ['Shelf'] })).labels.flat()).toEqual(
      Array(3).fill('Room > Lamps'),
    );
  });

  it('keeps a formula in the column, and says so', async () => {
    const { counts, warnings } = await fill(await writeExcelFile(sheets).toBuffer(), 'price', {
      overwrite: true,
    });
    expect(counts).toMatchObject({ filledCount: 2, keptCount: 1 });
    expect(warnings).toContainEqual(expect.stringMatching(/hold a formula.*: 1, the first on line 4/));
  });
});

it.each([
  ['the column of the text', 'title,c\na,', 'title', {}, /which holds the title/],
  ['the column of the id', EXPORTS.SHOPIFY, 'Handle', {}, /which holds the id/],
  ['a column far beyond the table', 'title,c\na,', '9', {}, /column 9, but the table has 2/],
  ['one of two columns with one name', 'title,c,c\na,,', 'c', {}, /several columns/],
  ['a name that no element can have', EXPORTS.RSS, 'a<b', {}, /name of an XML element/],
  [
    'ids that the model lacks',
    'title\na',
    'c',
    { value: 'ID', model: modelOf({ path: ['A'] }) },
    /no ids of their own/,
  ],
  ['ids that the shop does not take', EXPORTS.MAGENTO, 'categories', { value: 'ID' }, /takes paths, not ids/],
  [
    'a name that the encoding lacks',
    'title\na',
    'c',
    { reading: { encoding: 'latin1' }, model: modelOf({ path: ['灯'] }) },
    /"灯" cannot be written/,
  ],
  ['fastText’s lines', '__label__A lamp', 'c', {}, /no column to fill/],
  ['a file without rows', 'title,c\n', 'c', {}, /no rows to fill/],
])('refuses %s', async (_, file, column, options, message) => {
  await expect(fill(file, column, options)).rejects.toThrow(message);
});

it.each(['NULL', 'n/a', '#N/A', 'NaN', '-', 'Uncategorised', 'TBD', '0'])(
  'fills a cell that says %s',
  async (none) => {
    expect(await filled(`title,category\nlamp,${none}\nsofa,Sofas\n`, 'category')).toBe(
      'title,category\nlamp,Room > Lamps\nsofa,Sofas\n',
    );
    expect(await filled(`title,level1,level2\nlamp,Room,${none}\n`, ['level1', 'level2'])).toBe(
      'title,level1,level2\nlamp,Room,Lamps\n',
    );
    expect(await filled(EXPORTS.WOOCOMMERCE.replace('Uncategorized', none), 'Categories')).toBe(
      await filled(EXPORTS.WOOCOMMERCE, 'Categories'),
    );
  },
);

it('keeps such a cell where it names a category', async () => {
  const file = 'title,category\nlamp,0\nsofa,Unknown\n';
  const model = modelOf({ path: ['Unknown'], externalId: '0' });
  expect(await fill(file, 'category', { model })).toMatchObject({ text: file, counts: { keptCount: 2 } });
});

it('warns of kept categories that the taxonomy lacks, where the model knows all of it', async () => {
  const file = 'title,category\na,Room > Lamps\nb,594\nc,Room > Lights\nd,\n';
  const { warnings } = await fill(file, 'category', { model: { ...modelOf(LAMPS), answersByName: true } });
  expect(warnings).toEqual([expect.stringMatching(/the taxonomy lacks: 1, the first on line 4/)]);
  expect((await fill(file, 'category')).warnings).toEqual([]);
});

it('finds Google’s column in a Shopify export by its usual name', async () => {
  const header = 'Handle,Title,Vendor,Google Shopping / Google Product Category\n';
  expect(await filled(`${header}lamp,Lamp,Arvo,\n`, 'Google Product Category')).toBe(
    `${header}lamp,Lamp,Arvo,594\n`,
  );
});

describe('the rows of one item_group_id', () => {
  const answerTo = ({ title }) => {
    const [category, probability] = title.includes('kettle') ? [KETTLES, 0.4] : [LAMPS, 0.9];
    return { category, categories: [category], probability };
  };
  const model = { ...modelOf(LAMPS, KETTLES), answer: async (texts) => texts.map(answerTo) };
  const idsFor = async (rows) =>
    (await filled(`title,item_group_id,category_id\n${rows.join(',\n')},\n`, 'category_id', { model })).match(
      /\d+$/gm,
    );

  it('all get their surest answer', async () => {
    const rows = ['Arvo kettle grey,a', 'Arvo red,a', 'kettle,b', 'kettle,', 'lamp,', 'kettle,0', 'lamp,0'];
    expect(await idsFor(rows)).toEqual(['594', '594', '751', '751', '594', '751', '594']);
  });

  it('agree however many they are', async () => {
    const ids = await idsFor(['lamp,b', 'Arvo red,a', ...Array(12_000).fill('Arvo kettle grey,a')]);
    expect(new Set(ids)).toEqual(new Set(['594']));
  });

  it('are answered apart where the whole file has one value', async () => {
    expect(await idsFor(['kettle,shop', 'lamp,shop'])).toEqual(['751', '594']);
  });
});
