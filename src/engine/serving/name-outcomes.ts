import type { TextInput } from '../base/document.js';
import type { OpenEncoder } from '../base/encoder.js';
import {
  JUDGED_RANKS,
  logLossOf,
  SMALLEST_KEPT_PROBABILITY,
  type Outcome,
  type ScoredCategory,
} from '../evaluation/outcome.js';
import type { Placement } from '../evaluation/placement.js';
import { machineCategoryCount, type Model } from '../model/model.js';
import { toProbabilities } from '../names/probabilities.js';
import { outcomeWith } from '../names/ranked.js';
import { visitNameScores } from './name-scores.js';
import { hasNamedCategories, visitJoined, WINNER_PROBABILITY, type Joining } from './named-suggestions.js';
import { trainedOnTest } from './trained-on.js';

function joiningOf(model: Model, text: TextInput, { predicted, suggestions, probability }: Outcome): Joining {
  const ranked = model.supportsProbabilities
    ? suggestions
    : predicted.map((each): ScoredCategory => [each, WINNER_PROBABILITY]);
  return {
    text,
    fromMachines: { ranked, assigned: ranked },
    probability: probability ?? ranked.at(0)?.[1] ?? 0,
  };
}

/** The outcomes once names have had their say. `given` are those of the machines or, where there are none, unanswered. */
export async function judgeWithNames(
  model: Model,
  placement: Placement,
  texts: readonly TextInput[],
  given: readonly Outcome[],
  openEncoder: OpenEncoder,
): Promise<Outcome[]> {
  const outcomes = [...given];
  const { names, supportsProbabilities } = model;
  if (!names || !hasNamedCategories(model, placement)) return outcomes;
  if (names.memory) {
    const { calibration } = names.memory;
    const wasTrainedOn = trainedOnTest(model);
    await visitNameScores(model, placement, texts, openEncoder, (scores, at) => {
      const probabilities = toProbabilities(scores, names.matching.weights, calibration);
      outcomes[at] = outcomeWith({ ...given[at], wasTrainedOn: wasTrainedOn(texts[at]) }, probabilities);
    });
    return outcomes;
  }

  const learntCount = machineCategoryCount(model);
  const cases = given.map((outcome, at) => joiningOf(model, texts[at], outcome));
  const request = { top: JUDGED_RANKS, representatives: null, openEncoder };
  await visitJoined(model, placement, cases, request, ({ ranked, assigned }, at, share, named) => {
    const { actual, rank, logLoss } = given[at];
    const label = actual.at(0) ?? Infinity;
    const place =
      ranked.slice(0, supportsProbabilities ? JUDGED_RANKS : 1).findIndex(([each]) => actual.includes(each)) +
      1;
    const likely =
      assigned ??
      ranked
        .slice(0, JUDGED_RANKS)
        .filter(([, own], first) => first === 0 || own >= SMALLEST_KEPT_PROBABILITY);
    const ofLabel =
      label < learntCount ? (logLoss === null ? 0 : share * Math.exp(-logLoss)) : (named.at(label) ?? 0);
    outcomes[at] = {
      ...given[at],
      predicted: (assigned ?? ranked.slice(0, 1)).map(([category]) => category),
      // An outcome lists only likely suggestions, so the rank of an unlikely label is the one among the machines'.
      rank: place || (rank === 1 ? null : rank),
      ...(supportsProbabilities && {
        suggestions: likely,
        probability: ranked[0][1],
        logLoss: assigned ? logLoss : logLossOf(ofLabel),
      }),
    };
  });
  return outcomes;
}
