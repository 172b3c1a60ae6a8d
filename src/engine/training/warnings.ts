import type { ModelCategory } from '../model.js';
import type { Settings } from '../settings.js';

/** Under this many documents, a category is learnt badly and its metrics are mostly chance. */
const THIN_CATEGORY_SIZE = 5;
const NAMED_CATEGORIES = 20;

export interface TrainingFacts {
  readonly categories: readonly ModelCategory[];
  readonly unlabelledCount: number;
  readonly wordlessCount: number;
  readonly unconvergedCount: number;
  readonly wasEvaluated: boolean;
}

const counted = (count: number, one: string, many: string): string => `${count} ${count === 1 ? one : many}`;

export function trainingWarnings(facts: TrainingFacts, { maxIterations }: Settings): string[] {
  const { categories, unlabelledCount, wordlessCount, unconvergedCount } = facts;
  const warnings: string[] = [];
  if (unlabelledCount > 0)
    warnings.push(`Left out ${counted(unlabelledCount, 'document', 'documents')} with no label.`);
  if (wordlessCount > 0)
    warnings.push(`Left out ${counted(wordlessCount, 'document', 'documents')} with no words.`);

  const thin = categories.filter(({ documentCount }) => documentCount < THIN_CATEGORY_SIZE);
  if (thin.length > 0) {
    const named = thin
      .slice(0, NAMED_CATEGORIES)
      .map(({ path, documentCount }) => `"${path.join(' > ')}" (${documentCount})`);
    const more = thin.length > named.length ? ` and ${thin.length - named.length} more` : '';
    warnings.push(
      `${counted(thin.length, 'category has', 'categories have')} fewer than ${THIN_CATEGORY_SIZE} documents: ${named.join(', ')}${more}.`,
    );
  }
  if (!facts.wasEvaluated) {
    warnings.push(
      'No category has two different texts, so none could be held out. The model has no evaluation, and its probabilities are not calibrated.',
    );
  }
  if (unconvergedCount > 0) {
    warnings.push(
      `The solver stopped before converging on ${counted(unconvergedCount, 'SVM', 'SVMs')}, at maxIterations (${maxIterations}). Raise maxIterations or tolerance, or lower cost.`,
    );
  }
  return warnings;
}
