import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { readDocuments } from '../../src/formats/read-documents.js';
import { jsonLines } from '../support/documents.js';

async function readChunks(chunks, onWarning) {
  return Readable.from(readDocuments(Readable.from(chunks), { needsLabels: true, onWarning })).toArray();
}

const read = (content, onWarning) => readChunks([Buffer.from(content)], onWarning);

const DOCUMENTS = [
  { text: 'Café table, oak', labels: [['Home', 'Tables']] },
  { text: '自転車', labels: [['Bikes']] },
];
const CSV = 'text,category\n"Café table, oak",Home > Tables\n自転車,Bikes\n';

describe('the same documents', () => {
  it.each(
    Object.entries({
      'JSON Lines': jsonLines(DOCUMENTS),
      'gzipped JSON Lines': gzipSync(jsonLines(DOCUMENTS)),
      'JSON Lines from Windows': `\ufeff${jsonLines(DOCUMENTS).replaceAll('\n', '\r\n\r\n')}`,
      CSV,
      'gzipped CSV': gzipSync(CSV),
      'CSV from Windows': `\ufeff${CSV.replaceAll('\n', '\r\n')}`,
      'CSV with a title and blank rows': `Stock list\n\n${CSV},\n\n`,
      'CSV with semicolons': 'Tekst;Categorie\nCafé table, oak;Home > Tables\n自転車;Bikes',
      'CSV with a column for each level':
        'category,subcategory,text\nHome,Tables,"Café table, oak"\nBikes,,自転車',
    }),
  )('come from %s, however the bytes are cut up', async (_, content) => {
    expect(await read(content)).toMatchObject(DOCUMENTS);
    expect(await readChunks([...Buffer.from(content)].map((byte) => Buffer.of(byte)))).toMatchObject(
      DOCUMENTS,
    );
  });
});

it('keeps the id, the date and the parts of the text apart', async () => {
  const [document] = await read('id,title,description,date,label\n007,Sofa,"Two\nlines",2024-03-01 09:30,A');
  expect(document).toEqual({
    externalId: '007',
    text: null,
    title: 'Sofa',
    description: 'Two\nlines',
    date: new Date('2024-03-01T09:30:00Z'),
    labels: [['A']],
    line: 2,
  });
});

it('reads a path with awkward names from a JSON array in a cell', async () => {
  const path = ['A, B / C', 'TVs > 50"'];
  const [{ labels }] = await read(`text,labels\ntv,"${JSON.stringify(path).replaceAll('"', '""')}"`);
  expect(labels).toEqual([path]);
});

it('names the columns that it leaves unread', async () => {
  const warnings = [];
  await read('text,price,label\nsofa,5,A', (warning) => warnings.push(warning));
  expect(warnings).toEqual(['These columns were not read: "price".']);
});

it.each([
  ['broken JSON', '{"text":"a","labels":[["A"]]}\n{"text":', /^Line 2: .* is not valid JSON/],
  ['labels that could be one path or two', '{"text":"a","labels":["A","B"]}', /one path or several labels/],
  ['a text that is no string', '{"text":{},"labels":[["A"]]}', /text must be a string/],
  ['an id that JSON rounds', '{"id":12345678901234567890,"text":"a","labels":[]}', /id must be a string/],
  ['a blank category name', '{"text":"a","labels":[["A"," "]]}', /cannot be blank/],
  ['no text column', 'name,category\na,A', /Expected the text under the name "text"/],
  ['no label column', 'text,price\na,1', /Expected the category/],
  ['two label columns', 'text,label,category\na,A,B', /Both "label" and "category"/],
  ['an unquoted comma', 'text,label\n"a\nb",A\nred, small,B', /^Line 4: The header has 2 columns/],
  ['an open quote', 'text,label\na,A\n"b,B\nc,C', /^Line 3: A quote is opened/],
  ['a date that could be two days', 'text,label,date\na,A,01/02/2024', /Cannot read the date/],
  ['Latin-1', Buffer.from('text,label\ncafé,A', 'latin1'), /not UTF-8/],
  ['UTF-16', Buffer.from('text,label\na,A', 'utf16le'), /not UTF-8/],
  ['a gzip file cut short', gzipSync(CSV).subarray(0, 30), /damaged or cut short/],
  ['a text past the limit', `text,label\n${'a'.repeat(100_001)},A`, /the limit is 100,000/],
])('refuses %s and says why', async (_, content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

it.each(['{"text":"', 'text,label\n'])('stops at a row that never ends, after %j', async (start) => {
  function* endless() {
    yield Buffer.from(start);
    for (;;) yield Buffer.alloc(65_536, 'a');
  }
  await expect(readChunks(endless())).rejects.toThrow('longer than the limit of 2,000,000');
});
