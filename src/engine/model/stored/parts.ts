// The stored form of the parts that all versions of the model file share. Released files must keep parsing, so a field
// is only ever added here, with a default. Any other change needs a new version of the file.
import { z } from 'zod';
import { storedSettings } from './settings.js';

export const number = z.number();
export const count = z.int().min(0);
export const listOf = <Item extends z.ZodType>(item: Item) => z.array(item).readonly();
export const path = listOf(z.string());

const typedArray = <Items>(type: new () => Items) =>
  z.custom<Items>((value) => value instanceof type, `Expected ${type.name}`);
export const bytes = typedArray<Uint8Array>(Uint8Array);
export const signedBytes = typedArray<Int8Array>(Int8Array);
export const ints = typedArray<Int32Array>(Int32Array);
export const floats = typedArray<Float32Array>(Float32Array);

export const sparseRows = z.strictObject({ start: ints, index: ints, value: floats });

export const storedVocabulary = z.strictObject({
  slots: ints,
  spellings: bytes,
  weights: floats,
  projection: z
    .union([
      z.strictObject({ dimensions: count, axisRows: ints, axes: floats }),
      z.strictObject({ dimensions: count, clusterOf: ints }),
    ])
    .nullable(),
  kinds: bytes,
  documentFrequencies: ints,
});

const bankOfAnyKind = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('LINEAR'),
    scales: floats,
    biases: floats,
    usedBlocks: ints,
    featureBits: ints,
    blocks: bytes,
  }),
  z.strictObject({
    kind: z.literal('KERNEL'),
    kernel: z.strictObject({
      name: z.enum(['LINEAR', 'POLYNOMIAL', 'RADIAL', 'SIGMOID']),
      gamma: number,
      degree: number,
      offset: number,
    }),
    supports: sparseRows,
    squaredNorms: floats,
    coefficients: sparseRows,
    biases: floats,
  }),
  z.strictObject({ kind: z.literal('SPARSE'), weights: sparseRows, baseWeights: floats, biases: floats }),
  z.strictObject({
    kind: z.literal('NEIGHBOURS'),
    neighbourCount: count,
    smallestShare: number.default(0.01),
    vectors: sparseRows,
    classes: ints,
    classWeights: floats,
  }),
  z.strictObject({
    kind: z.literal('NETWORK'),
    inputWeights: floats,
    hiddenBiases: floats,
    outputWeights: floats,
    outputBiases: floats,
  }),
]);

/** A linear bank may instead have `presence`: for every block, used or not, its features' bits and then where it starts. */
function withoutPresence(stored: unknown): unknown {
  const { presence, ...bank } = Object(stored) as { presence?: unknown };
  if (!(presence instanceof Int32Array)) return stored;
  const bits = presence.filter((_, at) => at % 2 === 0);
  const usedBlocks = new Int32Array(Math.ceil(bits.length / 32));
  bits.forEach((word, block) => (usedBlocks[block >> 5] |= Number(word !== 0) << (block & 31)));
  return { ...bank, usedBlocks, featureBits: bits.filter((word) => word !== 0) };
}

export const storedBank = z.preprocess(withoutPresence, bankOfAnyKind);

export const storedHierarchy = z.strictObject({
  groups: listOf(listOf(count)),
  categorySizes: listOf(number),
  router: storedBank.nullable(),
  experts: listOf(
    z.strictObject({
      pairs: storedBank.nullable(),
      categories: storedBank.nullable(),
      logTotals: floats.nullable(),
    }),
  ),
});

const optionalNumber = number.nullable();

export const storedTopic = z.strictObject({
  path,
  costRatio: number,
  threshold: number,
  curve: listOf(
    z.strictObject({
      costRatio: number,
      threshold: number,
      precision: optionalNumber,
      recall: optionalNumber,
      f: optionalNumber,
    }),
  ),
});

const storedEvaluation = z.strictObject({
  documentCount: count,
  trainedOnCount: count,
  accuracy: number,
  accuracyInterval: z.strictObject({ low: number, high: number }),
  topAccuracies: listOf(number),
  macroPrecision: number,
  macroRecall: number,
  macroF1: number,
  microPrecision: number,
  microRecall: number,
  microF1: number,
  hierarchicalPrecision: number,
  hierarchicalRecall: number,
  hierarchicalF1: number,
  routerAccuracy: optionalNumber,
  calibrationError: optionalNumber,
  logLoss: optionalNumber,
  categories: listOf(
    z.strictObject({
      path,
      precision: optionalNumber,
      recall: optionalNumber,
      f1: optionalNumber,
      support: count,
    }),
  ),
  confusions: listOf(z.strictObject({ actual: path, predicted: path, count })),
  unpairedMistakes: listOf(z.strictObject({ actual: path.nullable(), predicted: path.nullable(), count }))
    .nullable()
    .default(null),
  groups: listOf(
    z.strictObject({
      group: count,
      categories: listOf(path),
      support: count,
      routerErrors: count,
      expertErrors: count,
      abstentions: count,
    }),
  ),
  reliability: listOf(
    z.strictObject({ from: number, to: number, count, meanProbability: number, accuracy: number }),
  ),
  coverage: listOf(z.strictObject({ minProbability: number, coverage: number, precision: number })),
});

/** The fields of a model that do not depend on its kind. */
export const commonFields = {
  settings: storedSettings,
  documentCount: count,
  categories: listOf(
    z.strictObject({
      path,
      externalId: z.string().nullable().default(null),
      documentCount: count,
      group: count,
    }),
  ),
  attributeNames: listOf(z.string()).default([]),
  sampledFrom: z
    .strictObject({ documentCount: count, categorySizes: listOf(count) })
    .nullable()
    .default(null),
  supportsProbabilities: z.boolean(),
  warnings: listOf(z.string()),
  evaluation: storedEvaluation.nullable(),
  evidence: bytes,
  tokenizerVersion: z.int().min(1),
  vocabulary: storedVocabulary,
  textFingerprints: ints,
};
