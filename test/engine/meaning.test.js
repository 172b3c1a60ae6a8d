// Models that use the real ENGLISH encoder.
import { closeSync, openSync, renameSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { modelToBytes } from '../../dist/engine/model.js';
import { classify, evaluate, load, train } from '../../dist/index.js';
import { pigeonhole } from '../support/command.js';
import { ENCODER_ADVICE, jsonLines, SHOP } from '../support/documents.js';
import { copyEnglishTo, FEW_TITLES, lacksEncoder, TITLES, useEmptyVectorCache } from '../support/encoders.js';
import { scratchFolder } from '../support/folders.js';

const ENGLISH = { encoder: 'ENGLISH' };
const UNSEEN = TITLES.slice(FEW_TITLES.length);
const GIBBERISH = ['qxzv jjkq wvvx', 'zzzzqq', 'xkcdqw pqzj', 'ЖЖЖ ЩЩЩ', 'ﾇﾇﾇﾇ'];
const scratch = scratchFolder();
const isLacking = await lacksEncoder();
useEmptyVectorCache();

it('says on a small corpus what an encoder would add, unless there is little to gain', async () => {
  const advice = async (documents) =>
    (await train(documents)).warnings.filter((each) => each.includes('encoder'));
  expect(await advice(FEW_TITLES)).toEqual([expect.stringMatching(ENCODER_ADVICE)]);
  expect(await advice(SHOP)).toEqual([]);
});

describe.skipIf(isLacking)('a model with an encoder', () => {
  let plain, model;

  beforeAll(async () => {
    [plain, model] = [await train(FEW_TITLES), await train(FEW_TITLES, ENGLISH)];
  });

  it('is far more accurate on few labels, and reports that gain', async () => {
    const [without, withIt] = [await evaluate(plain, UNSEEN), await evaluate(model, UNSEEN)];
    expect(withIt.accuracy).toBeGreaterThan(without.accuracy + 0.1);
    expect(withIt.calibrationError).toBeLessThan(0.1);
    expect(model.encoder).toMatchObject({
      name: 'ENGLISH',
      isUsed: true,
      heldOut: { scoreWithout: plain.evaluation.accuracy, scoreWith: model.evaluation.accuracy },
    });
    expect(Math.abs(model.evaluation.accuracy - withIt.accuracy)).toBeLessThan(0.1);
  });

  it('is the same on any number of threads, in any order and from remembered vectors', async () => {
    const again = await train(FEW_TITLES.toReversed(), ENGLISH, { threads: 2 });
    expect(Buffer.compare(modelToBytes(again), modelToBytes(model))).toBe(0);
  });

  it('answers a text the same alone, in a batch, on other threads, from its file and in an evaluation', async () => {
    const together = await classify(await load(modelToBytes(model)), [...UNSEEN, ...UNSEEN], { threads: 2 });
    for (const at of [0, 1, 2, 3, 200, 479])
      expect(await classify(model, UNSEEN[at])).toEqual(together[UNSEEN.length + at]);
    const right = UNSEEN.filter(({ labels }, at) => labels[0].join() === together[at].category?.join());
    expect((await evaluate(model, UNSEEN)).accuracy).toBe(right.length / UNSEEN.length);
  });

  it('gives probabilities that add up to 1, and that `within` does not scale up', async () => {
    const total = (suggestions) => suggestions.reduce((sum, { probability }) => sum + probability, 0);
    for (const text of ['dachshund', 'old lamp for sale', 'Mountain bike']) {
      const { suggestions } = await classify(model, text, { top: 100 });
      expect(suggestions).toHaveLength(model.categories.length);
      expect(total(suggestions)).toBeCloseTo(1, 5);
      const inPets = await classify(model, text, { within: [['Pets']], top: 4 });
      expect(total(inPets.suggestions)).toBeCloseTo(
        total(suggestions.filter(({ category }) => category[0] === 'Pets')),
        2,
      );
    }
  });

  it('knows words that no document has, and explains that by their meaning', async () => {
    expect((await classify(plain, 'dachshund')).probability).toBeLessThan(0.3);
    const { category, probability, explanation } = await classify(model, 'dachshund', { explain: true });
    expect(category).toEqual(['Pets', 'Dogs']);
    expect(explanation.meaning.weight).toBeGreaterThan(1);
    expect(explanation.meaning.probabilityFromWords).toBeLessThan(probability / 2);
  });

  it('leaves a text that the words are sure of to the words', async () => {
    const answers = await classify(plain, FEW_TITLES);
    const { text } = FEW_TITLES[answers.findIndex(({ probability }) => probability > 0.99)];
    const { explanation, ...answer } = await classify(model, text, { explain: true });
    expect(answer).toEqual(await classify(plain, text));
    expect(explanation.meaning).toBeNull();
  });

  it('still turns gibberish and empty texts away', async () => {
    const texts = [...GIBBERISH, '', '!!!'];
    expect(await classify(model, texts)).toEqual(await classify(plain, texts));
  });

  it('does not take a rare word for gibberish', async () => {
    const answers = await classify(
      model,
      ['schnauzer for sale', 'rhododendron bush', 'bassoon', 'Huawei P30'],
      { explain: true },
    );
    for (const { explanation } of answers) expect(explanation.meaning).not.toBeNull();
    expect(answers[0].category).toEqual(['Pets', 'Dogs']);
  });

  it('does without an encoder that adds nothing, and says so', async () => {
    const sure = await train(SHOP, ENGLISH);
    expect(sure.encoder).toMatchObject({ isUsed: false, heldOut: { scoreWithout: 1 } });
    expect(sure.warnings).toContain(
      'The encoder ENGLISH added nothing on the held-out documents, so the model does without it for the categories that have documents.',
    );
    expect(await classify(sure, UNSEEN)).toEqual(await classify(await train(SHOP), UNSEEN));
  });

  it('uses the encoder where there is one example of each category, and none can be held out', async () => {
    const examples = [...new Map(TITLES.map((each) => [each.labels.join(), each])).values()];
    const tiny = await train(examples, ENGLISH);
    expect(tiny.encoder).toMatchObject({ isUsed: true, heldOut: null });
    expect((await classify(tiny, 'dachshund puppies')).category).toEqual(['Pets', 'Dogs']);
  });

  it.each([
    [{ multiclass: 'DAG' }, 'accuracy'],
    [{ preset: 'CLASSIC' }, 'accuracy'],
    [{ method: 'NAIVE_BAYES' }, 'accuracy'],
    [{ multiLabel: true }, 'microF1'],
  ])('gains with the settings %j too', async (settings, metric) => {
    const [without, withIt] = [
      await train(FEW_TITLES, settings),
      await load(modelToBytes(await train(FEW_TITLES, { ...settings, ...ENGLISH }))),
    ];
    expect((await evaluate(withIt, UNSEEN))[metric]).toBeGreaterThan(
      (await evaluate(without, UNSEEN))[metric] + 0.1,
    );
    const { suggestions, explanation } = await classify(withIt, 'dachshund puppy', { explain: true });
    expect(suggestions[0].category).toEqual(['Pets', 'Dogs']);
    expect(explanation.meaning.similarity).toBeGreaterThan(0.3);
    expect((await classify(withIt, GIBBERISH[0])).category).toBeNull();
  });
});

it.skipIf(isLacking)(
  'never answers from a missing folder or from other weights, and says how to get the right ones',
  async () => {
    const [folder, moved, file] = [
      copyEnglishTo(scratch.path('encoder')),
      scratch.path('moved'),
      scratch.path('titles.model'),
    ];
    const trained = await pigeonhole([
      'train',
      scratch.write('titles.jsonl', jsonLines(FEW_TITLES)),
      '--out',
      file,
      '--encoder',
      folder,
    ]);
    expect(trained.stdout).toMatch(/on those documents: accuracy [\d.]+ with it, and [\d.]+ without/);
    const ask = (list = '') =>
      pigeonhole(['classify', file, '--explain'], {
        input: 'dachshund\n',
        env: { PIGEONHOLE_ENCODERS: list },
      });

    renameSync(folder, moved);
    expect(await ask()).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(`"${folder}=FOLDER" to PIGEONHOLE_ENCODERS`),
    });
    expect((await ask(`${folder}=${moved}`)).stdout).toMatch(/^Pets > Dogs\t.*\+\(meaning\)/);

    const weights = openSync(join(moved, 'model.safetensors'), 'r+');
    writeSync(weights, Buffer.of(1, 2), 0, 2, 50_000_000);
    closeSync(weights);
    renameSync(moved, folder);
    await expect(load(file)).rejects.toThrow('has other weights than the model was trained with');
  },
);
