// Where a model's categories stand in a tree that may have changed since it was trained.
import { categoryKey, type CategoryPath } from './document.js';
import type { Chance, Judgement, Outcome } from './evaluation/outcome.js';
import { surprise } from './evaluation/outcome.js';
import { ListNumbering, startsWith } from './lists.js';

/** The leader of a category that may not be an answer. */
export const CLOSED = -1;

export interface Placement {
  /** Today's path of each of the model's categories. Merged ones share a path. */
  readonly paths: readonly CategoryPath[];
  /** For each category, the one that answers for all with its path, or CLOSED. Null where each is its own. */
  readonly leaders: Int32Array | null;
}

export function placementOf(
  paths: readonly CategoryPath[],
  isOpen: (category: number) => boolean = () => true,
): Placement {
  const firsts = new Map<string, number>();
  const leaders = Int32Array.from(paths, (path, category) => {
    if (!isOpen(category)) return CLOSED;
    const leader = firsts.get(categoryKey(path)) ?? category;
    firsts.set(categoryKey(path), leader);
    return leader;
  });
  return { paths, leaders: leaders.every((leader, category) => leader === category) ? null : leaders };
}

const unchanged = new WeakMap<object, Placement>();

/** The categories as the model learnt them. */
export function ownPlacement({ categories }: { categories: readonly { path: CategoryPath }[] }): Placement {
  const placement = unchanged.get(categories) ?? placementOf(categories.map(({ path }) => path));
  unchanged.set(categories, placement);
  return placement;
}

/** The leaders, with every category outside these branches closed. */
export function leadersWithin({ paths, leaders }: Placement, branches: readonly CategoryPath[]): Int32Array {
  return Int32Array.from(paths, (path, category) =>
    branches.some((branch) => startsWith(path, branch)) ? (leaders?.[category] ?? category) : CLOSED,
  );
}

/** Merged categories add up. Topics do not exclude each other, so a merged topic is as likely as its likeliest part. */
export function mergeChances(
  chances: readonly Chance[],
  leaderOf: (category: number) => number,
  isMultiLabel: boolean,
): Chance[] {
  const totals = new Map<number, number>();
  for (const [category, probability] of chances) {
    const leader = leaderOf(category);
    const before = totals.get(leader) ?? 0;
    if (leader !== CLOSED)
      totals.set(leader, isMultiLabel ? Math.max(before, probability) : Math.min(before + probability, 1));
  }
  return [...totals].sort((a, b) => b[1] - a[1]);
}

/** The outcomes as they would be today, with each path listed once. The judgement's first categories are the model's. */
export function placeJudgement(
  { categories, outcomes }: Judgement,
  { paths, leaders }: Placement,
  isMultiLabel: boolean,
): Judgement {
  const today = categories.map(({ path, group }, at) => ({ path: paths.at(at) ?? path, group }));
  if (!leaders) return { categories: today, outcomes };

  const numbering = new ListNumbering<string>();
  const numbers = today.map(({ path }) => numbering.of(path));
  const placed = numbering.lists.map((_, number) => today[numbers.indexOf(number)]);
  const answerFor = (category: number): number => (leaders[category] === CLOSED ? CLOSED : numbers[category]);
  const served = new Set(today.map(({ group }, at) => [numbers[at], group].join()));

  function place(outcome: Outcome): Outcome {
    const actual = [...new Set(outcome.actual.map((category) => numbers[category]))];
    const suggestions = mergeChances(outcome.suggestions, answerFor, isMultiLabel);
    const isRoutedWell = served.has([actual[0], outcome.routedTo].join());
    const routedTo = isRoutedWell ? placed[actual[0]].group : outcome.routedTo;
    const rightAt = suggestions.findIndex(([category]) => actual.includes(category));
    if (isMultiLabel || suggestions.length === 0) {
      const predicted = [...new Set(outcome.predicted.map(answerFor))].filter((each) => each !== CLOSED);
      const rank = actual.includes(predicted[0]) ? 1 : outcome.rank;
      return { ...outcome, actual, predicted, suggestions, routedTo, rank };
    }
    return {
      ...outcome,
      actual,
      suggestions,
      routedTo,
      predicted: [suggestions[0][0]],
      probability: suggestions[0][1],
      rank: rightAt >= 0 ? rightAt + 1 : outcome.rank === 1 ? null : outcome.rank,
      logLoss: rightAt >= 0 ? surprise(suggestions[rightAt][1]) : outcome.logLoss,
    };
  }
  return { categories: placed, outcomes: outcomes.map(place) };
}
