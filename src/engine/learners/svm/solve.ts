// Sends a problem to the solver that the settings name, and packs what comes back.
import type { FeatureMatrix } from '../../features/matrix/sparse.js';
import type { Settings } from '../../settings/fields.js';
import { packKernelBank, type KernelBank, type KernelTile } from './kernel-bank.js';
import { kernelFor } from './kernels.js';
import { packBank, type LinearBank } from './linear-bank.js';
import { splitByTile, type Problem, type Solution } from './problem.js';
import type { RoundedTile } from './rounded-tile.js';
import { solveKernel } from './solve-kernel.js';
import { solveLinear } from './solve-linear.js';

export type SolvedPart = RoundedTile | KernelTile;

/** With more classes than this, a tile of pairs uses so few of the rows that solving it on a copy of those is quicker. */
const MOST_CLASSES_TOGETHER = 40;

/** Whether SMO's cache holds the problem's whole kernel matrix, so that its machines together compute each value once. */
export function sharesKernel({ rows }: Problem, { solver, cacheMegabytes }: Settings): boolean {
  return solver === 'SMO' && rows.length * rows.byteLength <= cacheMegabytes * 2 ** 20;
}

export function solveProblem(
  matrix: FeatureMatrix,
  problem: Problem,
  settings: Settings,
): Solution<SolvedPart> {
  const kernel = settings.solver === 'SMO' ? kernelFor(settings, matrix.squaredNorms) : null;
  const solve = (part: Problem): Solution<SolvedPart> =>
    kernel ? solveKernel(matrix, part, kernel, settings) : solveLinear(matrix, part, settings);
  const isOfPairs = problem.tiles[0][0].negative !== undefined;
  const staysWhole = kernel ? sharesKernel(problem, settings) : problem.classCount <= MOST_CLASSES_TOGETHER;
  if (!isOfPairs || staysWhole) return solve(problem);
  const solutions = splitByTile(problem).map(solve);
  return {
    parts: solutions.flatMap(({ parts }) => parts),
    draftParts: solutions.flatMap(({ draftParts }) => draftParts),
    unconvergedCount: solutions.reduce((count, { unconvergedCount }) => count + unconvergedCount, 0),
    hardNegatives: new Map(),
  };
}

export function packParts(
  matrix: FeatureMatrix,
  parts: readonly SolvedPart[],
  settings: Settings,
): LinearBank | KernelBank {
  return settings.solver === 'SMO'
    ? packKernelBank(matrix, parts as KernelTile[], kernelFor(settings, matrix.squaredNorms))
    : packBank(parts as RoundedTile[], matrix.featureCount);
}
