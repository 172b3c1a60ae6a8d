import type { Documents } from '../base/document.js';
import type { WithEncoders } from '../base/encoder.js';
import { EngineError } from '../base/errors.js';
import { packEvidence, type Evidence } from '../evaluation/evidence.js';
import type { Placement } from '../evaluation/placement.js';
import type { Model } from '../model/model.js';
import { requireProbabilities } from '../serving/answer-options.js';
import { judgeAsLearnt } from '../serving/evaluate.js';

/** More documents would slow every new target precision, without moving its threshold. */
const MOST_DOCUMENTS = 50_000;

export const withEvidence = (model: Model, evidence: Evidence): Model => ({ ...model, evidence });

/** Evidence from a sample of real traffic. A document with no label is out of scope, so any answer to it is wrong. */
export async function gatherEvidence(
  model: Model,
  documents: Documents,
  options: WithEncoders & { readonly placement?: Placement },
): Promise<{ evidence: Evidence; documentCount: number; warnings: string[] }> {
  requireProbabilities(model, 'targetPrecision');
  const { outcomes } = await judgeAsLearnt(model, documents, { ...options, keepsUnlabelled: true });
  if (!model.topics && outcomes.every(({ actual }) => actual.length === 0))
    throw new EngineError('INVALID_INPUT', 'There are no labelled documents to fit thresholds on.');
  const unseen = outcomes.filter(({ wasTrainedOn }) => !wasTrainedOn);
  if (unseen.length === 0)
    throw new EngineError('INVALID_INPUT', 'The model was trained on all these documents. Use others.');
  const step = Math.ceil(unseen.length / MOST_DOCUMENTS);
  const kept = unseen.filter((_, at) => at % step === 0);
  const seenCount = outcomes.length - unseen.length;
  return {
    evidence: packEvidence(kept, model.categories.length),
    documentCount: kept.length,
    warnings:
      seenCount > 0 ? [`Documents that the model was trained on, which were left out: ${seenCount}.`] : [],
  };
}
