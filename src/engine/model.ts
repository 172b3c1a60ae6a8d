// A trained model, its kind, and the stored forms of the model and of its parts.
export { checkComparable, kindOf } from './kinds/choose-kind.js';
export { modelFromBytes, modelFromBytesInSteps, modelToBytes } from './model/model-file.js';
export { machineCategoryCount, nameGroupOf, withExternalIds, type Model, type Topic } from './model/model.js';
export { statisticsFromBytes, statisticsToBytes } from './model/statistics-file.js';
export { settingsFromStored, settingsToStored } from './model/stored/settings.js';
