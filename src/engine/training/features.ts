import { shareMatrix, type FeatureMatrix } from '../features/sparse.js';
import { isFrequentEnough } from '../features/term-choice.js';
import { documentFrequencies } from '../features/term-counter.js';
import { Weigher } from '../features/weigher.js';
import { indices, sharedArray, sharedInts } from '../number-lists.js';
import type { Settings } from '../settings.js';
import type { Corpus } from './corpus.js';

export interface TrainingFeatures {
  readonly termWeights: Float32Array;
  readonly matrix: FeatureMatrix;
  /** Each row's category. */
  readonly labels: Int32Array;
}

/** Leaves common terms some weight: in short texts, even one that every document has can be all there is. */
const IDF_SMOOTHING = Math.E;

/** Weighs all documents but `heldOut`, which add nothing to any statistic. */
export function buildFeatures(
  corpus: Corpus,
  heldOut: Int32Array,
  settings: Settings,
  spare?: FeatureMatrix,
): TrainingFeatures {
  const { texts, termKinds: kinds, documents, names } = corpus;
  const isHeldOut = new Uint8Array(documents.rows.length);
  for (const document of heldOut) isHeldOut[document] = 1;
  const used = indices(documents.rows.length).filter((document) => !isHeldOut[document]);

  const inHeldOut = documentFrequencies(
    texts,
    heldOut.map((document) => documents.rows[document]),
    kinds.length,
  );
  const inNames = documentFrequencies(texts, names.rows, kinds.length);
  const weights = sharedArray<Float32Array>(Float32Array, kinds.length);
  for (let term = 0; term < kinds.length; term++) {
    const frequency = corpus.documentFrequencies[term] - inHeldOut[term];
    if (inNames[term] > 0 || isFrequentEnough(kinds[term], frequency))
      weights[term] = Math.log10((IDF_SMOOTHING * used.length) / Math.max(frequency, 1));
  }

  const pick = (ofDocuments: Int32Array, ofNames: Int32Array): Int32Array =>
    sharedInts([...used.map((document) => ofDocuments[document]), ...ofNames]);
  const matrix = shareMatrix(
    new Weigher(weights, settings).weigh(texts, pick(documents.rows, names.rows)),
    spare,
  );
  return { termWeights: weights, matrix, labels: pick(documents.labels, names.labels) };
}
