// A model with few labels matches letters by hash, and needs no terms. It lists the words of its sample all the same,
// for analysts and to tell when new texts drift away.
import type { LabelledDocument } from '../base/document.js';
import { indices } from '../base/number-lists.js';
import { PathNumbering, type CategoryPath } from '../base/paths.js';
import type { TermStatistics } from '../features/terms/term-scores.js';
import type { Vocabulary } from '../features/vocabulary.js';
import type { Settings } from '../settings/fields.js';
import { EVERY_WORD } from '../text/text-ids.js';
import { scanDocuments } from '../training-set/scan.js';
import { countTerms } from '../training-set/term-weights.js';
import { cutTrainingInput } from '../training-set/training-set.js';

export interface WordList {
  readonly vocabulary: Vocabulary;
  readonly statistics: () => TermStatistics;
  readonly textFingerprints: Int32Array;
}

export async function wordListOf(
  documents: readonly LabelledDocument[],
  paths: readonly CategoryPath[],
  given: Settings,
): Promise<WordList> {
  const { wordNgrams, letterNgrams, firstWord, attributeWeight } = EVERY_WORD;
  const settings = {
    ...given,
    wordNgrams,
    letterNgrams,
    firstWord,
    attributeWeight,
    categoryNames: false,
    encoder: null,
  };
  const scan = await scanDocuments(documents, settings, (labels) => labels.slice(0, 1));
  const numbering = new PathNumbering(paths);
  // The label sets are the model's categories, and then the empty one.
  const numbers = scan.labelSets.map((set) =>
    set.length > 0 ? numbering.of(scan.paths[set[0]]) : paths.length,
  );
  const labelSets = [...paths.map((_, category) => [category]), []];
  const input = cutTrainingInput(scan, settings, undefined, (_, labels) => ({
    categories: [],
    labelSets,
    labels: labels.map((label) => numbers[label]),
  }));
  const trainingSet = { ...input.trainingSet, paths };
  const { termKinds: kinds, documentFrequencies, textFingerprints } = trainingSet;
  const weights = new Float32Array(kinds.length).fill(1);
  return {
    vocabulary: { ...(await input.termTable), weights, projection: null, kinds, documentFrequencies },
    statistics: () => ({
      ...countTerms(trainingSet, trainingSet.documents, new Int32Array(0), true),
      kept: indices(kinds.length),
      overlaps: null,
    }),
    textFingerprints,
  };
}
