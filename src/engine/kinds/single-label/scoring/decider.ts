import { Ranking } from '../../../base/ranking.js';
import {
  JUDGED_RANKS,
  likelyOf,
  logLossOf,
  rankOf,
  unanswered,
  type Outcome,
  type TestCase,
} from '../../../evaluation/outcome.js';
import type { Settings } from '../../../settings/fields.js';
import type { Wasm } from '../../../wasm/wasm.js';
import { NO_KNOWN_TERMS, type Answers } from '../../answers.js';
import { groupOfEachCategory, NO_GROUP, type GroupLayout } from '../hierarchy/hierarchy.js';
import type { Calibration } from './calibration.js';
import { Candidates } from './candidates.js';
import { firstGroup, NOT_ROUTED, type Observations } from './observations.js';
import { Openings } from './openings.js';
import { weightList } from './signals.js';

/** Beyond these log odds a double cannot tell the winner's probability from 1. */
export const MAX_LOG_ODDS = 30;
/** Keeps a calibrated winner ahead of the runner-up despite rounding. */
const WINNING_EDGE = 1 + 1e-9;

/**
 * The other candidates share the probability that the winner leaves, so it is kept high enough to stay ahead of them.
 * `rest` and `runnerUp` are the odds against the winner of all others, and of the best of them.
 */
export function leadingProbability(calibrated: number, rest: number, runnerUp: number): number {
  return rest === 0 ? 1 : Math.max(calibrated, (WINNING_EDGE * runnerUp) / (rest + runnerUp));
}

/** `outcome` with the ranking's answer. `labelProbability` is null for a model without probabilities. */
export function rankedOutcome(outcome: Outcome, ranking: Ranking, labelProbability: number | null): Outcome {
  const hasProbabilities = labelProbability !== null;
  return {
    ...outcome,
    predicted: [ranking.categories[0]],
    suggestions: hasProbabilities ? likelyOf(ranking) : [],
    probability: hasProbabilities ? ranking.probabilities[0] : null,
    rank: rankOf(outcome.actual, ranking),
    logLoss: hasProbabilities ? logLossOf(labelProbability) : null,
  };
}

const FIELD_BYTES = 4;
const DOUBLE_BYTES = 8;

/** Turns observations into ranked categories with calibrated probabilities, through `wasm/assembly/decider.ts`. */
export class Decider {
  private readonly candidates: Candidates;
  private readonly wasm: Wasm;
  /** Each category's share of its group's documents. A group out of play divides its probability by these shares. */
  private readonly shares: Float64Array;
  private readonly groupOf: Int32Array;
  private readonly judged: Ranking;
  private readonly allOpen: number;
  /** The addresses of room for one row's number, and for its probabilities, open total and ranked categories. */
  private readonly oneRow: { row: number; probabilities: number; total: number; categories: number };

  constructor(
    private readonly layout: GroupLayout,
    private readonly settings: Settings,
    { pairSigmoid, signalWeights, winnerSigmoid }: Calibration,
    lent?: Wasm,
  ) {
    const { groups, categorySizes } = layout;
    this.candidates = new Candidates(
      layout,
      settings,
      pairSigmoid,
      Float64Array.from(weightList(signalWeights)),
      lent,
    );
    const wasm = (this.wasm = this.candidates.wasm);
    this.groupOf = groupOfEachCategory(layout);
    this.judged = new Ranking(settings.probabilities ? JUDGED_RANKS : 1);
    this.shares = new Float64Array(categorySizes.length);
    const largestShares = Float64Array.from(groups, (members) => {
      const total = members.reduce((sum, category) => sum + categorySizes[category] + 1, 0);
      return Math.max(
        ...members.map((category) => (this.shares[category] = (categorySizes[category] + 1) / total)),
      );
    });
    const arrays = [Float64Array.of(winnerSigmoid.slope, winnerSigmoid.offset), this.shares, largestShares];
    wasm.simd.useShares(wasm.record(...arrays.map((array) => wasm.copyIn(array))));
    this.allOpen = this.openingsOf(null).copyInto(wasm);
    const [row, probabilities, total, categories] = [1, categorySizes.length, 1, categorySizes.length].map(
      (count) => wasm.allocate(count * DOUBLE_BYTES),
    );
    this.oneRow = { row, probabilities, total, categories };
  }

  /** The last winner's log odds before the final calibration. */
  get rawLogOdds(): number {
    return this.wasm.simd.rawLogOdds.value;
  }

  openingsOf(representatives: Int32Array | null): Openings {
    return new Openings(this.layout, this.shares, representatives);
  }

  /** Answers the routed rows, and returns each one's probability of all open categories together. */
  answer(observations: Observations, answers: Answers, openings?: Openings): Float64Array {
    const { wasm } = this;
    const { rows } = observations;
    const { top } = answers;
    this.candidates.open(observations);
    return wasm.borrow(() => {
      const [list, open] = [wasm.copyIn(rows), openings?.copyInto(wasm) ?? this.allOpen];
      const slotCount = rows.length * top;
      const [ranked, totals] = [slotCount * FIELD_BYTES, rows.length * DOUBLE_BYTES].map((bytes) =>
        wasm.allocate(bytes),
      );
      const rankedProbabilities = wasm.allocateZeroed(slotCount * DOUBLE_BYTES);
      const categories = wasm.ints(ranked, slotCount).fill(NO_KNOWN_TERMS);
      const probabilities = wasm.doubles(rankedProbabilities, slotCount);
      wasm.simd.rankRows(list, rows.length, open, top, ranked, rankedProbabilities, totals);
      // Nearly all rows are routed, so they are copied in runs.
      for (let first = 0, end = 1; first < rows.length; first = end++) {
        while (rows[end] === rows[end - 1] + 1) end++;
        answers.categories.set(categories.subarray(first * top, end * top), rows[first] * top);
        answers.probabilities.set(probabilities.subarray(first * top, end * top), rows[first] * top);
      }
      return wasm.doubles(totals, rows.length).slice();
    });
  }

  /** The row must be one of those that were routed. */
  decide(observations: Observations, row: number, ranking: Ranking): void {
    const { wasm, oneRow } = this;
    const top = Math.min(ranking.categories.length, this.shares.length);
    this.candidates.open(observations);
    wasm.fields[oneRow.row / FIELD_BYTES] = row;
    const categories = wasm.ints(oneRow.categories, top).fill(NO_KNOWN_TERMS);
    wasm.simd.rankRows(
      oneRow.row,
      1,
      this.allOpen,
      top,
      oneRow.categories,
      oneRow.probabilities,
      oneRow.total,
    );
    ranking.categories.set(categories);
    ranking.probabilities.set(wasm.doubles(oneRow.probabilities, top));
    ranking.length = categories.includes(NO_KNOWN_TERMS) ? categories.indexOf(NO_KNOWN_TERMS) : top;
  }

  /** Sets `probabilities` to those of every category, for a row that was routed. */
  spread(observations: Observations, row: number, probabilities: Float64Array): void {
    const { wasm, oneRow } = this;
    this.candidates.open(observations);
    const all = wasm.doubles(oneRow.probabilities, this.shares.length).fill(0);
    wasm.simd.decideRow(row);
    wasm.simd.spreadProbabilities(oneRow.probabilities);
    probabilities.set(all);
  }

  judge(observations: Observations, row: number, given: TestCase): Outcome {
    if (firstGroup(observations, row) === NOT_ROUTED) return unanswered(given);
    this.decide(observations, row, this.judged);
    return rankedOutcome(
      { ...unanswered(given), routedTo: firstGroup(observations, row) },
      this.judged,
      this.settings.probabilities ? this.probabilityOf(given.actual.at(0) ?? Infinity) : null,
    );
  }

  private probabilityOf(category: number): number {
    const group = this.groupOf.at(category) ?? NO_GROUP;
    return group === NO_GROUP ? 0 : this.wasm.simd.probabilityOf(category, group);
  }
}
