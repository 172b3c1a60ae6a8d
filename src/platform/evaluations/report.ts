import { categoryKey, type CategoryPath } from '../../engine/document.js';
import { measure, trainedOnWarning, type Evaluation } from '../../engine/evaluation/metrics.js';
import type { Judgement, Outcome } from '../../engine/evaluation/outcome.js';
import type { Evaluation as EvaluationRow, ModelCategory } from '../database/generated/client.js';
import { categoryIn, type Tree, type TreeCategory } from '../taxonomies/tree.js';

/** An evaluation, with what is needed to look behind it. Documents go by their ids. */
export interface Report extends Evaluation {
  readonly judgement: Judgement;
  /** Today's category for each of the judgement's. */
  readonly treeCategories: readonly TreeCategory[];
  readonly findCategory: (path: CategoryPath) => TreeCategory | undefined;
  /** Null for the documents held out from training. */
  readonly corpusId: number | null;
  readonly warnings: readonly string[];
}

/** `known` must hold a category for each of the judgement's paths. Of two with one path, the later counts. */
export function buildReport(
  judgement: Judgement,
  known: readonly TreeCategory[],
  corpusId: number | null,
): Report {
  const byKey = new Map(known.map((category) => [categoryKey(category.path), category]));
  const findCategory = (path: CategoryPath) => byKey.get(categoryKey(path));
  const evaluation = measure(judgement);
  const warnings = trainedOnWarning('The model', evaluation.trainedOnCount, evaluation.documentCount);
  const treeCategories = judgement.categories.map(({ path }) => findCategory(path) as TreeCategory);
  return { ...evaluation, judgement, treeCategories, findCategory, corpusId, warnings };
}

export function heldOutReport(
  row: EvaluationRow,
  modelCategories: readonly ModelCategory[],
  tree: Tree,
): Report {
  const known = modelCategories.map(({ categoryId }) => categoryIn(tree, categoryId));
  const categories = known.map(({ path }, position) => ({ path, group: modelCategories[position].group }));
  return buildReport({ categories, outcomes: row.outcomes as unknown as Outcome[] }, known, null);
}
