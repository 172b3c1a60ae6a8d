// Turns the scores of a model with few labels into probabilities.
import type { Outcome } from '../evaluation/outcome.js';
import { leadingProbability, MAX_LOG_ODDS } from '../kinds/single-label/scoring/decider.js';
import { Choices, fitChoices, sigmoid, type Sigmoid } from '../learners/logit/choice-model.js';
import type { Scores } from './name-matcher.js';
import type { NameWeights } from './weights.js';

export const UNCALIBRATED: Sigmoid = { slope: 1, offset: 0 };
const PRIOR = { means: [UNCALIBRATED.slope, UNCALIBRATED.offset], deviations: [0.3, 0.5] };
const SMALLEST_SLOPE = 0.1;
/** Keeps every probability within the range of 32-bit floats. */
const LEAST_LOG_ODDS = -60;
const NEGLIGIBLE_LOG_ODDS = 10;

export const logOddsOf = (probability: number): number =>
  Math.min(Math.max(Math.log(probability / (1 - probability)), -MAX_LOG_ODDS), MAX_LOG_ODDS);

/** Beyond these log odds, the scores and the names say nothing more about being right. */
const SCORE_RANGE = [-9, 12];
const NAME_RANGE = [-6, 4];

const within = (value: number, [least, most]: readonly number[]): number =>
  Math.min(Math.max(value, least), most);

function logOddsByName(byName: Float32Array, winner: number, temperature: number): number {
  // In a large tree, most categories are too far behind to count.
  const least = byName[winner] - NEGLIGIBLE_LOG_ODDS * temperature;
  let odds = 0;
  for (let at = 0; at < byName.length; at++)
    if (byName[at] > least && at !== winner) odds += Math.exp((byName[at] - byName[winner]) / temperature);
  return -Math.log(odds);
}

/**
 * In place of `total`: a softmax, after which the winner's probability is calibrated and the others share the rest. A
 * crowd of like texts can agree on a wrong category, so the winner is less sure where its name does not lead too.
 */
export function toProbabilities(
  { total: scores, byName }: Scores,
  weights: NameWeights,
  { slope, offset }: Sigmoid,
): Float32Array {
  let winner = 0;
  for (let at = 1; at < scores.length; at++) if (scores[at] > scores[winner]) winner = at;
  const [best, { temperature }] = [scores[winner], weights];
  let [rest, runnerUp] = [0, 0];
  for (let at = 0; at < scores.length; at++) {
    const odds = at === winner ? 0 : Math.exp(Math.max((scores[at] - best) / temperature, LEAST_LOG_ODDS));
    rest += scores[at] = odds;
    if (odds > runnerUp) runnerUp = odds;
  }
  const logOdds =
    weights.scoreOdds * within(-Math.log(rest), SCORE_RANGE) +
    weights.nameOdds * within(logOddsByName(byName, winner, weights.nameTemperature), NAME_RANGE) +
    weights.oddsOffset;
  const probability = leadingProbability(sigmoid(slope * logOdds + offset), rest, runnerUp);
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
