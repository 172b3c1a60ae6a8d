import { isWorse, type Comparison } from '../../../engine/evaluate.js';
import type { Model } from '../../database/generated/client.js';
import { referenceOf } from '../models/references.js';
import type { RetrainingReport } from './stored-json.js';

/** Fewer documents would let a ruined model through by chance. */
export const FEWEST_COMPARED = 10;

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export function tooFewReport(baseline: Model, candidate: Model | null): RetrainingReport {
  const result = candidate ? `${referenceOf(candidate)} was stored, but not promoted` : 'Nothing was trained';
  return {
    outcome: 'TOO_FEW_DOCUMENTS',
    message: `${result}: a comparison needs ${2 * FEWEST_COMPARED} labelled products that ${referenceOf(baseline)} has not learnt, or ${FEWEST_COMPARED} in a test corpus with categories of its taxonomy.`,
    baselineVersion: baseline.version,
    candidateVersion: candidate?.version ?? null,
    comparison: null,
  };
}

export const unchangedReport = (baseline: Model): RetrainingReport => ({
  ...tooFewReport(baseline, null),
  message: 'Nothing was trained: the data has not changed since the last retraining.',
});

export function reportOn(
  baseline: Model,
  candidate: Model,
  comparison: Comparison,
  isStillProduction: boolean,
): RetrainingReport {
  const { documentCount, baselineAccuracy, candidateAccuracy, fixedCount, brokenCount, pValue } = comparison;
  const outcome = isWorse(comparison) ? 'WORSE' : isStillProduction ? 'PROMOTED' : 'ALIAS_MOVED';
  const result = {
    PROMOTED: 'It is now production.',
    WORSE: 'It was not promoted.',
    ALIAS_MOVED: 'It was not promoted, since production has been moved meanwhile.',
  }[outcome];
  return {
    outcome,
    message: `On ${documentCount.toLocaleString('en')} documents that neither has learnt, ${referenceOf(candidate)} is right for ${percent(candidateAccuracy)}, and ${referenceOf(baseline)} for ${percent(baselineAccuracy)}. ${result}`,
    baselineVersion: baseline.version,
    candidateVersion: candidate.version,
    comparison: { documentCount, baselineAccuracy, candidateAccuracy, fixedCount, brokenCount, pValue },
  };
}
