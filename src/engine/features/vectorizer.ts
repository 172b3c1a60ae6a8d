import { IntList } from '../base/number-lists.js';
import type { Settings } from '../settings/fields.js';
import type { ScannedTexts, Scanner } from '../text/scanner.js';
import { project, type Projection } from './extraction/extraction.js';
import type { FeatureMatrix } from './matrix/sparse.js';
import { Weigher } from './weighting/weigher.js';

/** What training learnt about turning terms into features. */
export interface FeatureSpace {
  /** What each term's count is multiplied by. Zero for a term that was not kept. */
  readonly weights: Float32Array;
  readonly projection: Projection | null;
}

/** The matrix that a model's machines read. It is valid until the next call. */
export type Vectorizer = (texts: ScannedTexts, rows: Int32Array) => FeatureMatrix;

/** Given the scanner of the texts, it reads them without a copy. */
export function vectorizerOf(
  { weights, projection }: FeatureSpace,
  settings: Settings,
  scanner?: Scanner,
): Vectorizer {
  const weigher = new Weigher(weights, settings, scanner?.lexicon.wasm);
  return (texts, rows) => {
    const matrix = weigher.weigh(texts, rows);
    return projection ? project(matrix, projection, settings) : matrix;
  };
}

/** The rows that a model can answer. A text with no known term has no features, but among vectors zero is a point. */
export function answerableRows({ squaredNorms }: FeatureMatrix, { input }: Settings): Int32Array {
  const rows = new IntList();
  for (let row = 0; row < squaredNorms.length; row++)
    if (squaredNorms[row] !== 0 || input === 'VECTORS') rows.push(row);
  return rows.view();
}
