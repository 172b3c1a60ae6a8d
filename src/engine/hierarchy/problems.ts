// Which binary SVMs a hierarchy needs, and on which rows.
import { lab } from '../lab.js';
import { pairCount, pairTiles } from '../multiclass/pairs.js';
import { indices, sharedInts } from '../number-lists.js';
import type { Settings } from '../settings.js';
import { evenTiles, type Machine, type Problem } from '../svm/problem.js';
import { groupOfEachCategory, type Layout } from './hierarchy.js';

/** Outsiders that the router keeps almost a full margin away teach a group's categories next to nothing. */
const OUTSIDER_SLACK = lab.slack ?? 0.05;

function oneVsAll(classCount: number, firstId: number, cost: number, sizes: number[]): Machine[][] {
  const total = sizes.reduce((a, b) => a + b);
  return evenTiles(
    Array.from({ length: classCount }, (_, member) => ({
      id: firstId + member,
      positive: [member],
      positiveCost:
        cost * (lab.pos ?? 1) * (total / sizes.length / Math.max(1, sizes[member])) ** (lab.bal ?? 0),
      negativeCost: cost,
    })),
  );
}

export function routerProblem(layout: Layout, labels: Int32Array, settings: Settings): Problem {
  const groupOf = groupOfEachCategory(layout);
  const classCount = layout.groups.length;
  return {
    rows: sharedInts(indices(labels.length)),
    classes: sharedInts(labels.map((category) => groupOf[category])),
    classCount,
    tiles: oneVsAll(
      classCount,
      0,
      settings.cost * (lab.rc ?? 1),
      layout.groups.map((g) => g.reduce((s, c) => s + layout.categorySizes[c], 0)),
    ),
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

/** Errors are weighted by the square root of a pair's imbalance, or the larger side would win all close calls. */
export function pairProblem(rowsByMember: readonly (readonly number[])[], { cost }: Settings): Problem {
  const tiles = pairTiles(rowsByMember.length, (first, second) => {
    const tilt =
      ((rowsByMember[second].length || 1) / (rowsByMember[first].length || 1)) ** (lab.tilt ?? 1 / 4);
    return [cost * tilt * (lab.pc ?? 1), (cost / tilt) * (lab.pc ?? 1)];
  });
  return { ...rowsOfClasses(rowsByMember), tiles };
}

/** Each category against the rest of its group, and against the outsiders that the router finds hard to keep out. */
export function categoryProblem(
  rowsByMember: readonly (readonly number[])[],
  outsiders: Int32Array,
  { cost }: Settings,
): Problem {
  const memberCount = rowsByMember.length;
  return {
    ...rowsOfClasses([...rowsByMember, outsiders]),
    tiles: oneVsAll(
      memberCount,
      pairCount(memberCount),
      cost * (lab.cc ?? 1),
      rowsByMember.map((r) => r.length),
    ),
  };
}
