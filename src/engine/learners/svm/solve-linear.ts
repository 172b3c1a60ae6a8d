import type { FeatureMatrix } from '../../features/matrix/sparse.js';
import type { Settings } from '../../settings/fields.js';
import { LinearSolver, type SolvedTile } from './linear-solver.js';
import { LocalMatrix } from './local-matrix.js';
import { classSigns, type Problem, type Solution } from './problem.js';
import { roundTile, type RoundedTile } from './rounded-tile.js';
import { withWasm } from '../../wasm/wasm.js';

export function solveLinear(
  matrix: FeatureMatrix,
  problem: Problem,
  settings: Settings,
): Solution<RoundedTile> {
  return withWasm((wasm) => solveTiles(new LocalMatrix(wasm, matrix, problem), problem, settings));
}

export function solveTiles(matrix: LocalMatrix, problem: Problem, settings: Settings): Solution<RoundedTile> {
  return matrix.wasm.borrow(() => {
    const solver = new LinearSolver(matrix, problem, settings);
    const pruning = settings.pruning * (problem.pruningFactor ?? 1);
    const [parts, draftParts]: RoundedTile[][] = [[], []];
    const hardNegatives = new Map<number, Int32Array>();
    let unconvergedCount = 0;
    problem.tiles.forEach((machines, at) => {
      const hard = problem.reportSlack === undefined ? [] : machines.map((): number[] => []);
      const tile = solver.solve(machines, problem.isChain && at > 0, (draft) => {
        // The draft chooses among its own rows, so that held-out rows have no say in what other drafts learn from.
        addHardNegatives(hard, matrix, problem, draft);
        draftParts.push(roundTile(matrix, draft, pruning));
      });
      addHardNegatives(hard, matrix, problem, tile, problem.heldOut);
      hard.forEach((rows, lane) => hardNegatives.set(machines[lane].id, Int32Array.from(rows)));
      parts.push(roundTile(matrix, tile, pruning));
      unconvergedCount += tile.unconvergedCount;
    });
    return { parts, draftParts, unconvergedCount, hardNegatives };
  });
}

/** Adds to each lane's list. `among` marks the only rows of the matrix to consider. */
function addHardNegatives(
  lists: number[][],
  { wasm }: LocalMatrix,
  problem: Problem,
  tile: SolvedTile,
  among?: Uint8Array,
): void {
  if (lists.length === 0) return;
  const { rows, classes, classCount, reportSlack = 0 } = problem;
  const { machines, laneCount } = tile;
  const duals = wasm.floats(tile.duals, rows.length * laneCount);
  const signs = machines.map((machine) => classSigns(machine, classCount));
  // At the optimum of the squared hinge, a row's dual is 2·C times its slack.
  const smallestDuals = Float32Array.from(machines, ({ negativeCost }) => 2 * negativeCost * reportSlack);
  for (let at = 0; at < rows.length; at++) {
    if (among && !among[rows[at]]) continue;
    for (let lane = 0; lane < lists.length; lane++) {
      if (duals[at * laneCount + lane] > smallestDuals[lane] && signs[lane][classes[at]] < 0)
        lists[lane].push(rows[at]);
    }
  }
}
