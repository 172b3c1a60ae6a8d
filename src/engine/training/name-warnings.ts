import type { ModelEncoder } from '../model/model.js';
import { FEWEST_TO_MEASURE } from './few-label-outcomes.js';

/** Under this trust, the letters count for more than the encoder. */
const LOW_TRUST = { ofEnglish: 0.5, ofOthers: 0.25 };

export const UNMEASURED_WARNING =
  'No document has a label, so nothing has been measured: the model has no accuracy, and its probabilities only rank its answers. Pick some documents and label them.';

export const TOO_FEW_WARNING = `The labels are too few to measure the model, so it has no accuracy, and its probabilities only rank its answers. Label at least ${FEWEST_TO_MEASURE} documents that are picked at random.`;

export function trustWarnings(trust: number | null, encoder: Pick<ModelEncoder, 'name'> | null): string[] {
  if (trust === null || !encoder) return [];
  const isEnglish = encoder.name.toUpperCase() === 'ENGLISH';
  if (trust >= (isEnglish ? LOW_TRUST.ofEnglish : LOW_TRUST.ofOthers)) return [];
  const advice = isEnglish
    ? 'If they are not English, set encoder to MULTILINGUAL.'
    : 'Synonyms and labels help most.';
  return [
    `The encoder ${encoder.name} makes little of these texts, so the model goes more by the letters that they share with a name. ${advice}`,
  ];
}
