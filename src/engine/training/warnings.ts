import { showPath } from '../base/paths.js';
import type { Evaluation } from '../evaluation/metrics.js';
import { cutsByScore } from '../features/terms/selection.js';
import type { ModelEncoder } from '../model/model.js';
import type { Settings } from '../settings/fields.js';
import { TOKENIZER_VERSION } from '../text/tokenizer-versions.js';
import { unmatchableWords } from '../text/word-reducer.js';
import { categorySizes, type TrainingInput } from '../training-set/training-set.js';
import { encoderWarnings } from './encoder-warnings.js';
import { evaluationWarnings } from './evaluation-warnings.js';
import { pickWarnings, type Picks } from './fair-documents.js';

/** Under this many documents, a category is learnt badly and its metrics are mostly chance. */
const THIN_CATEGORY_SIZE = 5;
const NAMED_CATEGORIES = 20;

export interface TrainingFacts extends Pick<
  TrainingInput,
  'trainingSet' | 'positions' | 'unlabelledCount' | 'wordlessCount' | 'attributes'
> {
  readonly learntCount: number;
  readonly unconvergedCount: number;
  readonly evaluation: Evaluation | null;
  readonly encoder: ModelEncoder | null;
  readonly picks?: Picks;
}

const counted = (count: number, one: string, many: string): string => `${count} ${count === 1 ? one : many}`;

function settingsWarnings(settings: Settings, sizes: readonly number[]): string[] {
  const warnings: string[] = [];
  const unmatchable = unmatchableWords(settings, TOKENIZER_VERSION).slice(0, NAMED_CATEGORIES);
  if (unmatchable.length > 0) {
    warnings.push(
      `These entries of stopWords or stemDictionary have no effect, since a text never has them as one word: ${unmatchable.map((entry) => JSON.stringify(entry)).join(', ')}.`,
    );
  }
  if (settings.selection !== 'DOCUMENT_FREQUENCY' && !cutsByScore(settings))
    warnings.push(
      `The selection ${settings.selection} removed no terms. Give aggressivity or maxTerms as well.`,
    );
  const smallest = sizes.reduce((least, size) => Math.min(least, size), Infinity);
  if (settings.imbalance === 'DOWN_SIZE' && settings.sampleSize === null && smallest < THIN_CATEGORY_SIZE) {
    warnings.push(
      `DOWN_SIZE cut every category to ${counted(smallest, 'document', 'documents')}, the size of the smallest. Give a sampleSize to keep more.`,
    );
  }
  return warnings;
}

export function trainingWarnings(facts: TrainingFacts, settings: Settings): string[] {
  const { trainingSet, learntCount, unlabelledCount, wordlessCount, unconvergedCount } = facts;
  const givenCount = trainingSet.documents.rows.length;
  const sizes = categorySizes(trainingSet, trainingSet.documents.labels);
  const categories = trainingSet.paths.map((path, at) => ({ path, documentCount: sizes[at] }));
  const warnings = settingsWarnings(settings, sizes);
  if (learntCount < givenCount)
    warnings.push(
      `The model learnt from a sample of ${learntCount.toLocaleString('en')} of the ${givenCount.toLocaleString('en')} documents.`,
    );
  if (unlabelledCount > 0)
    warnings.push(`Left out ${counted(unlabelledCount, 'document', 'documents')} with no label.`);
  if (wordlessCount > 0)
    warnings.push(
      `Left out ${counted(wordlessCount, 'document', 'documents')} with no words${settings.removeStopWords || settings.stopWords.length > 0 ? ' but stop words' : ''}.`,
    );
  for (const name of facts.attributes.copiesOfLabel().slice(0, NAMED_CATEGORIES))
    warnings.push(
      `The attribute ${JSON.stringify(name)} nearly always repeats the label. The model learnt to rely on it, and its figures hold only for listings that have it. Leave it out, unless new listings will.`,
    );

  const thin = categories.filter(({ documentCount }) => documentCount < THIN_CATEGORY_SIZE);
  if (thin.length > 0) {
    const named = thin
      .slice(0, NAMED_CATEGORIES)
      .map(({ path, documentCount }) => `"${showPath(path)}" (${documentCount})`);
    const more = thin.length > named.length ? ` and ${thin.length - named.length} more` : '';
    warnings.push(
      `${counted(thin.length, 'category has', 'categories have')} fewer than ${THIN_CATEGORY_SIZE} documents: ${named.join(', ')}${more}.`,
    );
  }
  const ofPicks = pickWarnings(facts.positions, facts.picks, false);
  warnings.push(...ofPicks);
  if (facts.evaluation || ofPicks.length === 0)
    warnings.push(...evaluationWarnings(trainingSet, facts.evaluation));
  warnings.push(...encoderWarnings(facts, settings));
  if (unconvergedCount > 0) {
    warnings.push(
      `The solver stopped before converging on ${counted(unconvergedCount, 'SVM', 'SVMs')}, at maxIterations (${settings.maxIterations}). Raise maxIterations or ${settings.solver === 'SMO' ? 'smoTolerance' : 'tolerance'}, or lower cost.`,
    );
  }
  return warnings;
}
