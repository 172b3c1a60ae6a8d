export {
  classify,
  type Abstention,
  type Classification,
  type ClassifyOptions,
  type Suggestion,
} from './engine/classify.js';
export type { CategoryPath, Documents, LabelledDocument, TextInput, TextParts } from './engine/document.js';
export { evaluate } from './engine/evaluate.js';
export type { CategoryMetrics, Evaluation } from './engine/evaluation/metrics.js';
export type { Confusion, GroupErrors } from './engine/evaluation/mistakes.js';
export type { CoveragePoint, ReliabilityBin } from './engine/evaluation/reliability.js';
export type { Interval } from './engine/evaluation/shares.js';
export { load, save } from './engine/model-file.js';
export type { Model, ModelCategory, Topic } from './engine/model.js';
export type { Settings, TrainingSettings } from './engine/settings.js';
export type { CurvePoint } from './engine/topics/choice.js';
export { train, type TrainingProgress, type TrainOptions } from './engine/train.js';
