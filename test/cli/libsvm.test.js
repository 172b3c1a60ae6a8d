import { execFileSync } from 'node:child_process';
import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it } from 'vitest';
import { collect } from '../../dist/engine/base/lists.js';
import { pairIndex } from '../../dist/engine/learners/multiclass/pairs.js';
import { KernelCache } from '../../dist/engine/learners/svm/kernel-cache.js';
import { kernelFor } from '../../dist/engine/learners/svm/kernels.js';
import { positionsByClass } from '../../dist/engine/learners/svm/problem.js';
import { Smo } from '../../dist/engine/learners/svm/smo.js';
import { Wasm } from '../../dist/engine/wasm/wasm.js';
import { readLibsvm } from '../../dist/formats/libsvm/reader.js';
import { classify, train } from '../../dist/index.js';
import { pigeonhole } from '../support/command.js';
import { jsonLines, NEWS } from '../support/documents.js';
import { featuresOf, marginsOf, ONE_THREAD, PLAIN, SAMPLE, SIX } from '../support/engine.js';
import { scratchFolder } from '../support/folders.js';
import { lacks } from '../support/outside.js';

const folder = scratchFolder();
const linesOf = (name) => readFileSync(folder.path(name), 'utf8').trimEnd().split('\n');
const parsedLinesOf = (name) => linesOf(name).map((line) => JSON.parse(line));
const settingsFile = (name, settings) => [
  '--settings',
  folder.write(`${name}.json`, JSON.stringify(settings)),
];

const vectorsIn = (file) => collect(readLibsvm(createReadStream(file), null));

async function succeed(args, options) {
  const result = await pigeonhole(args, options);
  expect(result.code, result.stderr).toBe(0);
  return result.stdout;
}

function exportAs(name, training, test, settings) {
  return succeed([
    ...[
      'export-libsvm',
      folder.write(`${name}.jsonl`, jsonLines(training)),
      '--out',
      folder.path(`${name}.svm`),
    ],
    ...[
      '--test',
      folder.write(`${name}-test.jsonl`, jsonLines(test)),
      '--test-out',
      folder.path(`${name}-test.svm`),
    ],
    ...settingsFile(name, settings),
  ]);
}

const TRAINING = SAMPLE.filter((_, at) => at % 3 > 0);
const TEST = SAMPLE.filter((_, at) => at % 3 === 0);

beforeAll(() => exportAs('ads', TRAINING, TEST, { preset: 'CLASSIC', stemming: true }));

describe('export-libsvm', () => {
  it('writes vectors and lists that say the same as the documents', async () => {
    const test = [
      { text: 'Sofa sofa bell piano', labels: [['New', 'Kind']] },
      { text: 'piano', labels: [['A']] },
    ];
    await exportAs('six', SIX, test, { ...PLAIN, weighting: 'FREQUENCY', minDocumentFrequency: 2 });
    const terms = parsedLinesOf('six.svm.terms');
    const spelt = (line) =>
      line
        .replace(/(\d+):/g, (_, index) => `${terms[index - 1].text}:`)
        .split(' ')
        .sort()
        .join(' ');
    expect(terms.map(({ index }) => index)).toEqual([1, 2, 3, 4]);
    expect(linesOf('six.svm').map(spelt)).toEqual([
      '1 bike:1 red:2',
      '1 bike:1',
      '1 bike:1',
      '2 red:1 sofa:1',
      '2 lamp:1 sofa:3',
      '3 lamp:1 red:1',
    ]);
    expect(linesOf('six-test.svm').map(spelt)).toEqual(['4 sofa:2', '1']);
    expect(parsedLinesOf('six-test.svm.labels').slice(2)).toEqual([
      { label: 3, path: ['C'] },
      { label: 4, path: ['New', 'Kind'] },
    ]);
  });

  it.each([
    [['--out', 'INPUT'], 'would overwrite'],
    [['--out', 'OUT', '--test', 'INPUT'], 'must be given together'],
    [['--out', 'OUT', '--test', 'INPUT', '--test-out', 'OUT'], 'overwrite each other'],
    [['--out', 'OUT', '--test', 'BROKEN', '--test-out', 'OTHER'], 'Line 1'],
  ])('refuses %j, and writes nothing', async (args, reason) => {
    const paths = {
      INPUT: folder.path('ads.jsonl'),
      OUT: folder.path('no.svm'),
      OTHER: folder.path('other.svm'),
      BROKEN: folder.write('broken', '{"text'),
    };
    const result = await pigeonhole(['export-libsvm', paths.INPUT, ...args.map((arg) => paths[arg] ?? arg)]);
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(reason) });
    expect(existsSync(paths.OUT)).toBe(false);
  });
});

describe('a LIBSVM file', () => {
  const model = folder.path('vectors.model');
  const CLEAN = '1 1:1 2:0.5\n1 1:2\n-1 2:-1 3:1\n-1 3:2\n';
  const answersAfter = async (content) => {
    await succeed(['train', folder.write('plain.svm', content), '--out', model]);
    return succeed(['classify', model, '--json'], { input: '1:1\n+1 3:1 9:4\n' });
  };

  it('trains and evaluates like the texts it came from, under their names', async () => {
    const settings = settingsFile('same', { preset: 'CLASSIC', stemming: true, cost: 1, solver: 'SMO' });
    const [fromTexts, fromVectors] = await Promise.all(
      ['jsonl', 'svm'].map(async (ending) => {
        const out = folder.path(`${ending}.model`);
        await succeed(['train', folder.path(`ads.${ending}`), '--out', out, ...settings]);
        return JSON.parse(await succeed(['evaluate', out, folder.path(`ads-test.${ending}`), '--json']));
      }),
    );
    expect(fromVectors.categories.map(({ path }) => path)).toEqual(
      fromTexts.categories.map(({ path }) => path),
    );
    // Two models that had both learnt nothing would agree too.
    expect(fromTexts.accuracy).toBeGreaterThan(0.7);
    expect(Math.abs(fromVectors.accuracy - fromTexts.accuracy)).toBeLessThan(0.01);
    const mixed = await pigeonhole(['evaluate', folder.path('jsonl.model'), folder.path('ads-test.svm')]);
    expect(mixed.stderr).toContain('trained on text');
  });

  it('is counted by a dry run', async () => {
    const file = folder.write('dry.svm', '1 1:0.5\n2 2:1\n');
    expect(await succeed(['train', file, '--dry-run'])).toContain('2 documents would be read as LIBSVM');
  });

  it('holds several labels or none for a multi-label model', async () => {
    await exportAs('news', NEWS, NEWS.slice(0, 8), { preset: 'TOPICS' });
    expect(
      linesOf('news-test.svm')
        .slice(0, 4)
        .map((line) => line.split(' ')[0]),
    ).toEqual(['', '1', '2', '1,2']);
    await succeed(['train', folder.path('news.svm'), '--out', model, '--settings', folder.path('news.json')]);
    expect(
      JSON.parse(await succeed(['evaluate', model, folder.path('news-test.svm'), '--json'])),
    ).toMatchObject({ documentCount: 8, accuracy: 1 });
  });

  it('reads the same however it was saved', async () => {
    const expected = await answersAfter(CLEAN);
    expect(
      expected
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line).category),
    ).toEqual([['1'], ['-1']]);
    const untidy =
      '\ufeff# a comment\r\n\r\n+1\t2:.5  1:1 4:0 # first\r\n1.0 1:2e0\r\n-1 2:-1 3:1 \r\n-1 3:2';
    expect(await answersAfter(gzipSync(untidy))).toBe(expected);
  });

  it.each([
    ['1 2:x', '"2:x" is not part of a vector'],
    ['1 2:1 2:3', 'repeats an index'],
    ['1 2:1e99', 'Scale the features'],
    ['cat 2:1', 'number as the label'],
  ])('is refused at the line "%s"', async (line, reason) => {
    await expect(vectorsIn(folder.write('bad.svm', CLEAN + line))).rejects.toThrow(
      new RegExp(`Line 5: .*${reason}`),
    );
  });
});

describe.skipIf(lacks('svm-train'))('beside LIBSVM', () => {
  const run = (program, ...args) => execFileSync(program, args.map(String), { encoding: 'utf8' });

  it.each([{}, { extraction: 'LSI', dimensions: 5 }, { weighting: 'ENTROPY', maxTerms: 3 }])(
    'svm-checkdata accepts an export with %j',
    async (settings) => {
      await exportAs('checked', TRAINING, TEST, settings);
      for (const name of ['checked.svm', 'checked-test.svm'])
        expect(run('svm-checkdata', folder.path(name))).toContain('No error');
    },
  );

  describe.each([
    ['LINEAR', 0, { cost: 2, gamma: 1, kernelOffset: 0 }],
    ['POLYNOMIAL', 1, { cost: 0.5, gamma: 0.8, kernelOffset: 1 }],
    ['RADIAL', 2, { cost: 4, gamma: 0.5, kernelOffset: 0 }],
    ['SIGMOID', 3, { cost: 4, gamma: 0.5, kernelOffset: -0.2 }],
  ])('the %s kernel', (kernel, type, given) => {
    const settings = { preset: 'CLASSIC', imbalance: 'NONE', solver: 'SMO', kernel, ...given };
    const flags = ['-t', type, '-c', given.cost, '-g', given.gamma, '-r', given.kernelOffset];

    it('reaches the dual objective of svm-train, even with a cache of two columns', async () => {
      const rows = (await vectorsIn(folder.path('ads.svm'))).map(({ text, labels }) => ({
        text,
        labels: [[`${labels[0][0] % 2}`]],
      }));
      const file = folder.write(
        'two.svm',
        rows.map(({ text, labels }) => `${labels[0][0]} ${text}\n`).join(''),
      );
      const theirs = -Number(
        run('svm-train', ...flags, file, folder.path('two.libsvm')).match(/obj = (\S+),/)[1],
      );

      const {
        matrix,
        examples,
        settings: resolved,
      } = await featuresOf(rows, { ...settings, input: 'VECTORS' });
      const sides = positionsByClass(examples).map((positions, label) => ({
        positions,
        bound: label ? given.cost : -given.cost,
      }));
      for (const megabytes of [100, 0]) {
        const wasm = new Wasm();
        const cache = new KernelCache(
          wasm,
          matrix,
          examples.rows,
          kernelFor(resolved, matrix.squaredNorms),
          megabytes,
        );
        expect(Math.abs(new Smo(wasm, cache).solve(sides, 0.001, 1000).objective / theirs - 1)).toBeLessThan(
          0.001,
        );
      }
    });

    it('votes as svm-predict does', async () => {
      const [training, test, theirModel] = ['ads.svm', 'ads-test.svm', 'ads.libsvm'].map(folder.path);
      run('svm-train', ...flags, training, theirModel);
      run('svm-predict', test, theirModel, folder.path('predicted'));
      const theirs = linesOf('predicted');

      const model = await train(await vectorsIn(training), { ...settings, input: 'VECTORS' }, ONE_THREAD);
      const vectors = await vectorsIn(test);
      const isTied = tiedVotes(model, vectors);
      const agreements = (await classify(model, vectors))
        .map(({ category }, at) => category[0] === theirs[at])
        .filter((_, at) => !isTied[at]);
      expect(agreements.length).toBeGreaterThan(0.9 * TEST.length);
      expect(agreements.filter(Boolean).length / agreements.length).toBeGreaterThanOrEqual(0.99);
    });
  });
});

/** LIBSVM gives a tie to the first category, and Pigeonhole to the larger margins. */
function tiedVotes(model, vectors) {
  const count = model.categories.length;
  return marginsOf(model, model.parameters.hierarchy.experts[0].pairs, vectors).map((margins) => {
    const votes = new Array(count).fill(0);
    for (let second = 1; second < count; second++)
      for (let first = 0; first < second; first++)
        votes[margins[pairIndex(first, second)] > 0 ? first : second]++;
    return votes.filter((each) => each === Math.max(...votes)).length > 1;
  });
}
