import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { classify, EngineError, evaluate, load, pick, save, train } from '../../dist/index.js';
import { SHOP } from '../support/documents.js';
import { ONE_THREAD } from '../support/engine.js';
import { scratchFolder } from '../support/folders.js';

const folder = scratchFolder();
let model;

beforeAll(async () => {
  model = await train(SHOP, {}, ONE_THREAD);
  await save(model, folder.path('shop.model'));
});

describe('load', () => {
  it.each([
    ['a Buffer', (file) => file],
    ['an ArrayBuffer', (file) => new Uint8Array(file).buffer],
    ['a view at an odd offset', (file) => new Uint8Array([0, ...file]).subarray(1)],
  ])('takes %s, which the caller may overwrite afterwards', async (_, asSource) => {
    const source = asSource(readFileSync(folder.path('shop.model')));
    const loaded = await load(source);
    (source instanceof ArrayBuffer ? new Uint8Array(source) : source).fill(0);
    expect(await classify(loaded, SHOP)).toEqual(await classify(model, SHOP));
  });

  it('refuses other bytes with the exported error class', async () => {
    const error = await load(Buffer.from('title,category')).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(EngineError);
    expect(error).toMatchObject({
      code: 'INVALID_MODEL_FILE',
      message: 'The data is not a Pigeonhole model.',
    });
  });
});

it('explains each first suggestion where it is asked to', async () => {
  const [{ explanation }, unknown] = await classify(model, ['sedan diesel laptop', 'ყყყ'], { explain: true });
  expect(explanation.wordsFor.map(({ word }) => word).sort()).toEqual(['diesel', 'sedan']);
  expect(explanation.wordsAgainst.map(({ word }) => word)).toEqual(['laptop']);
  expect(explanation.groups[0]).toMatchObject({
    inPlay: true,
    categories: [
      ['Vehicles', 'Bikes'],
      ['Vehicles', 'Cars'],
    ],
  });
  expect(unknown.explanation).toBeNull();
  expect(await classify(model, 'sedan')).not.toHaveProperty('explanation');
});

it.each([
  ['minProbabilty', 'minProbability', (options) => classify(model, 'sedan', options)],
  ['thread', 'threads', (options) => evaluate(model, SHOP, options)],
  ['onprogress', 'onProgress', (options) => train(SHOP, {}, options)],
])('refuses the option %s, and names %s among the right ones', async (field, right, call) => {
  await expect(call({ [field]: 1 })).rejects.toMatchObject({
    code: 'INVALID_INPUT',
    field,
    message: expect.stringMatching(`no option "${field}". The options are: .*${right}`),
  });
});

it('takes labels that differ only in case or spacing for one category, as files and the server do', async () => {
  const shouted = SHOP.map(({ text, labels: [[top, name]] }) => ({
    text,
    labels: [[top, ` ${name.toUpperCase()}`]],
  }));
  expect((await train([...SHOP, ...shouted], {}, ONE_THREAD)).categories.map(({ path }) => path)).toEqual(
    model.categories.map(({ path }) => path),
  );
  expect((await evaluate(model, shouted)).accuracy).toBe(1);
});

it.each([
  ['documents', () => train()],
  ['documents', () => train('sedan')],
  ['documents', () => evaluate(model, SHOP[0])],
  ['documents', () => pick(model, null, { count: 1 })],
  ['options', () => pick(model, SHOP)],
  ['options', () => classify(model, 'sedan', null)],
])('names %s where that argument is of the wrong kind (%#)', async (field, call) => {
  await expect(call()).rejects.toMatchObject({ code: 'INVALID_INPUT', field });
});

it('warns of labels that are not in the taxonomy', async () => {
  const paths = model.categories.map(({ path }) => path);
  const warningsWith = async (taxonomy) => (await train(SHOP, {}, { ...ONE_THREAD, taxonomy })).warnings;
  expect(await warningsWith(paths)).toEqual(model.warnings);
  expect(await warningsWith(paths.slice(1))).toContainEqual(
    expect.stringMatching(/not in the taxonomy.*: 1, such as "Tech > Computers"/),
  );
});
