import type { CategoryPath } from '../base/paths.js';
import type { Ranking } from '../base/ranking.js';

/** How many of a document's suggestions are searched for its label. */
export const JUDGED_RANKS = 10;
/** A category that the model lacks would otherwise make the log loss infinite. */
const SMALLEST_PROBABILITY = 1e-15;

export const logLossOf = (probability: number): number =>
  -Math.log(Math.max(probability, SMALLEST_PROBABILITY));

/** An outcome keeps a suggestion after the first only if it has at least this probability. */
export const SMALLEST_KEPT_PROBABILITY = 0.005;

export type ScoredCategory = readonly [category: number, probability: number];

/** How one document fared. Categories are positions in a list that comes with the outcomes. */
export interface Outcome {
  /** The document's number: a position in a list, or a database id. The function that returns the outcome says which. */
  readonly document: number;
  readonly actual: readonly number[];
  /** Empty where the model abstained, or assigned no topic. */
  readonly predicted: readonly number[];
  /** The likely categories or, from a multi-label model, the assigned ones. Empty for a model without probabilities. */
  readonly suggestions: readonly ScoredCategory[];
  /** The probability of the first suggestion. */
  readonly probability: number | null;
  /** The place of the first right suggestion, from 1 to JUDGED_RANKS. */
  readonly rank: number | null;
  readonly logLoss: number | null;
  /** The group with the highest router margin. */
  readonly routedTo: number | null;
  readonly wasTrainedOn: boolean;
  /** Only for a held-out document that has copies or variants: a number that they share. */
  readonly product?: number;
}

export interface JudgedCategory {
  readonly path: CategoryPath;
  /** Null where the model lacks the category. */
  readonly group: number | null;
}

/** How documents were held out from a training. */
export interface HoldOut {
  /** The share of all the documents that were held out, in one fold or another. */
  readonly share: number;
  readonly foldCount: number;
}

/** The outcomes of a set of documents, with the categories that they refer to. Every metric is computed from this. */
export interface Judgement {
  readonly categories: readonly JudgedCategory[];
  readonly outcomes: readonly Outcome[];
  /** Only for a training's held-out documents. */
  readonly holdOut?: HoldOut;
  /** How many of the documents were picked as doubtful. A training holds none of those out. */
  readonly doubtfulPickCount?: number;
}

export function isRight({ actual, predicted }: Outcome): boolean {
  return actual.length === predicted.length && actual.every((category) => predicted.includes(category));
}

/** A document to evaluate on, with its labels. */
export type TestCase = Pick<Outcome, 'document' | 'actual'>;

export function unanswered({ document, actual }: TestCase): Outcome {
  return {
    document,
    actual,
    predicted: [],
    suggestions: [],
    probability: null,
    rank: null,
    logLoss: null,
    routedTo: null,
    wasTrainedOn: false,
  };
}

export function likelyOf({ categories, probabilities, length }: Ranking): ScoredCategory[] {
  const chances: ScoredCategory[] = [];
  for (
    let rank = 0;
    rank < length && (rank === 0 || probabilities[rank] >= SMALLEST_KEPT_PROBABILITY);
    rank++
  )
    chances.push([categories[rank], probabilities[rank]]);
  return chances;
}

export function rankOf(actual: readonly number[], { categories, length }: Ranking): number | null {
  return categories.subarray(0, length).findIndex((category) => actual.includes(category)) + 1 || null;
}

/** The outcomes with only the first of each product, since its other documents tell little more. */
export function oncePerProduct(outcomes: readonly Outcome[]): Outcome[] {
  const seen = new Set<number>();
  return outcomes.filter(({ product }) => product === undefined || seen.size < seen.add(product).size);
}
