// How good a model is on labelled documents, and how it compares with another.
export { measureAutomation, type Automation } from './analysis/automation.js';
export { compare, isWorse, type Comparison, type DocumentChange } from './evaluation/comparison.js';
export { measure, METRIC_NAMES, type Metrics } from './evaluation/metrics.js';
export { confusionMatrix, placesInMatrix, type MatrixPlace } from './evaluation/mistakes.js';
export { isRight, JUDGED_RANKS, type Judgement, type Outcome } from './evaluation/outcome.js';
export { placeJudgement } from './evaluation/placement.js';
export { doubtfulPickWarning, evaluationWarnings } from './evaluation/warnings.js';
export { judge } from './serving/evaluate.js';
export { freshSample } from './analysis/fresh-sample.js';
export { trainedOnTest } from './serving/trained-on.js';
