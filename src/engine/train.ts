// Everything that trains: one model with its details, the trials of an experiment, and the check of a corpus's labels.
export { checkLabels, type LabelCheck } from './analysis/check-labels.js';
export { stabilityOf } from './kinds/multi-label/stability.js';
export { checkCorpusSize, dependsOnCorpusSize } from './learners/size-checks.js';
export {
  checkValidation,
  MAX_TRIALS,
  planTrials,
  planTrialsOn,
  runTrial,
  type ExperimentDesign,
  type GridAxis,
  type TrialResult,
} from './tuning/experiment.js';
export type { TrialPlan } from './tuning/grid.js';
export { LabellingSession } from './analysis/labelling-session.js';
export { DEFAULT_ENCODER } from './training/plan.js';
export { checkPickCount, pickDocuments } from './analysis/pick.js';
export { trainWithDetails } from './tuning/train.js';
export { TrialRunner } from './tuning/trials.js';
export { validationSchema, type Validation } from './tuning/validation.js';
