// Settings as model files and databases hold them. Unlike the settings that users give, these have no limits or rules,
// which a later release may tighten. A new setting is added here with `.default(…)`: the value that gives the behaviour
// of the models stored before it.
import { z } from 'zod';
import type { Settings } from '../../settings/fields.js';

const number = z.number();
const flag = z.boolean();

export const storedSettings = z.strictObject({
  input: z.enum(['TEXT', 'VECTORS']),
  encoder: z.string().nullable().default(null),
  // An older model has no names, whatever this says. This value lets its successors have them.
  answerByName: z.boolean().default(true),
  language: z.string(),
  removeStopWords: flag,
  stopWords: z.array(z.string()),
  stemming: flag,
  stemDictionary: z.array(z.strictObject({ word: z.string(), stem: z.string() })),
  wordNgrams: z.strictObject({ min: number, max: number }),
  letterNgrams: z.strictObject({ min: number, max: number, edgeSpread: number.optional() }),
  firstWord: flag,
  titleWeight: number,
  blockWeights: z.strictObject({ words: number, phrases: number, letters: number }),
  // An older model has no terms of attributes, so any weight gives its answers. This one lets its successors learn them.
  attributeWeight: number.default(0.7),
  categoryNames: flag,
  weighting: z.enum(['SMOOTHED_LTC', 'BOOLEAN', 'FREQUENCY', 'TF_IDF', 'TFC', 'LTC', 'ENTROPY']),
  selection: z.enum([
    'DOCUMENT_FREQUENCY',
    'MUTUAL_INFORMATION',
    'INFORMATION_GAIN',
    'CORRELATION_COEFFICIENT',
    'CHI_SQUARE',
    'RELEVANCY_SCORE',
    'ODDS_RATIO',
  ]),
  selectionCombination: z.enum(['MAXIMUM', 'WEIGHTED_MEAN']),
  relevancyDamping: number,
  aggressivity: number,
  maxTerms: number.nullable(),
  minDocumentFrequency: number,
  minPhraseFrequency: number,
  extraction: z.enum(['NONE', 'LSI', 'CLUSTERS_BY_CATEGORY', 'CLUSTERS_BY_COOCCURRENCE']),
  dimensions: number,
  imbalance: z.enum(['NONE', 'ERROR_WEIGHTS', 'OVER_SAMPLE', 'DOWN_SIZE', 'EVEN_SAMPLE']),
  sampling: z.enum(['RANDOM', 'NEAR_BOUNDARY']),
  sampleSize: number.nullable(),
  method: z.enum(['SVM', 'ROCCHIO', 'NAIVE_BAYES', 'NEAREST_NEIGHBOURS', 'LEAST_SQUARES', 'NEURAL_NETWORK']),
  structure: z.enum(['TWO_STAGE', 'FLAT']),
  multiclass: z.enum(['ONE_VS_ONE', 'DAG', 'ONE_VS_ALL']),
  probabilities: flag,
  grouping: z.enum(['TAXONOMY', 'CLUSTERING']),
  groups: z.array(z.strictObject({ categories: z.array(z.array(z.string())) })),
  maxGroupSize: number,
  routingMargin: number,
  categoryMargins: flag,
  categoryLikelihoods: flag,
  multiLabel: flag,
  costRatioSearch: z.enum(['RANGE', 'FIXED', 'NONE']),
  costRatios: z.array(number),
  thresholdSearch: flag,
  beta: number,
  kernel: z.enum(['LINEAR', 'POLYNOMIAL', 'RADIAL', 'SIGMOID']),
  gamma: number.nullable(),
  degree: number,
  kernelOffset: number,
  solver: z.enum(['COORDINATE_DESCENT', 'SMO']),
  cost: number,
  costSearch: flag,
  adaptiveCosts: flag,
  loss: z.enum(['SQUARED_HINGE', 'HINGE']),
  tolerance: number,
  smoTolerance: number,
  cacheMegabytes: number,
  maxIterations: number,
  pruning: number,
  neighbours: number,
  hiddenUnits: number,
  epochs: number,
  seed: number,
  tune: flag,
  tuneSeconds: number,
});

export const settingsFromStored = (stored: unknown): Settings => storedSettings.parse(stored);

export const settingsToStored = (settings: Settings): z.infer<typeof storedSettings> => settings;
