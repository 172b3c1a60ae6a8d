// Joins the machines' suggestions with the categories that a model knows only by name.
import type { TextInput } from '../base/document.js';
import type { OpenEncoder } from '../base/encoder.js';
import { Ranking } from '../base/ranking.js';
import type { ScoredCategory } from '../evaluation/outcome.js';
import { CLOSED, mergeSuggestions, type Placement } from '../evaluation/placement.js';
import { kindOf } from '../kinds/choose-kind.js';
import { machineCategoryCount, type Model } from '../model/model.js';
import { openGate } from '../names/gate.js';
import { visitNameScores } from './name-scores.js';

/** What stands for the probability of a winner that has none. */
export const WINNER_PROBABILITY = 0.85;
/** A named topic is assigned from this probability on, and so is a named category where the machines have no answer. */
const LIKELY = 0.5;

/** What a model says of one text. */
export interface Suggestions {
  readonly ranked: readonly ScoredCategory[];
  /** Only from a multi-label model. They lead `ranked`. */
  readonly assigned?: readonly ScoredCategory[];
}

export interface Joining {
  readonly text: TextInput;
  readonly fromMachines: Suggestions;
  /** Of the machines' best category, whether or not it is open. Zero where they have no answer. */
  readonly probability: number;
}

export const hasNamedCategories = (model: Model, { paths }: Placement): boolean =>
  model.names !== null && paths.length > machineCategoryCount(model);

function asTopics({ ranked, assigned = [] }: Suggestions, named: readonly ScoredCategory[]): Suggestions {
  const others = named.filter(([topic]) => !ranked.some(([own]) => own === topic));
  const all = [...assigned, ...others.filter(([, probability]) => probability >= LIKELY)].sort(
    (a, b) => b[1] - a[1],
  );
  const rest = [...ranked, ...others].filter(([topic]) => !all.some(([own]) => own === topic));
  return { ranked: [...all, ...rest.sort((a, b) => b[1] - a[1])], assigned: all };
}

/** `share` is the part of the probability that the machines' categories keep. A text that names leave as it is gets no call. */
export function visitJoined(
  model: Model,
  placement: Placement,
  cases: readonly Joining[],
  request: {
    readonly top: number;
    readonly representatives: Int32Array | null;
    readonly openEncoder: OpenEncoder;
  },
  visit: (joined: Suggestions, at: number, share: number, named: Float32Array) => void,
): Promise<void> {
  const learntCount = machineCategoryCount(model);
  const representativeOf = (category: number): number => request.representatives?.[category] ?? category;
  const best = new Ranking(request.top);
  return visitNameScores(
    model,
    placement,
    cases.map(({ text }) => text),
    request.openEncoder,
    ({ total: scores }, at) => {
      const { fromMachines, probability } = cases[at];
      const share = openGate(
        scores,
        learntCount,
        probability,
        (model.names as NonNullable<Model['names']>).matching.weights,
      );
      if (probability === 0 && fromMachines.ranked.length === 0 && 1 - share < LIKELY) return;
      best.clear();
      for (let category = learntCount; category < scores.length; category++)
        if (representativeOf(category) !== CLOSED) best.offer(category, scores[category]);
      const named = Array.from(best.categories.subarray(0, best.length), (each): ScoredCategory => [
        each,
        scores[each],
      ]);
      const merged = (all: ScoredCategory[]) =>
        mergeSuggestions(all, representativeOf, kindOf(model.settings));
      if (model.topics) return visit(asTopics(fromMachines, merged(named)), at, 1, scores);
      const scaled = fromMachines.ranked.map(([category, own]): ScoredCategory => [category, share * own]);
      visit({ ranked: merged([...scaled, ...named]) }, at, share, scores);
    },
  );
}
