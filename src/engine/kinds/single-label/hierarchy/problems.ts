// Which binary SVMs a hierarchy needs, and on which rows.
import { countOccurrences, sharedInts } from '../../../base/number-lists.js';
import { pairTiles } from '../../../learners/multiclass/pairs.js';
import { evenTiles, type ClassedRows, type Machine, type Problem } from '../../../learners/svm/problem.js';
import type { Settings } from '../../../settings/fields.js';
import { oneVsAllCosts, pairCosts } from './costs.js';
import { groupOfEachCategory, type GroupLayout } from './hierarchy.js';

/** Outsiders are documents of other groups. One that is this close to the router's full margin is too easy to learn from. */
const OUTSIDER_SLACK = 0.05;
/** Beside category margins, pair SVMs only settle close calls. Their large weights are enough for that. */
const PAIR_PRUNING_FACTOR = 2.5;

/** Beside category margins, pair SVMs need less precision too. */
const PAIR_TOLERANCE_FACTOR = 8;
/** A class with fewer rows than this is thin. Between two thin categories, a pair SVM knows no more than their own SVMs. */
const THIN_ROWS = 12;
/** Most weights of a thin class's SVM are small ones for the terms of other classes, and change no answer. */
const THIN_PRUNING_FACTOR = 4;
/** Every row has the constant feature, so each step undoes a part of the others. A smaller one converges in fewer passes. */
const SMALL_BIAS_FEATURE = 0.25;

/** The textbook methods, which have no adaptive costs, keep the textbook's constant feature. */
const tuningOf = ({ adaptiveCosts }: Settings) => (adaptiveCosts ? { biasFeature: SMALL_BIAS_FEATURE } : {});

export function leavesOutThinPairs({ categoryMargins, multiclass, solver, method }: Settings): boolean {
  return categoryMargins && multiclass === 'ONE_VS_ONE' && solver !== 'SMO' && method === 'SVM';
}

/** Each of the first `machineCount` classes against all the rest. */
function oneVsAll(examples: ClassedRows, machineCount: number, settings: Settings): Problem {
  const sizes = countOccurrences(examples.classes, examples.classCount).subarray(0, machineCount);
  const meanSize = sizes.reduce((sum, size) => sum + size, 0) / machineCount;
  const machines = Array.from(sizes, (size, id) => ({
    id,
    positive: [id],
    ...oneVsAllCosts(size, examples.rows.length - size, meanSize, settings),
  }));
  const pruningFactor = settings.adaptiveCosts && meanSize < THIN_ROWS ? THIN_PRUNING_FACTOR : 1;
  return { ...examples, ...tuningOf(settings), tiles: evenTiles(machines), pruningFactor };
}

/** Outsiders make the category margins of different groups comparable, which matters where several are in play. */
export function learnsFromOutsiders({ categoryMargins, routingMargin }: Settings): boolean {
  return categoryMargins && routingMargin > 0;
}

export function routerRows(layout: GroupLayout, { rows, classes }: ClassedRows): ClassedRows {
  const groupOf = groupOfEachCategory(layout);
  return {
    rows,
    classes: sharedInts(classes.map((category) => groupOf[category])),
    classCount: layout.groups.length,
  };
}

export function routerProblem(examples: ClassedRows, settings: Settings): Problem {
  return {
    ...oneVsAll(examples, examples.classCount, settings),
    reportSlack: learnsFromOutsiders(settings) ? OUTSIDER_SLACK : undefined,
  };
}

export function rowsOfClasses(rowsByClass: readonly (readonly number[] | Int32Array)[]): ClassedRows {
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
  const isWorthFitting = ({ positive, negative = [] }: Machine): boolean =>
    [...positive, ...negative].some((member) => rowsByMember[member].length >= THIN_ROWS);
  return {
    ...rowsOfClasses(rowsByMember),
    ...tuningOf(settings),
    tiles: leavesOutThinPairs(settings)
      ? tiles.map((machines) => machines.filter(isWorthFitting)).filter(({ length }) => length > 0)
      : tiles,
    ...(settings.categoryMargins && {
      pruningFactor: PAIR_PRUNING_FACTOR,
      toleranceFactor: PAIR_TOLERANCE_FACTOR,
    }),
  };
}

/** Each category against the rest of its group, and against the outsiders that the router finds hard to keep out. */
export function categoryProblem(
  rowsByMember: readonly (readonly number[])[],
  outsiders: Int32Array,
  settings: Settings,
): Problem {
  return oneVsAll(rowsOfClasses([...rowsByMember, outsiders]), rowsByMember.length, settings);
}
