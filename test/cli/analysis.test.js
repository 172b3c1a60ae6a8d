import { parse } from 'csv-parse/sync';
import { beforeAll, expect, it } from 'vitest';
import { pigeonhole } from '../support/command.js';
import { jsonLines, NEWS, SHOP } from '../support/documents.js';
import { scratchFolder } from '../support/folders.js';

const folder = scratchFolder();
const [shop, news] = Object.entries({ shop: SHOP, news: NEWS }).map(([name, documents]) =>
  folder.write(`${name}.jsonl`, jsonLines(documents)),
);
const json = (name, content) => folder.write(name, JSON.stringify(content));
const [good, poor, topics] = ['good', 'poor', 'topics'].map(folder.path);

beforeAll(() =>
  Promise.all([
    pigeonhole(['train', shop, '--out', good]),
    pigeonhole(['train', shop, '--out', poor, '--settings', json('poor.json', { maxTerms: 1 })]),
    pigeonhole(['train', news, '--out', topics, '--settings', json('topics.json', { preset: 'TOPICS' })]),
  ]),
);

it('writes every topic of a text', async () => {
  const input = 'wheat harvest port cargo\nused report\n';
  const lines = (await pigeonhole(['classify', topics, '--json'], { input })).stdout.trimEnd().split('\n');
  const [both, none] = lines.map((line) => JSON.parse(line));
  expect(both.categories.map(({ category }) => category).sort()).toEqual([['grain'], ['ship']]);
  expect(none).toMatchObject({ category: null, categories: [] });
  expect((await pigeonhole(['classify', topics], { input })).stdout).toMatch(
    /^\w+\t[\d.]+\t\w+\t[\d.]+\n\(NO_TOPIC\)/,
  );
});

it('accounts for every document in the confusion matrix', async () => {
  const test = folder.write(
    'blank.csv',
    'text,category\nsedan,Vehicles > Cars\nsedan,Tech > Phones\nжжж,Tech > Phones\n',
  );
  const { stdout } = await pigeonhole(['evaluate', good, test, '--csv', 'matrix']);
  expect(parse(stdout, { bom: true })).toEqual([
    ['count', 'actual', 'predicted'],
    ['1', 'Tech > Phones', 'Vehicles > Cars'],
    ['1', 'Tech > Phones', ''],
    ['1', 'Vehicles > Cars', 'Vehicles > Cars'],
  ]);
  expect((await pigeonhole(['evaluate', good, test])).stdout).toMatch(
    /Documents with no answer: 1\n.*\n +1 +Tech > Phones/,
  );
});

it('exports the errors with their texts, and warns of documents that were trained on', async () => {
  const test = folder.write(
    'test.csv',
    `id,text,category\n7,+sedan,Tech > Phones\n8,${SHOP[0].text},Vehicles > Cars\n`,
  );
  const { stdout, stderr } = await pigeonhole(['evaluate', good, test, '--csv', 'errors']);
  expect(parse(stdout, { bom: true, columns: true })).toMatchObject([
    { id: '7', text: "'+sedan", predicted: 'Vehicles > Cars' },
  ]);
  expect(stderr).toContain('trained on 1 of these 2');
});

it('warns of labels that the model has not learnt', async () => {
  const test = folder.write('boats.csv', 'text,label\nsloop,Boats\nred sedan,Cars');
  expect((await pigeonhole(['evaluate', good, test])).stderr).toContain(
    'not learnt the category of 1 of these 2',
  );
});

it('compares two models', async () => {
  expect((await pigeonhole(['compare', poor, good, shop])).stdout).toMatch(
    /^The candidate is better.*\n.* 24 fixed and 0 broken/,
  );
});

it('fails on a worse candidate, if asked to', async () => {
  const codeOf = async (...args) => (await pigeonhole(['compare', ...args])).code;
  expect(
    await Promise.all([
      codeOf(good, poor, shop),
      codeOf(good, poor, shop, '--fail-if-worse'),
      codeOf(good, good, shop, '--fail-if-worse'),
    ]),
  ).toEqual([0, 1, 0]);
});

it('runs a study, and a grid of one’s own', async () => {
  const { stdout } = await pigeonhole(['study', 'cost-ratios', news, '--folds', '2']);
  expect(stdout).toMatch(/^RANGE and thresholds +[\d.]+ .*F1 of each topic.*grain/ms);
  const grid = await pigeonhole([
    'study',
    'grid',
    shop,
    '--grid',
    json('grid.json', { maxTerms: [1, 900] }),
    '--test',
    shop,
    '--json',
  ]);
  expect(JSON.parse(grid.stdout).trials.map(({ figures }) => figures.metrics.accuracy.mean)).toEqual([
    0.25, 1,
  ]);
});

it.each([
  [['nonsense', shop], 'cost-gamma'],
  [['kernels', shop, '--folds', '2', '--test', shop], 'cannot be used with'],
  [['kernels', shop, '--newest', '0.2'], 'needs a date'],
])('refuses a study that cannot run (%#)', async (args, reason) => {
  expect(await pigeonhole(['study', ...args])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(reason),
  });
});
