// Where a model's categories stand in a tree that may have changed since it was trained.
import { startsWith } from '../base/lists.js';
import { pathKey, PathNumbering, type CategoryPath } from '../base/paths.js';
import type { LabelRules } from './label-rules.js';
import type { Judgement, Outcome, ScoredCategory } from './outcome.js';

/** The representative of a category that may not be an answer. */
export const CLOSED = -1;

export interface Placement {
  /** Today's path of each of the model's categories, and then of any that it can answer by name. Merged ones share a path. */
  readonly paths: readonly CategoryPath[];
  /** For each category: the first of the categories merged with it, or CLOSED. Null where none is merged or closed. */
  readonly representatives: Int32Array | null;
  /** Only for a model that answers by name: each category's other words, where they may have changed since training. */
  readonly otherWords?: readonly (readonly string[])[];
}

export function placementOf(
  paths: readonly CategoryPath[],
  isOpen: (category: number) => boolean = () => true,
): Placement {
  const firsts = new Map<string, number>();
  const representatives = Int32Array.from(paths, (path, category) => {
    if (!isOpen(category)) return CLOSED;
    const representative = firsts.get(pathKey(path)) ?? category;
    firsts.set(pathKey(path), representative);
    return representative;
  });
  return {
    paths,
    representatives: representatives.every((representative, category) => representative === category)
      ? null
      : representatives,
  };
}

const unchanged = new WeakMap<object, Placement>();

/** The categories as the model learnt them. */
export function ownPlacement({ categories }: { categories: readonly { path: CategoryPath }[] }): Placement {
  const placement = unchanged.get(categories) ?? {
    paths: categories.map(({ path }) => path),
    representatives: null,
  };
  unchanged.set(categories, placement);
  return placement;
}

/** The representatives, with every category outside these branches closed. */
export function representativesWithin(
  { paths, representatives }: Placement,
  branches: readonly CategoryPath[],
): Int32Array {
  return Int32Array.from(paths, (path, category) =>
    branches.some((branch) => startsWith(path, branch)) ? (representatives?.[category] ?? category) : CLOSED,
  );
}

/** The suggestions with merged categories as one and without closed ones, most probable first. */
export function mergeSuggestions(
  suggestions: readonly ScoredCategory[],
  representativeOf: (category: number) => number,
  rules: LabelRules,
): ScoredCategory[] {
  const totals = new Map<number, number>();
  for (const [category, probability] of suggestions) {
    const representative = representativeOf(category);
    if (representative !== CLOSED)
      totals.set(representative, rules.mergeProbabilities(totals.get(representative) ?? 0, probability));
  }
  return [...totals].sort((a, b) => b[1] - a[1]);
}

/** The outcomes as they would be today, with each path listed once. The judgement's first categories are the model's. */
export function placeJudgement(
  judgement: Judgement,
  { paths, representatives }: Placement,
  rules: LabelRules,
): Judgement {
  const { categories, outcomes } = judgement;
  const today = categories.map(({ path, group }, at) => ({ path: paths.at(at) ?? path, group }));
  if (!representatives) return { ...judgement, categories: today };

  const numbering = new PathNumbering();
  const numbers = today.map(({ path }) => numbering.of(path));
  const placed = numbering.paths.map((_, number) => today[numbers.indexOf(number)]);
  const answerFor = (category: number): number =>
    representatives[category] === CLOSED ? CLOSED : numbers[category];
  const served = new Set(today.map(({ group }, at) => [numbers[at], group].join()));

  function place(outcome: Outcome): Outcome {
    const actual = [...new Set(outcome.actual.map((category) => numbers[category]))];
    const isRoutedWell = served.has([actual[0], outcome.routedTo].join());
    const merged = {
      ...outcome,
      actual,
      predicted: [...new Set(outcome.predicted.map(answerFor))].filter((each) => each !== CLOSED),
      suggestions: mergeSuggestions(outcome.suggestions, answerFor, rules),
      routedTo: isRoutedWell ? placed[actual[0]].group : outcome.routedTo,
    };
    return { ...merged, ...rules.answerAfterMerge(merged) };
  }
  return { ...judgement, categories: placed, outcomes: outcomes.map(place) };
}

/** How many categories can be answers, with merged ones as one. */
export function openCountOf(representatives: Int32Array | null, categoryCount: number): number {
  if (!representatives) return categoryCount;
  let count = 0;
  for (let category = 0; category < representatives.length; category++)
    if (representatives[category] === category) count++;
  return count;
}
