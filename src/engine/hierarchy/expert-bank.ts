import type { FeatureMatrix } from '../features/sparse.js';
import type { Settings } from '../settings.js';
import { packBank, type LinearBank } from '../svm/linear-bank.js';
import type { Problem } from '../svm/problem.js';
import type { RoundedTile } from '../svm/rounded-tile.js';
import { solveProblem } from '../svm/solve.js';
import { fitLikelihoods } from './likelihoods.js';

export interface ExpertBank {
  readonly bank: LinearBank;
  readonly logTotals: Float32Array | null;
  readonly unconvergedCount: number;
}

/**
 * Solves a problem and packs it with the tiles `solved` elsewhere, and with likelihoods for the given rows. It is one
 * task because unpacked weights are several times the size of a bank, and would pile up between two.
 */
export function fitExpertBank(
  matrix: FeatureMatrix,
  problem: Problem,
  solved: readonly RoundedTile[],
  likelihoodRows: readonly (readonly number[])[] | null,
  settings: Settings,
): ExpertBank {
  const { tiles, unconvergedCount } = solveProblem(matrix, problem, settings);
  const likelihoods = likelihoodRows && fitLikelihoods(matrix, likelihoodRows);
  return {
    bank: packBank([...solved, ...tiles, ...(likelihoods?.tiles ?? [])], matrix.featureCount),
    logTotals: likelihoods?.logTotals ?? null,
    unconvergedCount,
  };
}
