import type { CategoryPath } from '../document.js';
import type { FeatureMatrix } from '../features/sparse.js';
import { seededRandom } from '../random.js';
import type { Settings } from '../settings.js';
import type { Problem } from '../svm/problem.js';
import type { Solution } from '../svm/solve.js';
import type { RunTask } from '../threads/tasks.js';
import { clusterCategories } from './clustering.js';
import { groupByTree } from './grouping.js';
import type { Expert, Hierarchy, Layout } from './hierarchy.js';
import { categoryProblem, pairProblem, routerProblem } from './problems.js';

export interface FitInput {
  readonly matrix: FeatureMatrix;
  /** Each row's category. */
  readonly labels: Int32Array;
  readonly paths: readonly CategoryPath[];
  readonly settings: Settings;
  readonly run: RunTask;
  /** Called with each further share of the work that is done. The shares add up to at most 1. */
  readonly advance: (share: number) => void;
}

/** Rough shares of the time, for the progress report only. */
const WORK = { router: 0.3, pairs: 0.2, categories: 0.5 };
/** Tiles of a task share the copying of their rows; more than this would leave other threads idle. */
const PAIR_TILES_PER_TASK = 40;
const CATEGORY_TILES_PER_TASK = 2;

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

  /** The last tiles are solved by the task that packs them. Usually they are all there are. */
  async function fitBank(
    problem: Problem,
    tilesPerTask: number,
    share: number,
    likelihoodRows: number[][] | null = null,
  ) {
    const { tiles } = problem;
    if (tiles.length === 0) return null;
    const lastCount = tiles.length > tilesPerTask ? 1 : tiles.length;
    const lastShare = (share * lastCount) / tiles.length;
    const earlier = await solve(
      { ...problem, tiles: tiles.slice(0, -lastCount) },
      tilesPerTask,
      share - lastShare,
    );
    const last = { ...problem, tiles: tiles.slice(-lastCount) };
    const solved = earlier.flatMap((solution) => solution.tiles);
    const fitted = await run('fitExpertBank', matrix, last, solved, likelihoodRows, settings);
    unconvergedCount += fitted.unconvergedCount;
    advance(lastShare);
    return fitted;
  }

  const routing = solve(
    layout.groups.length > 1 ? routerProblem(layout, labels, settings) : null,
    1,
    WORK.router,
  );

  async function packRouter() {
    const tiles = (await routing).flatMap((solution) => solution.tiles);
    return tiles.length > 0 ? run('packBank', tiles, matrix.featureCount) : null;
  }

  async function fitCategories(rowsByMember: number[][], group: number, share: number) {
    const outsiders =
      (await routing).flatMap(({ hardNegatives }) => hardNegatives.get(group) ?? []).at(0) ??
      new Int32Array(0);
    const problem = categoryProblem(rowsByMember, outsiders, settings);
    return fitBank(
      problem,
      CATEGORY_TILES_PER_TASK,
      share,
      settings.categoryLikelihoods ? rowsByMember : null,
    );
  }

  async function fitExpert(members: readonly number[], group: number): Promise<Expert> {
    const rowsByMember = members.map((category) => rowsByCategory[category]);
    const share = rowsByMember.reduce((count, rows) => count + rows.length, 0) / labels.length;
    const [pairs, categories] = await Promise.all([
      fitBank(pairProblem(rowsByMember, settings), PAIR_TILES_PER_TASK, WORK.pairs * share),
      settings.categoryMargins ? fitCategories(rowsByMember, group, WORK.categories * share) : null,
    ]);
    return {
      pairs: pairs?.bank ?? null,
      categories: categories?.bank ?? null,
      logTotals: categories?.logTotals ?? null,
    };
  }

  const [router, experts] = await Promise.all([packRouter(), Promise.all(layout.groups.map(fitExpert))]);
  return { hierarchy: { ...layout, router, experts }, unconvergedCount };
}
