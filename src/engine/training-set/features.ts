import { indices, joinInts, sharedArray, sharedInts } from '../base/number-lists.js';
import { fitProjection, project } from '../features/extraction/extraction.js';
import { shareMatrix, type FeatureMatrix } from '../features/matrix/sparse.js';
import { cutsByScore } from '../features/terms/selection.js';
import type { FeatureSpace } from '../features/vectorizer.js';
import { Weigher } from '../features/weighting/weigher.js';
import type { ClassedRows } from '../learners/svm/problem.js';
import type { Settings } from '../settings/fields.js';
import { hasAttributes } from '../text/scanner.js';
import type { Fold } from './folds.js';
import { sampleRows } from './sampling.js';
import { checkWeightsRemain, countTerms, keptTerms, weighTerms } from './term-weights.js';
import { categorySizes, type TrainingSet } from './training-set.js';

export interface TrainingFeatures {
  readonly space: FeatureSpace;
  /** The terms that selection left. */
  readonly kept: Int32Array;
  /** A row for each document, one for each category's name, and one for each document without its attributes. */
  readonly matrix: FeatureMatrix;
  readonly examples: ClassedRows;
  /** The label of each document among the examples, once even where sampling repeats the document. */
  readonly learntLabels: Int32Array;
}

/** A fold that holds out the whole of the smallest category would otherwise cut the others less than the served model does. */
function samplingLikeServed(
  trainingSet: TrainingSet,
  foldSizes: readonly number[],
  settings: Settings,
): Settings {
  if (settings.imbalance !== 'DOWN_SIZE' || settings.sampleSize !== null || !foldSizes.includes(0))
    return settings;
  const sizes = categorySizes(trainingSet, trainingSet.documents.labels);
  return { ...settings, sampleSize: sizes.length * sizes.reduce((least, size) => Math.min(least, size)) };
}

/** The examples without the documents `heldOut`, and the weights of terms by those examples alone. */
function weighWithout(trainingSet: TrainingSet, heldOut: Int32Array, settings: Settings) {
  const { documents } = trainingSet;
  const isHeldOut = new Uint8Array(documents.rows.length);
  for (const document of heldOut) isHeldOut[document] = 1;
  const isUsed = (_: number, document: number): boolean => !isHeldOut[document];
  const used = { rows: documents.rows.filter(isUsed), labels: documents.labels.filter(isUsed) };

  // A category whose documents are all held out stands for one that the corpus lacks, so its name is not learnt either.
  const sizes = categorySizes(trainingSet, used.labels);
  const isLearnt = (_: number, category: number): boolean => sizes[category] > 0;
  const names = {
    rows: trainingSet.names.rows.filter(isLearnt),
    labels: trainingSet.names.labels.filter(isLearnt),
  };

  const heldOutRows = heldOut.map((document) => documents.rows[document]);
  const isByCategory = cutsByScore(settings) || settings.extraction === 'CLUSTERS_BY_CATEGORY';
  const counts = countTerms(trainingSet, used, heldOutRows, isByCategory);
  const kept = keptTerms({ ...trainingSet, names }, counts, settings);
  const weights = weighTerms(trainingSet, used, kept, counts, settings);
  return { used, names, sizes, counts, kept, weights };
}

/** Turns all documents but `heldOut` into vectors. The held-out documents add nothing to any statistic. */
export function buildFeatures(
  trainingSet: TrainingSet,
  heldOut: Int32Array,
  settings: Settings,
  spare?: FeatureMatrix,
): TrainingFeatures {
  const { texts } = trainingSet;
  const { used, names, sizes, counts, kept, weights } = weighWithout(trainingSet, heldOut, settings);
  if (heldOut.length === 0) checkWeightsRemain(weights, settings);

  // A document with attributes is learnt a second time without them, so that a title alone is answered as well as ever.
  const bare = indices(used.rows.length).filter((at) => hasAttributes(texts, used.rows[at]));
  const firstBare = used.rows.length + names.rows.length;
  const textRows = joinInts(
    joinInts(used.rows, names.rows),
    bare.map((at) => used.rows[at]),
  );
  const weighed = new Weigher(weights, settings).weigh(texts, textRows, firstBare);
  const projection = settings.extraction === 'NONE' ? null : fitProjection(weighed, kept, counts, settings);
  const matrix = shareMatrix(projection ? project(weighed, projection, settings) : weighed, spare);

  const labels = joinInts(
    joinInts(used.labels, names.labels),
    bare.map((at) => used.labels[at]),
  );
  const classCount = trainingSet.labelSets.length;
  const sample = sampleRows(
    matrix,
    { rows: indices(used.rows.length), classes: used.labels, classCount },
    samplingLikeServed(trainingSet, sizes, settings),
  );
  const bareRows = new Int32Array(used.rows.length);
  bare.forEach((document, at) => (bareRows[document] = firstBare + at));
  const rows = joinInts(
    joinInts(sample, indices(firstBare).subarray(used.rows.length)),
    sample.map((document) => bareRows[document]).filter((row) => row > 0),
  );
  return {
    space: { weights, projection },
    kept: sharedInts(kept),
    learntLabels: sharedInts(sample.filter((row, at) => row !== sample[at - 1]).map((row) => labels[row])),
    matrix,
    examples: { rows, classes: sharedInts(rows.map((row) => labels[row])), classCount },
  };
}

/**
 * Whether linear SVMs that lack a fold can learn from the matrix of all documents. They cannot where labels, or a fit
 * to all documents, have shaped its rows.
 */
export function canShareMatrix(settings: Settings): boolean {
  const { method, solver, extraction, imbalance, sampleSize } = settings;
  const isLinearSvm = method === 'SVM' && solver === 'COORDINATE_DESCENT';
  return (
    isLinearSvm &&
    !cutsByScore(settings) &&
    extraction === 'NONE' &&
    imbalance === 'NONE' &&
    sampleSize === null
  );
}

/** Reads held-out documents as new ones would be read: their own terms and counts are unknown. Needs `canShareMatrix`. */
export function spaceWithout(
  trainingSet: TrainingSet,
  heldOut: Int32Array,
  settings: Settings,
): FeatureSpace {
  return { weights: weighWithout(trainingSet, heldOut, settings).weights, projection: null };
}

/** Marks the rows of the matrix of all documents that `buildFeatures` would leave out for the fold. */
export function rowsHeldOutBy(
  fold: Fold,
  trainingSet: TrainingSet,
  { squaredNorms }: FeatureMatrix,
): Uint8Array {
  const { texts, documents, names } = trainingSet;
  const marks = sharedArray<Uint8Array>(Uint8Array, squaredNorms.length);
  for (const document of fold.documents) marks[document] = 1;
  const sizes = categorySizes(
    trainingSet,
    documents.labels.filter((_, document) => !marks[document]),
  );
  let row = documents.rows.length;
  for (const category of names.labels) marks[row++] = Number(sizes[category] === 0);
  documents.rows.forEach((text, document) => {
    if (hasAttributes(texts, text)) marks[row++] = marks[document];
  });
  return marks;
}
