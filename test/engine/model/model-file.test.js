import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { modelFromBytes, modelToBytes } from '../../../dist/engine/model/model-file.js';
import * as library from '../../../dist/index.js';
import { SHOP } from '../../support/documents.js';
import { ONE_THREAD } from '../../support/engine.js';
import { scratchFolder } from '../../support/folders.js';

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

it('the library exports six functions and its error class', () => {
  expect(Object.keys(library).sort()).toEqual([
    'EngineError',
    'classify',
    'evaluate',
    'load',
    'pick',
    'save',
    'train',
  ]);
});

it('refuses a model file with any byte changed, or cut anywhere', () => {
  const position = fc.oneof(fc.nat(63), fc.nat(bytes.length - 1));
  fc.assert(
    fc.property(position, fc.integer({ min: 1, max: 255 }), (at, bits) => {
      for (const file of [changed(at, (byte) => byte ^ bits), bytes.subarray(0, at)])
        expect(() => modelFromBytes(file)).toThrow(expect.objectContaining({ code: 'INVALID_MODEL_FILE' }));
    }),
    { seed: 1, numRuns: 200 },
  );
});

it('gives back any names from a model file', async () => {
  const name = fc.oneof(
    fc.string({ unit: 'binary', minLength: 1 }),
    fc.constantFrom('$array', '__proto__', '\ud83d'),
  );
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(name, { minLength: 2, maxLength: 3 }), async (names) => {
      const trained = await train(
        names.map((each, at) => ({ text: `word${at}`, labels: [[each]] })),
        {},
        ONE_THREAD,
      );
      const loaded = modelFromBytes(modelToBytes(trained));
      expect(loaded.categories.map(({ path }) => path[0]).sort()).toEqual(names.toSorted());
      expect(await classify(loaded, 'word0')).toEqual(await classify(trained, 'word0'));
    }),
    { seed: 1, numRuns: 10 },
  );
});
