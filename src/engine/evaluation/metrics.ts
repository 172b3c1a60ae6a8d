import { PathNumbering, type CategoryPath } from '../base/paths.js';
import { fScore, mean, noCounts, ratio, type Counts, type Interval } from '../base/statistics.js';
import { accuracyInterval } from './accuracy-interval.js';
import { groupErrors, mistakesOf, type Confusion, type ConfusionCell, type GroupErrors } from './mistakes.js';
import { isRight, JUDGED_RANKS, type Judgement } from './outcome.js';
import {
  calibrationError,
  coverageCurve,
  reliabilityBins,
  type CoveragePoint,
  type ReliabilityBin,
} from './reliability.js';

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

/** Every share runs from 0 to 1. An abstention counts as an error. Macro means are over the categories with support. */
export interface Metrics {
  /** The share of documents with exactly the right categories. */
  readonly accuracy: number;
  readonly macroPrecision: number;
  readonly macroRecall: number;
  readonly macroF1: number;
  readonly microPrecision: number;
  readonly microRecall: number;
  readonly microF1: number;
  /** The hierarchical metrics count a category together with its ancestors, so a near miss earns partial credit. */
  readonly hierarchicalPrecision: number;
  readonly hierarchicalRecall: number;
  readonly hierarchicalF1: number;
  /** How often the router's first choice was the right group. Null for a model of one group. */
  readonly routerAccuracy: number | null;
  /** The expected calibration error of the first suggestion, over 15 equal bins. Null without probabilities. */
  readonly calibrationError: number | null;
  /** The mean of −ln P(the right answer), over the documents that were answered. Null without probabilities. */
  readonly logLoss: number | null;
}

export const METRIC_NAMES = [
  'accuracy',
  'macroPrecision',
  'macroRecall',
  'macroF1',
  'microPrecision',
  'microRecall',
  'microF1',
  'hierarchicalPrecision',
  'hierarchicalRecall',
  'hierarchicalF1',
  'routerAccuracy',
  'calibrationError',
  'logLoss',
] as const satisfies readonly (keyof Metrics)[];

export interface Evaluation extends Metrics {
  /** How many documents were evaluated. */
  readonly documentCount: number;
  /** How many of the evaluated documents have the words of a document that the measured model was trained on. */
  readonly trainedOnCount: number;
  /** A 95% confidence interval for `accuracy`. */
  readonly accuracyInterval: Interval;
  /** For k from 1 to 10: the share of labelled documents with a right category among the first k suggestions. */
  readonly topAccuracies: readonly number[];
  readonly categories: readonly CategoryMetrics[];
  /** The mistakes of one category for another, most frequent first. */
  readonly confusions: readonly Confusion[];
  /**
   * The mistakes that `confusions` lacks: abstentions, and missed or extra topics with no counterpart. Null only in the
   * evaluation of a model file that was saved without them.
   */
  readonly unpairedMistakes: readonly ConfusionCell[] | null;
  readonly groups: readonly GroupErrors[];
  readonly reliability: readonly ReliabilityBin[];
  readonly coverage: readonly CoveragePoint[];
}

export function countByCategory({ categories, outcomes }: Judgement): Counts[] {
  const counts = categories.map(noCounts);
  for (const { actual, predicted } of outcomes) {
    for (const category of actual) counts[category].support++;
    for (const category of predicted) {
      counts[category].answered++;
      if (actual.includes(category)) counts[category].right++;
    }
  }
  return counts;
}

/** The same outcomes, with every category's ancestors as labels and answers too. */
function withAncestors({ categories, outcomes }: Judgement): Judgement {
  const branches = new PathNumbering();
  const lineages = categories.map(({ path }) =>
    path.map((_, depth) => branches.of(path.slice(0, depth + 1))),
  );
  const widen = (members: readonly number[]): readonly number[] =>
    members.length === 1
      ? lineages[members[0]]
      : [...new Set(members.flatMap((category) => lineages[category]))];
  return {
    categories: branches.paths.map((path) => ({ path, group: null })),
    outcomes: outcomes.map((each) => ({
      ...each,
      actual: widen(each.actual),
      predicted: widen(each.predicted),
    })),
  };
}

function pooled(counts: readonly Counts[]): [precision: number, recall: number, f1: number] {
  const sum = (part: keyof Counts): number => counts.reduce((total, each) => total + each[part], 0);
  const [support, answered, right] = [sum('support'), sum('answered'), sum('right')];
  return [ratio(right, answered) ?? 0, ratio(right, support) ?? 0, fScore({ support, answered, right })];
}

/** There must be at least one outcome. */
export function measure(judgement: Judgement): Evaluation {
  const { outcomes } = judgement;
  const counts = countByCategory(judgement);
  const categories = counts.map((each, category) => ({
    path: judgement.categories[category].path,
    precision: ratio(each.right, each.answered),
    recall: ratio(each.right, each.support),
    f1: each.support > 0 ? fScore(each) : null,
    support: each.support,
  }));
  const supported = categories.filter(({ support }) => support > 0);
  const macro = (metric: 'precision' | 'recall' | 'f1'): number =>
    mean(supported.map((each) => each[metric] ?? 0)) ?? 0;
  const [microPrecision, microRecall, microF1] = pooled(counts);
  const [hierarchicalPrecision, hierarchicalRecall, hierarchicalF1] = pooled(
    countByCategory(withAncestors(judgement)),
  );
  const rightCount = outcomes.filter(isRight).length;

  const ranks = outcomes.filter(({ actual }) => actual.length > 0).map(({ rank }) => rank ?? Infinity);
  const groups = groupErrors(judgement);
  const reliability = reliabilityBins(outcomes);
  return {
    documentCount: outcomes.length,
    trainedOnCount: outcomes.filter(({ wasTrainedOn }) => wasTrainedOn).length,
    accuracy: rightCount / outcomes.length,
    accuracyInterval: accuracyInterval(judgement, rightCount / outcomes.length),
    topAccuracies: Array.from(
      { length: JUDGED_RANKS },
      (_, before) => mean(ranks.map((rank) => rank <= before + 1)) ?? 0,
    ),
    macroPrecision: macro('precision'),
    macroRecall: macro('recall'),
    macroF1: macro('f1'),
    microPrecision,
    microRecall,
    microF1,
    hierarchicalPrecision,
    hierarchicalRecall,
    hierarchicalF1,
    routerAccuracy:
      groups.length === 0
        ? null
        : mean(
            outcomes.map(
              ({ actual, routedTo }) =>
                routedTo !== null && routedTo === judgement.categories[actual[0]].group,
            ),
          ),
    calibrationError: calibrationError(reliability),
    logLoss: mean(outcomes.map(({ logLoss }) => logLoss)),
    categories,
    ...mistakesOf(judgement),
    groups,
    reliability,
    coverage: coverageCurve(outcomes),
  };
}
