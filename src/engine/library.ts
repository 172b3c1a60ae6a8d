// The types that the package exports. They name few others, so a caller's compiler reads few of the engine's declarations.
export type { PickedDocument, PickOptions } from './analysis/pick-types.js';
export type {
  Attributes,
  Documents,
  LabelledDocument,
  PickMethod,
  TextInput,
  TextParts,
  TrainingDocuments,
} from './base/document.js';
export { EngineError, type EngineErrorCode } from './base/errors.js';
export type { CategoryPath } from './base/paths.js';
export type { TrainingProgress, TrainOptions } from './base/progress.js';
export type { CategoryWording, Taxonomy, TaxonomyCategory } from './base/taxonomy.js';
export type { Interval } from './base/statistics.js';
export type { CategoryMetrics, Evaluation } from './evaluation/metrics.js';
export type { Confusion, ConfusionCell, GroupErrors } from './evaluation/mistakes.js';
export type { CoveragePoint, ReliabilityBin } from './evaluation/reliability.js';
export type { CurvePoint } from './evaluation/topic-report.js';
export type { Model, ModelCategory, ModelEncoder, Topic } from './model/model.js';
export type {
  Abstention,
  AnswerBasis,
  AnswerOptions,
  Classification,
  ExplainedGroup,
  Explanation,
  MeaningWeight,
  Suggestion,
  WordWeight,
} from './serving/classification.js';
export type { Settings } from './settings/fields.js';
export type { TrainingSettings } from './settings/resolve.js';
