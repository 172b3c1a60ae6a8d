// Answers from a model that is in service, where its tree and its thresholds may have changed since training.
export { gatherEvidence, withEvidence } from './analysis/fit-evidence.js';
export type { Evidence } from './evaluation/evidence.js';
export { ownPlacement, placementOf, type Placement } from './evaluation/placement.js';
export { thresholdsFor } from './evaluation/thresholds.js';
export { checkAnswerOptions, DEFAULT_TOP, requireProbabilities } from './serving/answer-options.js';
export type { AnswerOptions } from './serving/classification.js';
export { classifyIn } from './serving/classify.js';
export { encoderOf } from './serving/encode-texts.js';
export { explain } from './serving/explain.js';
export { isMeasured } from './serving/answer-basis.js';
export { ModelThread } from './serving/model-thread.js';
export { placeInTaxonomy, withNamedCategories } from './serving/named-placement.js';
export { ownContext } from './serving/serving-context.js';
