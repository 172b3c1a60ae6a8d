// Texts as vectors, for analysts and for other programs.
import type { CategoryPath, Documents, TextInput } from './document.js';
import { expandAll } from './features/row-sums.js';
import { transpose, type SparseRows } from './features/sparse.js';
import { vectorizerOf } from './features/vectorizer.js';
import { TermFinder, type Vocabulary } from './features/vocabulary.js';
import { indices } from './number-lists.js';
import { resolveSettings, type Settings, type TrainingSettings } from './settings.js';
import { Scanner } from './text/scanner.js';
import { checkFeaturesRemain } from './training/checks.js';
import { readCorpus } from './training/corpus.js';
import { buildFeatures } from './training/features.js';

/** The part of a model that turns texts into vectors. */
export interface Encoding {
  readonly settings: Settings;
  readonly vocabulary: Vocabulary;
}

/** What training would learn of the documents' terms, without training any machine. */
export async function learnEncoding(
  documents: Documents,
  given?: TrainingSettings,
): Promise<Encoding & { readonly kept: Int32Array; readonly paths: readonly CategoryPath[] }> {
  const settings = resolveSettings(given);
  const { corpus, termTable } = await readCorpus(documents, settings);
  checkFeaturesRemain(corpus, settings);
  const { space, kept } = buildFeatures(corpus, new Int32Array(0), { ...settings, imbalance: 'NONE' });
  const { termKinds: kinds, documentFrequencies, paths } = corpus;
  return {
    settings,
    vocabulary: { ...(await termTable), ...space, kinds, documentFrequencies },
    kept,
    paths,
  };
}

/** A row for each text, in ascending order of feature. Features are terms' ids, or the dimensions of an extraction. */
export function vectorize({ settings, vocabulary }: Encoding, texts: readonly TextInput[]): SparseRows {
  const scanner = new Scanner(settings, new TermFinder(vocabulary.slots));
  for (const text of texts) scanner.add(text);
  const matrix = vectorizerOf(vocabulary, settings)(scanner.texts(), indices(texts.length));
  return transpose(transpose(expandAll(matrix), matrix.featureCount), texts.length);
}
