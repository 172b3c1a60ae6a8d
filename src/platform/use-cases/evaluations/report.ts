import { pathKey, type CategoryPath } from '../../../engine/base.js';
import { kindOf, settingsFromStored } from '../../../engine/model.js';
import { evaluationWarnings, measure, placeJudgement, type Judgement } from '../../../engine/evaluate.js';
import type { Evaluation } from '../../../engine/library.js';
import type { Evaluation as EvaluationRow, Model, ModelCategory } from '../../database/generated/client.js';
import { placeCategories } from '../../caches/loaded-model.js';
import { isOpen, lineageOf, type Tree, type TreeCategory } from '../../caches/tree.js';
import { HELD_OUT_OUTCOMES } from '../models/stored-json.js';

/** An evaluation, with the outcomes and categories behind its metrics. Outcomes refer to documents by id. */
export interface EvaluationReport extends Evaluation {
  readonly judgement: Judgement;
  /** For each of the judgement's categories, the category in the current tree. */
  readonly treeCategories: readonly TreeCategory[];
  readonly findCategory: (path: CategoryPath) => TreeCategory | undefined;
  /** The corpus that was tested on. Null if the documents were those held out from training. */
  readonly corpusId: number | null;
  readonly warnings: readonly string[];
}

/** Categories by `pathKey`. */
export type KnownCategories = ReadonlyMap<string, TreeCategory>;

export function byPathKey(categories: readonly TreeCategory[]): Map<string, TreeCategory> {
  return new Map(categories.map((category) => [pathKey(category.path), category]));
}

/** Which of the report's categories lie in a branch. The branch may be of the model's taxonomy or of the corpus's. */
export function categoriesIn(
  report: EvaluationReport,
  branch: TreeCategory,
  withDescendants = true,
): boolean[] {
  const wanted = report.findCategory(branch.path) ?? branch;
  return report.treeCategories.map((category) =>
    (withDescendants ? lineageOf(category) : [category]).some(({ id }) => id === wanted.id),
  );
}

/** `known` must hold a category for each of the judgement's paths. */
export function buildReport(
  judgement: Judgement,
  known: KnownCategories,
  corpusId: number | null,
): EvaluationReport {
  const findCategory = (path: CategoryPath) => known.get(pathKey(path));
  const warnings = evaluationWarnings(judgement);
  const treeCategories = judgement.categories.map(({ path }) => findCategory(path) as TreeCategory);
  return { ...measure(judgement), judgement, treeCategories, findCategory, corpusId, warnings };
}

/**
 * The report on a model's held-out documents, in the current tree. Merged categories count as one, and labels in
 * retired or unassignable categories are left out. Returns null if no document remains.
 */
export function heldOutReport(
  { settings }: Model,
  row: EvaluationRow,
  modelCategories: readonly ModelCategory[],
  tree: Tree,
): EvaluationReport | null {
  const { placement, categories: known } = placeCategories(
    tree,
    modelCategories.map(({ categoryId }) => categoryId),
  );
  const kind = kindOf(settingsFromStored(settings));
  const categories = known.map(({ path }, position) => ({ path, group: modelCategories[position].group }));
  const heldOut = HELD_OUT_OUTCOMES.read(row.outcomes);
  const outcomes = heldOut.outcomes
    .map((outcome) => ({ ...outcome, actual: outcome.actual.filter((category) => isOpen(known[category])) }))
    .filter(({ actual }) => kind.usedLabels(actual));
  if (outcomes.length === 0) return null;
  return buildReport(
    placeJudgement({ ...heldOut, categories, outcomes }, placement, kind),
    byPathKey(known),
    null,
  );
}
