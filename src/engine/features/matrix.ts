import { sharedArray } from '../number-lists.js';
import { PARTS_PER_TEXT, type ScannedTexts } from '../text/scanner.js';
import { LETTERS } from '../text/terms.js';
import type { Settings } from '../settings.js';
import { SparseRowsBuilder, type FeatureMatrix, type SparseRows } from './sparse.js';
import { Weigher, type TermWeights } from './weigher.js';

/** A smaller share of an entry's value is rounding error, not a difference worth storing. */
const ROUNDING = 1e-5;

/** One row for each of `rows`, equal to the vector that `Weigher` gives that text. */
export function buildMatrix(
  texts: ScannedTexts,
  rows: Int32Array,
  terms: TermWeights,
  settings: Settings,
): FeatureMatrix {
  const featureCount = terms.weights.length;
  const weigher = new Weigher(terms, settings);
  const wordFeatures = weighWords(texts, terms.weights);
  const wordUses = new SparseRowsBuilder();
  const direct = new SparseRowsBuilder();
  const squaredNorms = sharedArray<Float32Array>(Float32Array, rows.length);
  const wordCounts = new Float32Array(texts.wordTerms.length);
  /** By feature: what the current row's words already give it. */
  const covered = new Float32Array(featureCount);

  function addWordUses(text: number): void {
    const [start, titleEnd, end] = texts.wordStart.subarray(text * PARTS_PER_TEXT);
    for (let at = start; at < end; at++)
      wordCounts[texts.words[at]] += at < titleEnd ? settings.titleWeight : 1;
    for (let at = start; at < end; at++) {
      const word = texts.words[at];
      const use = weigher.countWeight(wordCounts[word]) * weigher.blockScales[LETTERS];
      wordCounts[word] = 0;
      const featureEnd = wordFeatures.start[word + 1];
      if (use === 0 || wordFeatures.start[word] === featureEnd) continue;
      wordUses.add(word, use);
      for (let entry = wordFeatures.start[word]; entry < featureEnd; entry++) {
        covered[wordFeatures.index[entry]] += use * wordFeatures.value[entry];
      }
    }
    wordUses.endRow();
  }

  /** Words and phrases, and corrections for n-grams that two words share: their damped counts do not add up. */
  function addRemainder(): void {
    const { index, value, length } = weigher.vector;
    for (let at = 0; at < length; at++) {
      const remainder = value[at] - covered[index[at]];
      covered[index[at]] = 0;
      if (Math.abs(remainder) > ROUNDING * value[at]) direct.add(index[at], remainder);
    }
    direct.endRow();
  }

  rows.forEach((text, row) => {
    squaredNorms[row] = weigher.weigh(texts, text).squaredNorm();
    addWordUses(text);
    addRemainder();
  });
  return { featureCount, direct: direct.share(), wordUses: wordUses.share(), wordFeatures, squaredNorms };
}

function weighWords({ letterStart, letterTerms }: ScannedTexts, weights: Float32Array): SparseRows {
  const words = new SparseRowsBuilder();
  for (let word = 0; word + 1 < letterStart.length; word++) {
    for (let at = letterStart[word]; at < letterStart[word + 1]; at++) {
      const term = letterTerms[at];
      if (weights[term] !== 0) words.add(term, weights[term]);
    }
    words.endRow();
  }
  return words.share();
}
