import { expect, it } from 'vitest';
import { resolveSettings } from '../../../dist/engine/settings.js';
import { planTraining } from '../../../dist/engine/training/plan.js';

const rows = (count, extra) =>
  Array.from({ length: count }, (_, at) => ({ text: `row ${at}`, labels: [[`${at % 2}`]], ...extra }));
const unlabelled = (count) => rows(count, { labels: [] });

it.each([
  ['names', 'a tenth as many unlabelled rows, in a large tree', 100, [...rows(40), ...unlabelled(4)]],
  ['machines', 'a few unlabelled rows, in a large tree', 100, [...rows(40), ...unlabelled(3)]],
  ['machines', 'more labelled rows than others, in a small tree', 3, [...rows(40), ...unlabelled(39)]],
  ['names', 'as many unlabelled rows, in a small tree', 3, [...rows(40), ...unlabelled(40)]],
  ['names', 'picked labels and no row left', 3, rows(40, { picked: 'DOUBTFUL' })],
])('plans %s for %s', async (kind, _case, categoryCount, documents) => {
  const taxonomy = Array.from({ length: categoryCount }, (_, at) => ({ path: [`${at}`] }));
  const plan = await planTraining(documents, taxonomy, resolveSettings({}), {
    openEncoder: (wanted) => wanted,
  });
  expect(['survey' in plan, plan.encoder]).toEqual(
    kind === 'names' ? [true, { name: 'ENGLISH' }] : [false, null],
  );
});
