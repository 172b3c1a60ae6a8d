import type { CategoryPath } from '../document.js';

export interface CategoryMetrics {
  readonly path: CategoryPath;
  /** Null where the category was never the answer. */
  readonly precision: number | null;
  /** Null, like `f1`, where no evaluated document belongs to the category. */
  readonly recall: number | null;
  readonly f1: number | null;
  /** How many evaluated documents belong to the category. */
  readonly support: number;
}

export interface Confusion {
  readonly actual: CategoryPath;
  readonly predicted: CategoryPath;
  readonly count: number;
}

/** Every share runs from 0 to 1. An abstention counts as an error. */
export interface Evaluation {
  /** How many documents were evaluated. */
  readonly documentCount: number;
  readonly accuracy: number;
  /** The mean F1 of the categories that have support. */
  readonly macroF1: number;
  /** Their mean recall, in which a small category counts as much as a large one. */
  readonly macroRecall: number;
  readonly microF1: number;
  /** How often the router's first choice was the right group. Null for a model of one group. */
  readonly routerAccuracy: number | null;
  /** The expected calibration error of the top answer, over 15 equal bins. Null without probabilities. */
  readonly calibrationError: number | null;
  readonly categories: readonly CategoryMetrics[];
  /** The errors, most frequent first. */
  readonly confusions: readonly Confusion[];
}

export const NO_ANSWER = -1;

/** How one document fared. Categories are positions in a list of paths. */
export interface Outcome {
  readonly actual: number;
  readonly predicted: number;
  readonly probability: number | null;
  readonly wasRoutedRight: boolean | null;
}

const CALIBRATION_BINS = 15;

const ratio = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);

function mean(values: readonly (number | boolean | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return ratio(
    known.reduce<number>((sum, value) => sum + Number(value), 0),
    known.length,
  );
}

function calibrationError(outcomes: readonly Outcome[]): number | null {
  const overconfidence = new Float64Array(CALIBRATION_BINS);
  let count = 0;
  for (const { actual, predicted, probability } of outcomes) {
    if (probability === null) continue;
    const bin = Math.min(Math.floor(probability * CALIBRATION_BINS), CALIBRATION_BINS - 1);
    overconfidence[bin] += probability - Number(actual === predicted);
    count++;
  }
  return ratio(
    overconfidence.reduce((sum, excess) => sum + Math.abs(excess), 0),
    count,
  );
}

function categoryMetrics(outcomes: readonly Outcome[], paths: readonly CategoryPath[]): CategoryMetrics[] {
  const counts = paths.map(() => ({ support: 0, answered: 0, right: 0 }));
  for (const { actual, predicted } of outcomes) {
    counts[actual].support++;
    if (predicted !== NO_ANSWER) counts[predicted].answered++;
    if (predicted === actual) counts[actual].right++;
  }
  return counts.map(({ support, answered, right }, category) => ({
    path: paths[category],
    precision: ratio(right, answered),
    recall: ratio(right, support),
    f1: support > 0 ? (2 * right) / (support + answered) : null,
    support,
  }));
}

function confusions(outcomes: readonly Outcome[], paths: readonly CategoryPath[]): Confusion[] {
  const cells = new Map<number, number>();
  for (const { actual, predicted } of outcomes) {
    const cell = actual * paths.length + predicted;
    if (predicted !== actual && predicted !== NO_ANSWER) cells.set(cell, (cells.get(cell) ?? 0) + 1);
  }
  return [...cells]
    .sort(([cellA, countA], [cellB, countB]) => countB - countA || cellA - cellB)
    .map(([cell, count]) => ({
      actual: paths[Math.floor(cell / paths.length)],
      predicted: paths[cell % paths.length],
      count,
    }));
}

/** `outcomes` must not be empty. */
export function measure(outcomes: readonly Outcome[], paths: readonly CategoryPath[]): Evaluation {
  const categories = categoryMetrics(outcomes, paths);
  const rightCount = outcomes.filter(({ actual, predicted }) => actual === predicted).length;
  const answeredCount = outcomes.filter(({ predicted }) => predicted !== NO_ANSWER).length;
  return {
    documentCount: outcomes.length,
    accuracy: rightCount / outcomes.length,
    macroF1: mean(categories.map(({ f1 }) => f1)) ?? 0,
    macroRecall: mean(categories.map(({ recall }) => recall)) ?? 0,
    microF1: (2 * rightCount) / (outcomes.length + answeredCount),
    routerAccuracy: mean(outcomes.map(({ wasRoutedRight }) => wasRoutedRight)),
    calibrationError: calibrationError(outcomes),
    categories,
    confusions: confusions(outcomes, paths),
  };
}
