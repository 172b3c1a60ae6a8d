import { EngineError } from '../base/errors.js';
import { thresholdsFor } from '../evaluation/thresholds.js';
import { kindOf } from '../kinds/choose-kind.js';
import type { Model } from '../model/model.js';
import type { AnswerOptions } from './classification.js';
import type { ServingContext } from './serving-context.js';

export const DEFAULT_TOP = 3;

/** The probabilities from which a model answers, worked out from the caller's options. */
export interface Cutoffs {
  readonly minProbability: number;
  /** What the target precision needs. Infinite where no probability supports the target. */
  readonly minForTarget: number;
  readonly minFallbackProbability: number;
}

export function requireProbabilities(model: Pick<Model, 'supportsProbabilities'>, option: string): void {
  if (model.supportsProbabilities) return;
  throw new EngineError(
    'INVALID_INPUT',
    `${option} needs probabilities, and this model gives only a winner. Train with probabilities on, and not as a DAG, to use it.`,
    option,
  );
}

export function checkAnswerOptions(
  model: Pick<Model, 'supportsProbabilities'>,
  options: AnswerOptions<unknown>,
): void {
  const { top = DEFAULT_TOP, within } = options;
  if (!Number.isInteger(top) || top < 1)
    throw new EngineError('INVALID_INPUT', `top must be a whole number from 1, but is ${top}.`, 'top');
  if (within?.length === 0)
    throw new EngineError('INVALID_INPUT', 'within needs at least one branch.', 'within');
  for (const option of ['minProbability', 'targetPrecision'] as const) {
    const share = options[option];
    if (share === undefined) continue;
    if (!(share >= 0 && share <= 1))
      throw new EngineError('INVALID_INPUT', `${option} must be from 0 to 1, but is ${share}.`, option);
    requireProbabilities(model, option);
  }
}

export function cutoffsOf(
  { placement, evidence }: ServingContext,
  model: Model,
  options: AnswerOptions,
): Cutoffs {
  const { minProbability = 0, targetPrecision } = options;
  if (targetPrecision === undefined)
    return { minProbability, minForTarget: 0, minFallbackProbability: minProbability };
  const thresholds = thresholdsFor(evidence, placement, kindOf(model.settings), targetPrecision);
  if (!model.parameters && thresholds.documentCount === 0)
    throw new EngineError(
      'INVALID_INPUT',
      'A target precision needs evidence, and no labelled documents have tested this model. Label a random sample and train again, or fit the thresholds on one. Until then, a minimum probability keeps the surer answers.',
      'targetPrecision',
    );
  const forFallback = thresholds.minFallbackProbability ?? Infinity;
  return {
    minProbability,
    minForTarget: thresholds.minProbability ?? Infinity,
    minFallbackProbability: Math.max(forFallback, minProbability),
  };
}
