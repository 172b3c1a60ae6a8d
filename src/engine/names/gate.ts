// Beside machines that have learnt some categories from examples: the chance that a text belongs to one of the others.
// A name wins where it fits much better than the name of any learnt category, and the machines are in doubt.
import { logOddsOf } from './probabilities.js';
import type { NameWeights } from './weights.js';

/** Up to this many categories without examples each get the odds that `gateOffset` gives. More have to share them. */
const FULL_ODDS_COUNT = 10;
/** The log odds of the machines' answer count within this range. */
const [LEAST_CERTAINTY, MOST_CERTAINTY] = [-2, 8];

/**
 * In place: turns the name scores of the categories after the first `learntCount` into probabilities. Returns the
 * probability that is left for the learnt ones. `probability` is that of the machines' answer.
 */
export function openGate(
  scores: Float32Array,
  learntCount: number,
  probability: number,
  weights: NameWeights,
): number {
  const rival = scores.subarray(0, learntCount).reduce((best, score) => Math.max(best, score));
  const certainty = Math.min(Math.max(logOddsOf(probability), LEAST_CERTAINTY), MOST_CERTAINTY);
  const crowding = Math.log(Math.max((scores.length - learntCount) / FULL_ODDS_COUNT, 1));
  const offset =
    weights.gateOffset + weights.gateRival * rival + weights.gateCertainty * certainty - crowding;
  let total = 1;
  for (let at = learntCount; at < scores.length; at++)
    total += scores[at] = Math.exp(weights.gateName * scores[at] + offset);
  for (let at = learntCount; at < scores.length; at++) scores[at] /= total;
  return 1 / total;
}
