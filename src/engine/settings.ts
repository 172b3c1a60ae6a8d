// The training settings: their one definition, and how the ones that a user gives are checked and completed.
export { scoreCombination, selectionScore } from './settings/feature-fields.js';
export { encoderNameIn, type Settings } from './settings/fields.js';
export { resolveSettings, trainingSettingsSchema, type TrainingSettings } from './settings/resolve.js';
