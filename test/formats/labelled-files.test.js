import { Readable } from 'node:stream';
import { describe, expect, it } from 'vitest';
import {
  joinDocuments,
  readDocumentsToTest,
  readDocumentsToTrain,
} from '../../dist/formats/documents/labelled-files.js';
import { readingOf } from '../support/reading.js';

const table = (...rows) => readingOf(['id,text,label', ...rows].join('\n'));
const labelsOf = (documents) => documents.map(({ labels }) => labels[0]);

it('takes labels that differ in case, spacing or Unicode form for one category', async () => {
  const documents = await readDocumentsToTrain(table(',a,Café Bar', ',b,CAFE\u0301  bar'));
  expect(labelsOf(documents)).toEqual([['Café Bar'], ['Café Bar']]);
});

it('refuses an ambiguous bare label, also where it comes before the full paths', async () => {
  const file = table(',a,Shoes', ',b,Men > Shoes', ',c,Women > Shoes');
  await expect(readDocumentsToTrain(file)).rejects.toThrow(
    'Line 2: The label "Shoes" is ambiguous: it could be "Men > Shoes" or "Women > Shoes".',
  );
});

it('keeps the last of the rows that share an identity, and warns', async () => {
  const file = table('1,old,A', '1,new,A', ',same,A', ',same,A', ',same,B');
  const documents = await readDocumentsToTrain(file);
  expect(documents.map(({ text }) => text)).toEqual(['new', 'same', 'same']);
  expect(file.report.warnings()).toEqual([expect.stringContaining('labels: 2.')]);
});

it('spells test labels as the model does, and counts those that it lacks', async () => {
  const file = table(',a,men > shoes', ',b,Shoes', ',c,Hats');
  const documents = readDocumentsToTest(file, [{ path: ['Men', 'Shoes'] }], (labels) => labels);
  expect(labelsOf(await Readable.from(documents).toArray())).toEqual([
    ['Men', 'Shoes'],
    ['Men', 'Shoes'],
    ['Hats'],
  ]);
  expect(file.report.warnings()).toEqual([expect.stringContaining('count as errors: 1.')]);
});

it('reads a cell such as NULL as no label, unless the taxonomy has that category', async () => {
  const taxonomy = [['Home'], ['Home', 'Sofas'], ['Home', 'N/A']].map((path) => ({ path }));
  async function labelsIn(file) {
    const input = readingOf(file);
    const documents = await readDocumentsToTrain(input, taxonomy);
    expect(input.report.warnings().join()).not.toMatch(/another tree|has no category/);
    return documents.map(({ labels }) => labels.join());
  }
  expect(await labelsIn('text,category\na,NULL\nb,#N/A\nc,-\nd,Uncategorized\ne,Home > Sofas\n')).toEqual([
    ...Array(4).fill(''),
    'Home,Sofas',
  ]);
  expect(await labelsIn('text,level1,level2\na,NULL,NULL\nb,Home,NULL\nc,Home,N/A\n')).toEqual([
    '',
    'Home',
    'Home,N/A',
  ]);
});

describe('with a taxonomy', () => {
  const taxonomy = [['Home'], ['Home', 'Sofas'], ['Home', 'Lamps']].map((path) => ({ path }));
  const read = (file) => readDocumentsToTrain(readingOf(file), taxonomy);

  it('reads its column where that was added to a shop’s export', async () => {
    const file =
      'ID,Type,Name,Categories,Regular price,Google Product Category\n1,simple,sofa,Sale,9,Home > Sofas\n';
    expect(await read(file)).toMatchObject([{ labels: [['Home', 'Sofas']], attributes: { price: 9 } }]);
  });

  it('takes no table of picks for another tree', async () => {
    const picks = 'title,category,picked\na,Sofas,doubtful\nb,Beds,doubtful\nc,Rugs,doubtful\n';
    await expect(read(picks)).rejects.toThrow('The taxonomy has no category "Beds". 2 of the file’s 3 rows');
  });

  it('knows picked rows by their text where a spreadsheet has rounded their ids', async () => {
    const products = await read('id,title,category\n8712345000011,sofa,\n8712345000028,lamp,\n');
    const picks = await read(
      'id;title;category;picked\n8,71235E+12;sofa;Sofas;random\n8,71235E+12;lamp;Lamps;random\n',
    );
    expect(labelsOf(joinDocuments([products, picks])).map((path) => path[1])).toEqual(['Sofas', 'Lamps']);
  });
});
