import { expect, it } from 'vitest';
import { chooseRows } from '../../../dist/engine/names/choose-rows.js';
import { pick, train } from '../../../dist/index.js';
import { HOUSEHOLD, HOUSEHOLD_PRODUCTS, LETTERS_ONLY } from '../../support/names.js';

const trainOn = (documents) => train(documents, LETTERS_ONLY, { taxonomy: HOUSEHOLD });
const unlabelled = HOUSEHOLD_PRODUCTS.map(({ text }) => ({ text }));

it('picks the typical row of each doubtful cluster, before a lone or a sure one', () => {
  const near = (...rows) => ({ rows, similarities: rows.map(() => 0.9) });
  const neighbours = [near(1), near(0, 2), near(1), near(4), near(3), near(), near(7), near(6)];
  const candidates = { doubts: Float32Array.of(1, 1, 1, 1, 0.9, 1, 0.1, 0.1), neighbours, settled: [] };
  expect(chooseRows(candidates, 3)).toEqual([1, 3, 5]);
  expect(chooseRows({ ...candidates, settled: [1] }, 2)).toEqual([3, 5]);
});

it('picks rows that the names do not settle, one of each kind', async () => {
  const puzzles = ['ottoman pouffe', 'strimmer whip'].flatMap((kind) =>
    ['Ivory', 'Jubb', 'Quy', 'Zuzu'].map((maker) => ({ text: `${kind} by ${maker}` })),
  );
  const rows = [...unlabelled, ...puzzles];
  const picks = await pick(await trainOn(rows), rows, { count: 2 });
  expect(picks.map(({ document }) => document.text.split(' ')[0]).sort()).toEqual(['ottoman', 'strimmer']);
  for (const each of picks) expect(each).toMatchObject({ picked: 'DOUBTFUL', document: rows[each.position] });
});

it.each([false, true])(
  'leaves out labelled rows and all variants but one, with random: %s',
  async (random) => {
    const sizes = (text) => ['S', 'M', 'L'].map((size) => ({ text: `${text} - ${size}` }));
    const rows = [...sizes('Fine linen shade'), ...sizes('Deep velvet cover'), { text: 'Brass hook' }];
    rows[0] = { ...rows[0], labels: [HOUSEHOLD[2]] };
    const picks = await pick(await trainOn(rows), rows, { count: 10, random });
    expect(picks.map(({ document }) => document.text.slice(0, 4)).sort()).toEqual(['Bras', 'Deep']);
  },
);

it.each([0, 1.5, 2001, undefined])('refuses the count %s', async (count) => {
  await expect(pick(await trainOn([]), unlabelled, { count })).rejects.toMatchObject({ field: 'count' });
});

it.each([
  ['only random rows where it has some', (at) => (at % 2 ? 'RANDOM' : 'DOUBTFUL'), 10, 'measured only on'],
  ['nothing on nine random rows', (at) => (at < 9 ? 'RANDOM' : 'DOUBTFUL'), undefined, 'too few to measure'],
  [
    'nothing where all rows are doubtful',
    () => 'DOUBTFUL',
    undefined,
    'No labelled document was picked at random',
  ],
  ['unmarked rows, with a warning', () => undefined, 20, 'No labelled document is marked'],
])('measures %s', async (_, pickedAt, documentCount, warning) => {
  const rows = HOUSEHOLD_PRODUCTS.map((row, at) =>
    at % 2 === 0 ? { ...row, picked: pickedAt(at / 2) } : { text: row.text },
  );
  const model = await trainOn(rows);
  expect(model.documentCount).toBe(20);
  expect(model.evaluation?.documentCount).toBe(documentCount);
  expect(model.warnings.join()).toContain(warning);
});
