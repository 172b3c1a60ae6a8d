import type { FeatureMatrix } from '../features/sparse.js';
import { IntList } from '../number-lists.js';
import type { Settings } from '../settings.js';
import { LinearSolver, type SolvedTile } from './linear-solver.js';
import { classSigns, type Problem } from './problem.js';
import { roundTile, type RoundedTile } from './rounded-tile.js';
import { Wasm } from './wasm.js';

export interface Solution {
  readonly tiles: RoundedTile[];
  readonly unconvergedCount: number;
  /** By machine id, where the problem asks: the matrix rows on the negative side that the machine finds hard. */
  readonly hardNegatives: Map<number, Int32Array>;
}

/** Kept between problems, since fresh memory costs a page fault for every 4 KB. The collector may take it. */
let lastUsed: WeakRef<Wasm> | undefined;

export function solveProblem(matrix: FeatureMatrix, problem: Problem, settings: Settings): Solution {
  const wasm = lastUsed?.deref() ?? new Wasm();
  lastUsed = new WeakRef(wasm);
  const { top } = wasm;
  try {
    const solver = new LinearSolver(wasm, matrix, problem, settings);
    const hardNegatives = new Map<number, Int32Array>();
    let unconvergedCount = 0;
    const tiles = problem.tiles.map((machines) => {
      const tile = solver.solve(machines);
      unconvergedCount += tile.unconvergedCount;
      if (problem.reportSlack !== undefined) {
        machines.forEach(({ id }, lane) => hardNegatives.set(id, findHardNegatives(problem, tile, lane)));
      }
      return roundTile(
        tile,
        solver.features.originals.view(),
        settings.pruning * (problem.pruningFactor ?? 1),
      );
    });
    return { tiles, unconvergedCount, hardNegatives };
  } finally {
    wasm.top = top;
  }
}

function findHardNegatives(
  problem: Problem,
  { machines, duals, laneCount }: SolvedTile,
  lane: number,
): Int32Array {
  const signs = classSigns(machines[lane], problem.classCount);
  // At the optimum of the squared hinge, a row's dual is 2·C times its slack.
  const smallestDual = 2 * machines[lane].negativeCost * (problem.reportSlack ?? 0);
  const found = new IntList();
  for (let at = 0; at < problem.rows.length; at++) {
    if (duals[at * laneCount + lane] > smallestDual && signs[problem.classes[at]] < 0)
      found.push(problem.rows[at]);
  }
  return found.view().slice();
}
