import { expect, it } from 'vitest';
import { branchesOf, cellsOf, sideOf } from '../../src/console/views/models/confusion-matrix.js';

const named = (name) => ({ id: name, name });
const metricsOf = (path, support, recall) => ({
  support,
  recall,
  category: { ...named(path.at(-1)), ancestors: path.slice(0, -1).map(named) },
});
const confusion = (actual, predicted, count) => ({
  actual: named(actual),
  predicted: named(predicted),
  count,
});
const shown = (cells) =>
  cells.map((cell) => [cell.actual.id, cell.predicted.id, cell.count, cell.mistakeCount]);

// Some documents are labelled with the group Home itself.
const branches = branchesOf([
  metricsOf(['Home'], 4, 1),
  metricsOf(['Home', 'Beds'], 10, 0.7),
  metricsOf(['Home', 'Sofas'], 10, 1),
  metricsOf(['Pets', 'Dogs'], 5, 1),
]);

it('counts a mistake within a group on the diagonal of the groups', () => {
  const cells = cellsOf(branches, [confusion('Home', 'Home', 2), confusion('Home', 'Pets', 1)], {});
  expect(shown(cells)).toEqual([
    ['Home', 'Home', 23, 2],
    ['Pets', 'Pets', 5, 0],
    ['Home', 'Pets', 1, 1],
  ]);
});

it('opens a cell into cells that add up to it, and keeps the rows with most mistakes', () => {
  const home = branches.get('Home');
  const cells = cellsOf(branches, [confusion('Beds', 'Sofas', 2)], { actual: home, predicted: home });
  expect(shown(cells)).toEqual([
    ['Home', 'Home', 4, 0],
    ['Beds', 'Beds', 7, 0],
    ['Sofas', 'Sofas', 10, 0],
    ['Beds', 'Sofas', 2, 2],
  ]);
  expect(sideOf(cells, 'actual', 2).map(({ id }) => id)).toEqual(['Beds', 'Sofas']);
});
