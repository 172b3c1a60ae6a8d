import { Ranking, type Ranker } from '../base/ranking.js';
import { JUDGED_RANKS, type Outcome } from '../evaluation/outcome.js';
import { rankedOutcome } from '../kinds/single-label/scoring/decider.js';

export function rankInto<Into extends Ranker>(ranker: Into, probabilities: Float32Array, first = 0): Into {
  ranker.clear();
  for (let category = first; category < probabilities.length; category++)
    ranker.offer(category, probabilities[category]);
  return ranker;
}

/** `outcome` with the answer that these probabilities give. */
export function outcomeWith(outcome: Outcome, probabilities: Float32Array): Outcome {
  const ranking = rankInto(new Ranking(JUDGED_RANKS), probabilities);
  return rankedOutcome(outcome, ranking, probabilities.at(outcome.actual.at(0) ?? Infinity) ?? 0);
}
