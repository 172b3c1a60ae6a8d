import { beforeAll, describe, expect, it } from 'vitest';
import { classify, evaluate, load, save, train } from '../../../dist/index.js';
import { lacksEncoder, TITLES } from '../../support/encoders.js';
import { scratchFolder } from '../../support/folders.js';
import { AD_CATEGORIES, HOUSEHOLD, LETTERS_ONLY, UNLABELLED_ADS } from '../../support/names.js';

const isLacking = await lacksEncoder();
const folder = scratchFolder();
const nameOf = async (model, text, options) => (await classify(model, text, options)).category?.at(-1);
const worded = (name, wording) => HOUSEHOLD.map((path) => (path[1] === name ? { path, ...wording } : path));

describe('a model of letters alone', () => {
  const trainOn = (documents, taxonomy = HOUSEHOLD) => train(documents, LETTERS_ONLY, { taxonomy });

  it('answers by name with no documents, and says that nothing is measured', async () => {
    const model = await trainOn([]);
    expect(model).toMatchObject({ evaluation: null, documentCount: 0, encoder: null });
    expect(model.warnings).toEqual([expect.stringContaining('nothing has been measured')]);
    expect(await classify(model, 'Steel kettle')).toMatchObject({
      category: ['Kitchen', 'Kettles'],
      basis: 'NAME',
      measured: false,
    });
    await expect(classify(model, 'kettle', { targetPrecision: 0.9 })).rejects.toMatchObject({
      field: 'targetPrecision',
    });
    expect((await classify(model, ['', '12 34'])).map(({ abstention }) => abstention)).toEqual([
      'EMPTY_TEXT',
      'NO_KNOWN_TERMS',
    ]);
  });

  it.each([
    { synonyms: ['couch'] },
    { description: 'Every kind of couch' },
    { translations: { de: 'Couch' } },
  ])('reads %j, in training and afterwards', async (wording) => {
    const [plain, taxonomy] = [await trainOn([]), worded('Sofas', wording)];
    expect(await nameOf(plain, 'couch')).not.toBe('Sofas');
    expect(await nameOf(plain, 'couch', { taxonomy })).toBe('Sofas');
    expect(await nameOf(await trainOn([], taxonomy), 'couch')).toBe('Sofas');
  });

  it('answers a category that is added later, and never one that is not assignable', async () => {
    const model = await trainOn([], worded('Lamps', { assignable: false }));
    expect(await nameOf(model, 'lamp')).not.toBe('Lamps');
    expect(await nameOf(model, 'wool rug', { taxonomy: [...HOUSEHOLD, ['Living', 'Rugs']] })).toBe('Rugs');
  });

  it('learns a brand from unlabelled texts', async () => {
    const texts = [
      'Boilo kettle',
      'Boilo steel kettle',
      'Boilo travel kettle',
      'Glowo lamp',
      'Glowo desk lamp',
    ];
    expect(await nameOf(await trainOn([]), 'Boilo')).toBeUndefined();
    const model = await trainOn(texts.map((text) => ({ text })));
    expect([await nameOf(model, 'Boilo'), await nameOf(model, 'Glowo')]).toEqual(['Kettles', 'Lamps']);
  });

  it('reads the shop’s own category', async () => {
    const model = await trainOn([]);
    expect(await nameOf(model, { title: 'Aurora', attributes: { type: 'Sale > Floor lamps' } })).toBe(
      'Lamps',
    );
  });

  it('lets a label overrule a name, for texts like its own only', async () => {
    const labels = [['Garden', 'Lawn Mowers']];
    const model = await trainOn(
      ['kettle barbecue', 'large kettle barbecue grill'].map((text) => ({ text, labels })),
    );
    expect(await classify(model, ['black kettle barbecue', 'toaster'])).toMatchObject([
      { category: ['Garden', 'Lawn Mowers'], basis: 'EXAMPLES' },
      { category: ['Kitchen', 'Toasters'], basis: 'NAME' },
    ]);
  });

  it('falls back to the parent of siblings that it cannot tell apart', async () => {
    const taxonomy = [['Kitchen'], ['Living'], ...HOUSEHOLD];
    const answer = await classify(await trainOn([], taxonomy), 'kettle toaster', { minProbability: 0.7 });
    expect(answer).toMatchObject({ category: null, fallback: { category: ['Kitchen'] } });
  });

  it('refuses a label that the taxonomy lacks', async () => {
    await expect(trainOn([{ text: 'a rug', labels: [['Rugs']] }])).rejects.toThrow('no assignable category');
  });

  it('leaves a row with no label as one with no topic in a multi-label corpus', async () => {
    const rows = TITLES.map((row, at) => (at % 4 === 0 ? row : { ...row, labels: [] }));
    const model = await train(rows, { multiLabel: true, preset: 'FAST' }, { taxonomy: AD_CATEGORIES });
    expect(model.documentCount).toBe(rows.length);
  });
});

describe.skipIf(isLacking)('a model with the default encoder', () => {
  let model;
  beforeAll(async () => void (model = await train(UNLABELLED_ADS, {}, { taxonomy: AD_CATEGORIES })));

  it('knows what words mean, and gains from unlabelled texts', async () => {
    expect(model.encoder.name).toBe('ENGLISH');
    const accuracyOf = async (each) => (await evaluate(await each, TITLES)).accuracy;
    const options = { taxonomy: AD_CATEGORIES };
    const ofNames = await accuracyOf(train([], {}, options));
    expect(ofNames).toBeGreaterThan((await accuracyOf(train([], LETTERS_ONLY, options))) + 0.2);
    expect(await accuracyOf(model)).toBeGreaterThan(ofNames + 0.01);
  });

  it('is surer of its right answers', async () => {
    const answers = (await classify(model, UNLABELLED_ADS))
      .map((answer, at) => ({ ...answer, isRight: `${answer.category}` === `${TITLES[at].labels[0]}` }))
      .sort((a, b) => b.probability - a.probability);
    const shareRight = (some) => some.filter(({ isRight }) => isRight).length / some.length;
    expect(shareRight(answers.slice(0, 180))).toBeGreaterThan(0.95);
    expect(shareRight(answers.slice(-180))).toBeLessThan(0.7);
  });

  it('answers alike from its file, and whatever the order of its rows or of a batch', async () => {
    const texts = ['Puppy looking for a home', ...UNLABELLED_ADS.slice(0, 20)];
    const expected = await classify(model, texts);
    await save(model, folder.path('names.model'));
    expect(await classify(await load(folder.path('names.model')), texts)).toEqual(expected);
    expect((await classify(model, texts.toReversed())).reverse()).toEqual(expected);
    const reversed = await train(UNLABELLED_ADS.toReversed(), {}, { taxonomy: AD_CATEGORIES });
    expect(await classify(reversed, texts)).toEqual(expected);
  });

  it('suggests MULTILINGUAL for texts that it makes little of, and only for those', async () => {
    const texts = [
      'tweedehands eikenhouten eettafel',
      'damesfiets met versnellingen',
      'wasmachine zo goed als nieuw',
      'kinderwagen met reiswieg',
      'grasmaaier op benzine',
      'leren hoekbank',
    ];
    const dutch = await train(
      texts.map((text) => ({ text })),
      {},
      { taxonomy: AD_CATEGORIES },
    );
    expect(dutch.warnings.join()).toContain('MULTILINGUAL');
    expect(model.warnings.join()).not.toContain('MULTILINGUAL');
  });
});

describe.skipIf(isLacking)('a model with SVMs, an encoder and a taxonomy', () => {
  const isDog = ({ labels }) => labels[0][1] === 'Dogs';
  const [dogs, others] = [TITLES.filter(isDog), TITLES.filter((each) => !isDog(each))];
  const trainWith = (settings) =>
    train(others, { encoder: 'ENGLISH', ...settings }, { taxonomy: AD_CATEGORIES });

  it('answers a category with no documents, and leaves the others nearly as they were', async () => {
    const model = await trainWith();
    const found = (await classify(model, dogs)).filter(({ category }) => category?.[1] === 'Dogs');
    expect(found.length).toBeGreaterThan(dogs.length / 3);
    expect(found[0]).toMatchObject({ basis: 'NAME', measured: false });
    expect(await classify(model, others[0])).toMatchObject({ basis: 'EXAMPLES', measured: true });
    const without = await trainWith({ answerByName: false });
    expect(without.categories.map(({ path }) => path[1])).not.toContain('Dogs');
    expect(model.evaluation.accuracy).toBeGreaterThan(without.evaluation.accuracy - 0.02);
  });
});
