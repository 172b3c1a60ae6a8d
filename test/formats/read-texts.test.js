import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { readTextLines, readTextRows } from '../../src/formats/read-texts.js';

async function textsFrom(reader, ...chunks) {
  const batches = await Readable.from(
    reader(Readable.from(chunks.map((chunk) => Buffer.from(chunk)))),
  ).toArray();
  return batches.flat().map(({ text }) => text);
}

it('gives every line its place, blank ones too, where a chunk ends within a line end', async () => {
  expect(await textsFrom(readTextLines, 'one\r', '\n\r\nthr', 'ee\n')).toEqual(['one', null, 'three']);
});

it('reads a table with no labels, and keeps the place of an empty text', async () => {
  expect(await textsFrom(readTextRows, 'id,text\n1,sofa\n2,\n3,lamp')).toEqual(['sofa', null, 'lamp']);
});

it('keeps every row of a table with one column', async () => {
  const texts = await textsFrom(readTextRows, 'text\nsofa\n""\ntext\n\nlamp\n');
  expect(texts).toEqual(['sofa', null, 'text', null, 'lamp']);
});
