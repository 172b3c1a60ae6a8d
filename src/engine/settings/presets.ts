import { z } from 'zod';
import type { Settings } from '../settings.js';

export const DEFAULT_SETTINGS: Settings = {
  input: 'TEXT',
  language: 'en',
  removeStopWords: false,
  stopWords: [],
  stemming: false,
  stemDictionary: [],
  wordNgrams: { min: 1, max: 2 },
  letterNgrams: { min: 4, max: 4, edgeSpread: 1 },
  firstWord: true,
  titleWeight: 2,
  blockWeights: { words: 0.7, phrases: 0.5, letters: 1 },
  categoryNames: true,
  weighting: 'SMOOTHED_LTC',
  selection: 'DOCUMENT_FREQUENCY',
  selectionCombination: 'MAXIMUM',
  relevancyDamping: 0.1,
  aggressivity: 0,
  maxTerms: null,
  minDocumentFrequency: 1,
  minPhraseFrequency: 2,
  extraction: 'NONE',
  dimensions: 300,
  imbalance: 'NONE',
  sampling: 'RANDOM',
  sampleSize: null,
  method: 'SVM',
  structure: 'TWO_STAGE',
  multiclass: 'ONE_VS_ONE',
  probabilities: true,
  grouping: 'TAXONOMY',
  groups: [],
  maxGroupSize: 32,
  routingMargin: 0.7,
  categoryMargins: true,
  categoryLikelihoods: true,
  kernel: 'LINEAR',
  gamma: null,
  degree: 3,
  kernelOffset: 0,
  solver: 'COORDINATE_DESCENT',
  cost: 1,
  costSearch: false,
  adaptiveCosts: true,
  loss: 'SQUARED_HINGE',
  tolerance: 0.05,
  smoTolerance: 0.001,
  cacheMegabytes: 256,
  maxIterations: 1000,
  pruning: 0.02,
  neighbours: 10,
  hiddenUnits: 100,
  epochs: 15,
  seed: 1,
};

export const presetSchema = z
  .enum(['FAST', 'CLASSIC'])
  .meta({ id: 'Preset' })
  .describe(
    'A named set of settings. Those given beside it override it. FAST uses words only. CLASSIC is the textbook pipeline: no stop words, ltc, and flat one-vs-one decided by votes.',
  );
export type Preset = z.infer<typeof presetSchema>;

export const WORDS_ONLY: Partial<Settings> = {
  wordNgrams: { min: 1, max: 1 },
  letterNgrams: { min: 0, max: 0 },
  firstWord: false,
};

export const PRESETS: Record<Preset, Partial<Settings>> = {
  FAST: WORDS_ONLY,
  CLASSIC: {
    ...WORDS_ONLY,
    removeStopWords: true,
    titleWeight: 1,
    categoryNames: false,
    weighting: 'LTC',
    minPhraseFrequency: 1,
    imbalance: 'ERROR_WEIGHTS',
    structure: 'FLAT',
    probabilities: false,
    routingMargin: 0,
    categoryMargins: false,
    cost: 2 ** -3,
    costSearch: true,
    adaptiveCosts: false,
    loss: 'HINGE',
    tolerance: 0.01,
    pruning: 0,
  },
};
