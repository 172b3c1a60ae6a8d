import type { CategoryPath } from '../document.js';
import type { FeatureMatrix } from '../features/sparse.js';
import { seededRandom } from '../random.js';
import type { Settings } from '../settings.js';
import type { Problem } from '../svm/problem.js';
import type { Solution } from '../svm/solve.js';
import type { RunTask } from '../threads/tasks.js';
import { clusterCategories } from './clustering.js';
import { groupByTree } from './grouping.js';
import type { Hierarchy, Layout } from './hierarchy.js';
import { categoryProblem, pairProblem, routerProblem } from './problems.js';

export interface FitInput {
  readonly matrix: FeatureMatrix;
  /** Each row's category. */
  readonly labels: Int32Array;
  readonly paths: readonly CategoryPath[];
  readonly settings: Settings;
  readonly run: RunTask;
  /** Called with each further share of the work that is done. The shares add up to 1. */
  readonly advance: (share: number) => void;
}

/** Rough shares of the time, for the progress report only. */
const WORK = { router: 0.3, pairs: 0.2, categories: 0.5 };
/** Tiles of a task share the copying of their rows; more than this would leave other threads idle. */
const PAIR_TILES_PER_TASK = 40;

/** Trains the router and every expert. Pairs do not wait for the router, so threads always have work. */
export async function fitHierarchy(
  input: FitInput,
): Promise<{ hierarchy: Hierarchy; unconvergedCount: number }> {
  const { matrix, labels, paths, settings, run, advance } = input;
  const rowsByCategory = paths.map((): number[] => []);
  labels.forEach((category, row) => rowsByCategory[category].push(row));
  const random = seededRandom(settings.seed);
  const layout: Layout = {
    groups: groupByTree(paths, settings.maxGroupSize, (categories) =>
      clusterCategories(matrix, rowsByCategory, categories, settings.maxGroupSize, random),
    ),
    categorySizes: rowsByCategory.map((rows) => rows.length),
  };
  let unconvergedCount = 0;

  async function solve(problem: Problem | null, tilesPerTask: number, share: number): Promise<Solution[]> {
    const tasks: Promise<Solution>[] = [];
    for (let first = 0; problem && first < problem.tiles.length; first += tilesPerTask) {
      const tiles = problem.tiles.slice(first, first + tilesPerTask);
      tasks.push(
        run('solveProblem', matrix, { ...problem, tiles }, settings).then((solution) => {
          unconvergedCount += solution.unconvergedCount;
          advance((share * tiles.length) / problem.tiles.length);
          return solution;
        }),
      );
    }
    if (tasks.length === 0) advance(share);
    return Promise.all(tasks);
  }

  const pack = async (solving: Promise<readonly (Pick<Solution, 'tiles'> | null)[]>) => {
    const tiles = (await solving).flatMap((solution) => solution?.tiles ?? []);
    return tiles.length > 0 ? run('packBank', tiles, matrix.featureCount) : null;
  };
  const routing = solve(
    layout.groups.length > 1 ? routerProblem(layout, labels, settings) : null,
    1,
    WORK.router,
  );

  async function fitExpert(members: readonly number[], group: number) {
    const rowsByMember = members.map((category) => rowsByCategory[category]);
    const share = rowsByMember.reduce((count, rows) => count + rows.length, 0) / labels.length;
    let logTotals: Float32Array | null = null;
    const categories = routing.then(async (solutions) => {
      if (!settings.categoryMargins) return solve(null, 0, WORK.categories * share);
      const outsiders =
        solutions.flatMap(({ hardNegatives }) => hardNegatives.get(group) ?? []).at(0) ?? new Int32Array(0);
      const [svms, likelihoods] = await Promise.all([
        solve(categoryProblem(rowsByMember, outsiders, settings), 2, WORK.categories * share),
        settings.categoryLikelihoods ? run('fitLikelihoods', matrix, rowsByMember) : null,
      ]);
      logTotals = likelihoods?.logTotals ?? null;
      return [...svms, likelihoods];
    });
    const pairs = solve(pairProblem(rowsByMember, settings), PAIR_TILES_PER_TASK, WORK.pairs * share);
    const banks = await Promise.all([pack(pairs), pack(categories)]);
    return { pairs: banks[0], categories: banks[1], logTotals };
  }

  const [router, experts] = await Promise.all([pack(routing), Promise.all(layout.groups.map(fitExpert))]);
  return { hierarchy: { ...layout, router, experts }, unconvergedCount };
}
