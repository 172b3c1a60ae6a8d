import type { CategoryPath } from '../../../base/paths.js';
import type { RunTask } from '../../../base/threads.js';
import type { FeatureMatrix } from '../../../features/matrix/sparse.js';
import { NO_MACHINES } from '../../../learners/svm/linear-bank.js';
import type { ClassedRows, Problem, Solution } from '../../../learners/svm/problem.js';
import { packParts, sharesKernel, solveProblem, type SolvedPart } from '../../../learners/svm/solve.js';
import type { Settings } from '../../../settings/fields.js';
import { fitExpertBank, type Stages } from './expert-bank.js';
import type { Hierarchy } from './hierarchy.js';
import {
  categoryProblem,
  learnsFromOutsiders,
  leavesOutThinPairs,
  pairProblem,
  routerProblem,
} from './problems.js';

export interface HierarchyInput {
  readonly matrix: FeatureMatrix;
  /** The rows to learn from, each with its category. */
  readonly examples: ClassedRows;
  /** Marks rows of the matrix, to ask for a draft that has not learnt them. Only the linear solver makes drafts. */
  readonly heldOut?: Uint8Array;
  readonly paths: readonly CategoryPath[];
  readonly settings: Settings;
  readonly run: RunTask;
  /** Called with each further share of the work that is done. The shares add up to at most 1. */
  readonly advance: (share: number) => void;
}

export interface FittedBanks extends Stages<Pick<Hierarchy, 'router' | 'experts'>> {
  readonly unconvergedCount: number;
}

/** Rough shares of the time, for the progress report only. */
const WORK = { router: 0.3, pairs: 0.2, categories: 0.5 };
/** Tiles of a task share the copying of their rows; more than this would leave other threads idle. */
const PAIR_TILES_PER_TASK = 40;
const CATEGORY_TILES_PER_TASK = 2;

/** Trains the router and the experts. The pair SVMs do not wait for the router, so the threads always have work. */
export async function fitSvms(
  input: HierarchyInput,
  routed: ClassedRows | null,
  groups: number[][][],
): Promise<FittedBanks> {
  const { matrix, examples, heldOut, settings, run, advance } = input;
  let unconvergedCount = 0;

  async function solve(
    problem: Problem | null,
    tilesPerTask: number,
    share: number,
  ): Promise<Solution<SolvedPart>[]> {
    const tasks: Promise<Solution<SolvedPart>>[] = [];
    for (let first = 0; problem && first < problem.tiles.length; first += tilesPerTask) {
      const tiles = problem.tiles.slice(first, first + tilesPerTask);
      tasks.push(
        run(solveProblem, matrix, { ...problem, tiles, heldOut }, settings).then((solution) => {
          unconvergedCount += solution.unconvergedCount;
          advance((share * tiles.length) / problem.tiles.length);
          return solution;
        }),
      );
    }
    if (tasks.length === 0) advance(share);
    return Promise.all(tasks);
  }

  /** The task that packs the bank also solves its last tiles, which for most problems is all of them. */
  async function fitBank(problem: Problem, tilesPerTask: number, share: number, likelihoodCount = 0) {
    const { tiles } = problem;
    if (tiles.length === 0) return null;
    const lastCount = tiles.length > tilesPerTask && !sharesKernel(problem, settings) ? 1 : tiles.length;
    const lastShare = (share * lastCount) / tiles.length;
    const earlier = await solve(
      { ...problem, tiles: tiles.slice(0, -lastCount) },
      tilesPerTask,
      share - lastShare,
    );
    const last = { ...problem, tiles: tiles.slice(-lastCount), heldOut };
    const fitted = await run(fitExpertBank, matrix, last, earlier, likelihoodCount, settings);
    unconvergedCount += fitted.unconvergedCount;
    advance(lastShare);
    return fitted;
  }

  const routing = solve(routed && routerProblem(routed, settings), 1, WORK.router);

  async function packRouter(stage: 'parts' | 'draftParts') {
    const parts = (await routing).flatMap((solution) => solution[stage]);
    return parts.length > 0 ? run(packParts, matrix, parts, settings) : null;
  }

  async function fitCategories(rowsByMember: number[][], group: number, share: number) {
    const solutions = learnsFromOutsiders(settings) ? await routing : [];
    const outsiders =
      solutions.flatMap(({ hardNegatives }) => hardNegatives.get(group) ?? []).at(0) ?? new Int32Array(0);
    if (rowsByMember.length === 1 && !learnsFromOutsiders(settings)) return null;
    const problem = categoryProblem(rowsByMember, outsiders, settings);
    return fitBank(
      problem,
      CATEGORY_TILES_PER_TASK,
      share,
      settings.categoryLikelihoods ? rowsByMember.length : 0,
    );
  }

  async function fitExpert(rowsByMember: number[][], group: number) {
    const share = rowsByMember.reduce((count, rows) => count + rows.length, 0) / examples.rows.length;
    const hasPairs = settings.multiclass !== 'ONE_VS_ALL';
    const pairShare = hasPairs ? WORK.pairs + (settings.categoryMargins ? 0 : WORK.categories) : 0;
    const categoryShare = WORK.pairs + WORK.categories - pairShare;
    const [pairs, categories] = await Promise.all([
      hasPairs ? fitBank(pairProblem(rowsByMember, settings), PAIR_TILES_PER_TASK, pairShare * share) : null,
      settings.categoryMargins ? fitCategories(rowsByMember, group, categoryShare * share) : null,
    ]);
    return { pairs, categories };
  }

  const [router, draftRouter, experts] = await Promise.all([
    packRouter('parts'),
    packRouter('draftParts'),
    Promise.all(groups.map(fitExpert)),
  ]);
  const expertsAt = (stage: 'draft' | 'final') =>
    experts.map(({ pairs, categories }, group) => ({
      pairs:
        pairs?.[stage]?.bank ??
        (leavesOutThinPairs(settings) && groups[group].length > 1 ? NO_MACHINES : null),
      categories: categories?.[stage]?.bank ?? null,
      logTotals: categories?.[stage]?.logTotals ?? null,
    }));
  return {
    draft: heldOut ? { router: draftRouter, experts: expertsAt('draft') } : null,
    final: { router, experts: expertsAt('final') },
    unconvergedCount,
  };
}
