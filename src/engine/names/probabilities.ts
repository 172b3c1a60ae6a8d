// Turns the scores of a model with few labels into probabilities.
import type { Outcome } from '../evaluation/outcome.js';
import { leadingProbability, MAX_LOG_ODDS } from '../kinds/single-label/scoring/decider.js';
import { Choices, fitChoices, sigmoid, type Sigmoid } from '../learners/logit/choice-model.js';

export const UNCALIBRATED: Sigmoid = { slope: 1, offset: 0 };
const PRIOR = { means: [UNCALIBRATED.slope, UNCALIBRATED.offset], deviations: [0.2, 0.5] };
const SMALLEST_SLOPE = 0.1;
/** Keeps every probability within the range of 32-bit floats. */
const LEAST_LOG_ODDS = -60;

export const logOddsOf = (probability: number): number =>
  Math.min(Math.max(Math.log(probability / (1 - probability)), -MAX_LOG_ODDS), MAX_LOG_ODDS);

/** In place: a softmax, after which the winner's probability is calibrated and the others share the rest. */
export function toProbabilities(
  scores: Float32Array,
  temperature: number,
  { slope, offset }: Sigmoid,
): Float32Array {
  let winner = 0;
  for (let at = 1; at < scores.length; at++) if (scores[at] > scores[winner]) winner = at;
  const best = scores[winner];
  let [rest, runnerUp] = [0, 0];
  for (let at = 0; at < scores.length; at++) {
    const odds = at === winner ? 0 : Math.exp(Math.max((scores[at] - best) / temperature, LEAST_LOG_ODDS));
    rest += scores[at] = odds;
    if (odds > runnerUp) runnerUp = odds;
  }
  const probability = leadingProbability(sigmoid(offset - slope * Math.log(rest)), rest, runnerUp);
  const scale = (1 - probability) / (rest || 1);
  for (let at = 0; at < scores.length; at++) scores[at] *= scale;
  scores[winner] = probability;
  return scores;
}

/** The outcomes must be uncalibrated. Without any, it changes nothing. */
export function fitCalibration(outcomes: readonly Outcome[]): Sigmoid {
  const events = new Choices(PRIOR.means.length);
  for (const { probability, rank } of outcomes)
    if (probability !== null) events.addEvent([logOddsOf(probability), 1], rank === 1);
  const [slope, offset] = fitChoices(events, PRIOR);
  return { slope: Math.max(slope, SMALLEST_SLOPE), offset };
}
