import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import * as library from '../../dist/index.js';
import { SHOP } from '../support/documents.js';
import { ONE_THREAD } from '../support/engine.js';
import { scratchFolder } from '../support/folders.js';

const { classify, load, save, train } = library;
const folder = scratchFolder();
let model, bytes;

beforeAll(async () => {
  model = await train(SHOP, {}, ONE_THREAD);
  await save(model, folder.path('shop.model'));
  bytes = readFileSync(folder.path('shop.model'));
});

function changed(position, change) {
  const copy = Buffer.from(bytes);
  copy[position] = change(copy[position]);
  return copy;
}

describe('a model file', () => {
  it('loads as the model that was saved, and leaves nothing beside it', async () => {
    const loaded = await load(folder.path('shop.model'));
    expect(loaded.evaluation).toEqual(model.evaluation);
    expect(await classify(loaded, SHOP)).toEqual(await classify(model, SHOP));
    expect(readdirSync(dirname(folder.path('shop.model')))).toEqual(['shop.model']);
  });

  it.each([
    ['is empty', () => Buffer.alloc(0)],
    ['is not a Pigeonhole model', () => 'title,category\n'],
    ['is cut short', () => bytes.subarray(0, 20)],
    ['is cut short', () => bytes.subarray(0, -1)],
    ['is damaged', () => changed(bytes.length >> 1, (byte) => byte ^ 1)],
    ['is damaged', () => Buffer.concat([bytes, Buffer.of(0)])],
    ['comes from a later version', () => changed(12, (version) => version + 1)],
  ])('is refused where it %s', async (reason, content) => {
    await expect(load(folder.write('other.model', content()))).rejects.toThrow(`other.model ${reason}`);
  });
});

it('the library exports five functions', () => {
  expect(Object.keys(library).sort()).toEqual(['classify', 'evaluate', 'load', 'save', 'train']);
});
