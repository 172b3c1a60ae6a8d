// Documents, category paths, errors, lists and the studies' names. It loads no package, so the command line starts fast.
export {
  inputLength,
  isTextInput,
  PICK_METHODS,
  TEXT_PARTS_RULE,
  wholeText,
  type Attributes,
  type Documents,
  type LabelChoice,
  type LabelledDocument,
  type PickMethod,
  type TextInput,
  type TextParts,
} from './base/document.js';
export type {
  EncodeOptions,
  Encoder,
  EncoderIdentity,
  EncoderOptions,
  EncodingMethod,
  OpenEncoder,
  WantedEncoder,
  WithEncoders,
} from './base/encoder.js';
export { EngineError } from './base/errors.js';
export { collect, inBatches, startsWith } from './base/lists.js';
export { packageFile } from './base/package-file.js';
export { nameKey, pathKey, PathNumbering, showPath, tidyName, type CategoryPath } from './base/paths.js';
export { normalize, quantizeRows } from './base/dense-vectors.js';
export type { CategoryWording, TaxonomyCategory } from './base/taxonomy.js';
export { resolveThreads } from './base/threads.js';
export { inTurkishLowerCase, normalized, withoutVowelMarks, withPlainDots } from './base/unicode.js';
export { readPrice } from './text/prices.js';
export { STUDIES, type StudyName } from './tuning/studies.js';
export { isUnspaced } from './text/tokenizer.js';
