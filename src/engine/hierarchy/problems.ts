// Which binary SVMs a hierarchy needs, and on which rows.
import { pairTiles } from '../multiclass/pairs.js';
import { indices, sharedInts } from '../number-lists.js';
import type { Settings } from '../settings.js';
import { evenTiles, type Machine, type Problem } from '../svm/problem.js';
import { oneVsAllCosts, pairCosts } from './costs.js';
import { groupOfEachCategory, type Layout } from './hierarchy.js';

/** Outsiders that the router keeps almost a full margin away teach a group's categories next to nothing. */
const OUTSIDER_SLACK = 0.05;
/** Beside category margins, pairs only settle close calls, which their large weights do as well as all. */
const PAIR_PRUNING_FACTOR = 2.5;

function oneVsAll(classCount: number, rowCount: number, settings: Settings): Machine[][] {
  const costs = oneVsAllCosts(rowCount / classCount, settings);
  return evenTiles(Array.from({ length: classCount }, (_, id) => ({ id, positive: [id], ...costs })));
}

export function routerProblem(layout: Layout, labels: Int32Array, settings: Settings): Problem {
  const groupOf = groupOfEachCategory(layout);
  const classCount = layout.groups.length;
  return {
    rows: sharedInts(indices(labels.length)),
    classes: sharedInts(labels.map((category) => groupOf[category])),
    classCount,
    tiles: oneVsAll(classCount, labels.length, settings),
    reportSlack: settings.categoryMargins ? OUTSIDER_SLACK : undefined,
  };
}

function rowsOfClasses(rowsByClass: readonly (readonly number[] | Int32Array)[]): Omit<Problem, 'tiles'> {
  const rowCount = rowsByClass.reduce((count, rows) => count + rows.length, 0);
  const rows = new Int32Array(rowCount);
  const classes = new Int32Array(rowCount);
  let filled = 0;
  rowsByClass.forEach((members, member) => {
    rows.set(members, filled);
    classes.fill(member, filled, (filled += members.length));
  });
  return { rows, classes, classCount: rowsByClass.length };
}

export function pairProblem(rowsByMember: readonly (readonly number[])[], settings: Settings): Problem {
  const tiles = pairTiles(rowsByMember.length, (first, second) =>
    pairCosts(rowsByMember[first].length, rowsByMember[second].length, settings),
  );
  return {
    ...rowsOfClasses(rowsByMember),
    tiles,
    pruningFactor: settings.categoryMargins ? PAIR_PRUNING_FACTOR : 1,
  };
}

/** Each category against the rest of its group, and against the outsiders that the router finds hard to keep out. */
export function categoryProblem(
  rowsByMember: readonly (readonly number[])[],
  outsiders: Int32Array,
  settings: Settings,
): Problem {
  const rowCount = rowsByMember.reduce((count, rows) => count + rows.length, 0);
  return {
    ...rowsOfClasses([...rowsByMember, outsiders]),
    tiles: oneVsAll(rowsByMember.length, rowCount, settings),
  };
}
