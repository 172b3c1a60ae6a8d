import type { CategoryPath } from '../../engine/document.js';
import type { CategoryMetrics, Evaluation as Measurements } from '../../engine/evaluation/metrics.js';
import type { Evaluation } from '../database/generated/client.js';

export type StoredCategoryMetrics = Omit<CategoryMetrics, 'path'> & { readonly categoryId: number };

export type StoredConfusion = Readonly<Record<'actualId' | 'predictedId' | 'count', number>>;

/** Categories are stored by id, so that a report shows today's names. */
export function evaluationRow(measured: Measurements, idOf: (path: CategoryPath) => number) {
  const { documentCount, accuracy, macroF1, macroRecall, microF1, routerAccuracy, calibrationError } =
    measured;
  const categories = measured.categories.map(({ path, ...metrics }): StoredCategoryMetrics => ({
    categoryId: idOf(path),
    ...metrics,
  }));
  const confusions = measured.confusions.map(({ actual, predicted, count }): StoredConfusion => ({
    actualId: idOf(actual),
    predictedId: idOf(predicted),
    count,
  }));
  return {
    documentCount,
    accuracy,
    macroF1,
    macroRecall,
    microF1,
    routerAccuracy,
    calibrationError,
    categories,
    confusions,
  };
}

export function categoryMetricsOf(evaluation: Evaluation): StoredCategoryMetrics[] {
  return evaluation.categories as StoredCategoryMetrics[];
}

export function confusionsOf(evaluation: Evaluation): StoredConfusion[] {
  return evaluation.confusions as StoredConfusion[];
}
