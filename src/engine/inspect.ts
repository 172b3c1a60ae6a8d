// What a model makes of texts: its terms, their vectors, and how far new texts have drifted from its training.
export {
  expectedProfile,
  FEWEST_TEXTS,
  findDrift,
  type DriftSign,
  type TrafficProfile,
} from './analysis/drift.js';
export {
  statisticsWithin,
  TermBrowser,
  vocabularySize,
  type RankedTerm,
  type Term,
  type TermQuery,
} from './analysis/term-browser.js';
export { countWords, type WordCensus } from './analysis/unknown-words.js';
export { learnFeatureModel, vectorize } from './analysis/vectorize.js';
export { mergedSize } from './features/terms/merged-counts.js';
export type { TermStatistics } from './features/terms/term-scores.js';
export { spellTerms, type FeatureModel } from './features/vocabulary.js';
export { withoutMarkup } from './text/markup.js';
export { TERM_KINDS, type TermKind } from './text/terms.js';
export { parseVector } from './text/vector-text.js';
