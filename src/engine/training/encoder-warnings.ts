// Says what an encoder would probably add to a model, or that it added nothing.
import type { Evaluation } from '../evaluation/metrics.js';
import type { ModelEncoder } from '../model/model.js';
import type { Settings } from '../settings/fields.js';

/** The shares of the mistakes that an encoder usually mends in a small corpus; docs/performance.md has the measurements. */
const MENDED_IN_TITLES = 0.05;
const MENDED_IN_FREE_TEXT = 0.4;
const MOST_DOCUMENTS = 3000;
const HIGHEST_ACCURACY = 0.9;

export function encoderWarnings(
  facts: { learntCount: number; evaluation: Evaluation | null; encoder: ModelEncoder | null },
  { input, multiLabel }: Settings,
): string[] {
  const { learntCount, evaluation, encoder } = facts;
  if (encoder?.isUsed === false)
    return [
      `The encoder ${encoder.name} added nothing on the held-out documents, so the model does without it for the categories that have documents.`,
    ];
  if (encoder || input === 'VECTORS' || multiLabel || learntCount > MOST_DOCUMENTS) return [];
  if (!evaluation || evaluation.accuracy > HIGHEST_ACCURACY) return [];
  const mistakes = 100 * (1 - evaluation.accuracy);
  return [
    `An encoder would probably add ${Math.floor(mistakes * MENDED_IN_TITLES)} to ${Math.round(mistakes * MENDED_IN_FREE_TEXT)} points of accuracy: least with product titles, and most with free wording. Set encoder to ENGLISH or, for other languages, to MULTILINGUAL.`,
  ];
}
