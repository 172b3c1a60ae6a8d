import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { readDocumentsToTest, readDocumentsToTrain } from '../../dist/formats/documents/labelled-files.js';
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
