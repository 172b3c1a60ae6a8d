import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, it } from 'vitest';
import { load } from '../../dist/index.js';
import { pigeonhole } from '../support/command.js';
import { scratchFolder } from '../support/folders.js';
import { HOUSEHOLD, HOUSEHOLD_PRODUCTS } from '../support/names.js';

const folder = scratchFolder();
const COLUMN = 'Google Product Category';
const model = folder.path('shop.model');
const tree = [['Kitchen'], ['Living'], ['Garden'], ...HOUSEHOLD];
const taxonomy = folder.write(
  'tree.txt',
  tree.map((path, at) => `${at + 1} - ${path.join(' > ')}\n`).join(''),
);
const rows = [
  ...HOUSEHOLD_PRODUCTS.map(({ text }, at) => `p${at},${text},Offers > New in,`),
  'own,Aurora,Offers > Floor lamps,',
  'both,kettle toaster,Offers > New in,',
  'odd,=ottoman pouffe,Offers > New in,',
];
const file = folder.write('products.csv', `id,title,category,${COLUMN}\n${rows.join('\n')}\n`);

async function run(...args) {
  const result = await pigeonhole(args);
  expect(result.code, result.stderr).toBe(0);
  return result;
}
const trainOn = (files, out) =>
  run('train', ...files, '--taxonomy', taxonomy, '--encoder', 'NONE', '--out', out);

async function filled(...flags) {
  const out = folder.path('filled.csv');
  const { stdout, stderr } = await run('classify', model, file, '--fill', COLUMN, '--out', out, ...flags);
  const cells = parse(readFileSync(out), { columns: true }).map((row) => [row.id, row[COLUMN]]);
  return { cells: Object.fromEntries(cells), said: stdout + stderr };
}

let trained;
beforeAll(async () => void (trained = await trainOn([file], model)));

it('says that the shop’s own category is an attribute, and reports no accuracy', () => {
  expect(trained.stderr).toMatch(/"category" belongs to another tree.*read as an attribute/);
  expect(trained.stderr).toContain('nothing has been measured');
  expect(trained.stdout).not.toContain('accuracy');
});

it('fills the column, and says which rows deserve a look', async () => {
  const { cells, said } = await filled('--fill-with', 'path');
  expect(cells).toMatchObject({
    p0: 'Kitchen > Kettles',
    p39: 'Garden > Lawn Mowers',
    own: 'Living > Lamps',
  });
  expect(said).toMatch(/43 rows/);
  expect(said).toMatch(/least sure[^]*ottoman pouffe/);
});

it('writes the parent where it cannot tell siblings apart', async () => {
  const { cells } = await filled('--fill-parents', '--min-probability', '0.7');
  expect(cells).toMatchObject({ p0: '4', both: '1' });
});

it('trains from a taxonomy alone, and follows a newer one', async () => {
  await trainOn([], folder.path('bare.model'));
  const newer = folder.write('newer.txt', `${readFileSync(taxonomy, 'utf8')}9 - Living > Rugs\n`);
  const args = ['classify', folder.path('bare.model'), '--json', '--taxonomy', newer];
  expect(JSON.parse((await pigeonhole(args, { input: 'wool rug' })).stdout)).toMatchObject({
    category: ['Living', 'Rugs'],
    basis: 'NAME',
    measured: false,
  });
});

it('takes a corrected table of picks back, and picks other rows next', async () => {
  const { stdout: table } = await run('pick', model, file, '--count', '10');
  expect(table).toContain("'=ottoman");
  const corrected = table.replace(/^("?odd"?,[^,]*),[^,]*/m, '$1,Living > Sofas');
  const next = folder.path('next.model');
  await trainOn([file, folder.write('picks.csv', corrected)], next);
  expect(await load(next)).toMatchObject({ documentCount: 10, evaluation: null });
  expect((await pigeonhole(['classify', next], { input: 'ottoman pouffe' })).stdout).toContain('Sofas');

  const { stdout } = await run('pick', next, file, '--count', '100', '--json');
  const ids = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).id);
  const earlier = parse(table, { columns: true, bom: true }).map(({ id }) => id);
  expect([...ids, ...earlier].sort()).toEqual(rows.map((row) => row.split(',')[0]).sort());
});

it('warns that a figure from a table of doubtful picks is biased', async () => {
  const picks = folder.path('picks.csv');
  for (const args of [
    ['evaluate', model, picks],
    ['study', 'learning-curve', picks, '--test', picks],
  ])
    expect((await run(...args)).stderr).toContain('picked as doubtful: 10.');
});

it('keeps the table of an earlier round that has the same name', async () => {
  const out = folder.write('round.csv', 'corrected by a person');
  for (const number of [1, 2]) {
    const { stderr } = await run('pick', model, file, '--count', '3', '--out', out);
    expect(stderr).toContain(`is now ${out}.${number}.`);
  }
  expect(readFileSync(`${out}.1`, 'utf8')).toBe('corrected by a person');
  expect(parse(readFileSync(out), { columns: true, bom: true })).toHaveLength(3);
});

it('measures nothing on two stray labels', async () => {
  const stray = folder.write('stray.csv', 'id,title,category\na,steel kettle,Kettles\nb,desk lamp,Lamps\n');
  const { stdout, stderr } = await trainOn([file, stray], folder.path('stray.model'));
  expect(stderr).toContain('too few to measure');
  expect(stdout).not.toContain('accuracy');
  expect(await load(folder.path('stray.model'))).toMatchObject({ documentCount: 2, evaluation: null });
});

async function pickedIds(from, products) {
  const { stdout } = await run('pick', from, products, '--count', '100');
  return parse(stdout, { columns: true, bom: true }).map(({ id }) => id);
}

it('does not pick a row again that was left without a label', async () => {
  const picks = folder.write(
    'skipped.csv',
    'id,title,category,picked\nown,Aurora,,doubtful\nboth,kettle toaster,?,doubtful\n',
  );
  const next = folder.path('skipped.model');
  await trainOn([file, picks], next);
  const left = (await pickedIds(model, file)).filter((id) => id !== 'own' && id !== 'both');
  expect(left).toHaveLength(rows.length - 2);
  expect((await pickedIds(next, file)).sort()).toEqual(left.sort());
});

it('picks a row whose category the taxonomy lacks, and namesakes that the shop files apart', async () => {
  const products = folder.write(
    'odd.csv',
    `id,title,category,${COLUMN}
    a,Classic Black Edition,Offers > Belts,Living > Sofas
    b,Classic Black Edition,Offers > Coffee,
    c,steel kettle,Offers > New in,Kitchen > Kettles
    d,desk lamp,Offers > New in,Living > Lights\n`,
  );
  expect((await pickedIds(model, products)).sort()).toEqual(['b', 'd']);
});

it('warns where the name of the output belies its format', async () => {
  const { stderr } = await run('pick', model, file, '--count', '1', '--out', folder.path('picks.xlsx'));
  expect(stderr).toContain('picks.xlsx is a text file');
});
