import type { FeatureMatrix } from '../../../features/matrix/sparse.js';
import type { Bank } from '../../../learners/banks.js';
import { LocalMatrix } from '../../../learners/svm/local-matrix.js';
import type { Problem, Solution } from '../../../learners/svm/problem.js';
import { solveTiles } from '../../../learners/svm/solve-linear.js';
import { packParts, solveProblem, type SolvedPart } from '../../../learners/svm/solve.js';
import { withWasm } from '../../../wasm/wasm.js';
import type { Settings } from '../../../settings/fields.js';
import { fitLikelihoods, type Likelihoods } from './likelihoods.js';

/** The stages of a fit. The draft has not learnt the held-out rows, and is null where there are none. */
export interface Stages<Fitted> {
  readonly draft: Fitted | null;
  readonly final: Fitted;
}

export interface ExpertBank {
  readonly bank: Bank;
  readonly logTotals: Float32Array | null;
}

function solveWithLikelihoods(
  matrix: FeatureMatrix,
  problem: Problem,
  memberCount: number,
  settings: Settings,
) {
  return withWasm((wasm) => {
    const local = new LocalMatrix(wasm, matrix, problem);
    return {
      ...solveTiles(local, problem, settings),
      likelihoods: fitLikelihoods(local, problem, memberCount, matrix.featureCount),
    };
  });
}

/**
 * Solves a problem and packs it with the parts `solved` elsewhere, and with likelihoods for its first `likelihoodCount`
 * classes. It is one task because unpacked weights are several times the size of a bank, and would pile up between two.
 */
export function fitExpertBank(
  matrix: FeatureMatrix,
  problem: Problem,
  solved: readonly Solution<SolvedPart>[],
  likelihoodCount: number,
  settings: Settings,
): Stages<ExpertBank> & { readonly unconvergedCount: number } {
  const { likelihoods, ...own } =
    likelihoodCount > 0
      ? solveWithLikelihoods(matrix, problem, likelihoodCount, settings)
      : { ...solveProblem(matrix, problem, settings), likelihoods: null };
  const pack = (stage: 'parts' | 'draftParts', added?: Likelihoods): ExpertBank => ({
    bank: packParts(
      matrix,
      [...[...solved, own].flatMap((each) => each[stage]), ...(added?.tiles ?? [])],
      settings,
    ),
    logTotals: added?.logTotals ?? null,
  });
  return {
    draft: problem.heldOut ? pack('draftParts', likelihoods?.draft) : null,
    final: pack('parts', likelihoods?.final),
    unconvergedCount: own.unconvergedCount,
  };
}
