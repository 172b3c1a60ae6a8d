import { normalize, quantizeRows } from '../base/dense-vectors.js';
import type { SparseRows } from '../features/matrix/sparse.js';
import { emptyRows, setRows, type DenseRows } from '../learners/dense/dense-rows.js';
import type { Passage } from './passage.js';
import type { PhraseVectors } from './phrase-vectors.js';
import type { NameWeights } from './weights.js';

/** Passages as numbers, each with a row of length 1 in both matrices. */
export interface Readings {
  readonly vectors: DenseRows;
  readonly grams: SparseRows;
}

export const phrasesOf = ({ text, ownPath }: Passage): string[] => [text, ...ownPath];

/** `encoded` has the phrases of every passage for which `known` has no vector. */
export function passageVectors(
  passages: readonly Passage[],
  encoded: PhraseVectors,
  weights: NameWeights,
  known: readonly (DenseRows | undefined)[] = [],
): DenseRows {
  const vectorOf = ({ text, ownPath }: Passage) => {
    const sum = encoded.add(encoded.ofPath(ownPath, weights.ancestor), text, 1 / weights.ownPath);
    return quantizeRows(normalize(sum), encoded.size);
  };
  const rows = emptyRows(passages.length, encoded.size);
  passages.forEach((passage, at) => setRows(rows, at, known[at] ?? vectorOf(passage)));
  return rows;
}
