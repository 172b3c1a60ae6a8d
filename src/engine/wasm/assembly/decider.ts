// Turns a row's candidates into calibrated probabilities, and ranks them. `kinds/single-label/scoring/decider.ts` is the caller.
import { doubleAt, intAt, setDouble, setInt } from './arrays';
import { categoryCount, findCandidate, layout, listCandidates, sigmoid } from './candidates';

const MAX_LOG_ODDS: f64 = 30;
const WINNING_EDGE = 1 + 1e-9;
const CLOSED = -1;
const EXCLUDED_CATEGORY = -3;

/** The addresses of doubles. `decider.ts` describes them, and fills both classes in this order. */
@unmanaged
class Shares {
  winnerSigmoid: usize;
  ofCategory: usize;
  largestInGroup: usize;
}

/** Which categories may be answers. */
@unmanaged
class Openings {
  /** By category: itself or CLOSED, or −2 − n for a category of the nth merged set. */
  standings: usize;
  /** By group: the share of its open categories together, and the largest share of one that is not merged. */
  openShares: usize;
  largestShares: usize;
  /** The categories that are in a merged set, each followed by its group. */
  merged: usize;
  mergedCount: i32;
  /** By merged set: its representative, and room for its total. */
  representatives: usize;
  totals: usize;
  setCount: i32;
  /** By group: room for its probability while it is out of play. */
  groupProbabilities: usize;
}

let shares = changetype<Shares>(0);
let count = 0;
/** Of the last row: the winner's log odds before the final calibration. */
export let rawLogOdds: f64 = 0;
let winner = 0;

// The ranking that is being filled: the most probable categories offered so far. Ties go to the earlier offer.
let ranked: usize = 0;
let rankedProbabilities: usize = 0;
let rankedCount = 0;
let top = 0;
/** What an offer must beat. */
let lowest: f64 = 0;

export function useShares(addresses: Shares): void {
  shares = addresses;
}

/** Replaces the score of each of the row's candidates with its probability. No group out of play may beat the winner. */
export function decideRow(row: i32): void {
  count = listCandidates(row);
  const values = layout.values;
  winner = 0;
  let best = doubleAt(values, 0);
  for (let at = 1; at < categoryCount; at++) {
    if (doubleAt(values, at) > best) best = doubleAt(values, (winner = at));
  }
  let rest: f64 = 0;
  let runnerUp: f64 = 0;
  for (let at = 0; at < count; at++) {
    if (at == winner) continue;
    const lag = doubleAt(values, at) - best;
    const odds = lag < 0 ? Math.exp(lag) : 1;
    const ofOne = at < categoryCount ? odds : odds * doubleAt(shares.largestInGroup, intAt(layout.ids, at));
    setDouble(values, at, odds);
    rest += odds;
    runnerUp = select(ofOne, runnerUp, ofOne > runnerUp);
  }
  rawLogOdds = min(-Math.log(rest), MAX_LOG_ODDS);
  const calibrated = sigmoid(doubleAt(shares.winnerSigmoid, 0) * rawLogOdds + doubleAt(shares.winnerSigmoid, 1));
  const probability = leadingProbability(calibrated, rest, runnerUp);
  const scale = rest > 0 ? (1 - probability) / rest : 0;
  for (let at = 0; at < count; at++) setDouble(values, at, doubleAt(values, at) * scale);
  setDouble(values, winner, probability);
}

/** As in `decider.ts`. */
@inline
function leadingProbability(calibrated: f64, rest: f64, runnerUp: f64): f64 {
  return rest == 0 ? 1 : max(calibrated, (WINNING_EDGE * runnerUp) / (rest + runnerUp));
}

/** For the last row. */
export function probabilityOf(category: i32, group: i32): f64 {
  const at = findCandidate(count, category, group);
  return at < 0 ? 0 : doubleAt(layout.values, at) * (at < categoryCount ? 1 : doubleAt(shares.ofCategory, category));
}

/** Writes the last row's probability of each category to `out`, which starts as zeros. */
export function spreadProbabilities(out: usize): void {
  for (let at = 0; at < count; at++) {
    const id = intAt(layout.ids, at);
    if (at < categoryCount) setDouble(out, id, doubleAt(layout.values, at));
    else for (let member = intAt(layout.groupStart, id); member < intAt(layout.groupStart, id + 1); member++) {
      const category = intAt(layout.members, member);
      setDouble(out, category, doubleAt(layout.values, at) * doubleAt(shares.ofCategory, category));
    }
  }
}

function insert(category: i32, probability: f64): void {
  let at = rankedCount < top ? rankedCount++ : top - 1;
  for (; at > 0 && doubleAt(rankedProbabilities, at - 1) < probability; at--) {
    setInt(ranked, at, intAt(ranked, at - 1));
    setDouble(rankedProbabilities, at, doubleAt(rankedProbabilities, at - 1));
  }
  setInt(ranked, at, category);
  setDouble(rankedProbabilities, at, probability);
  if (rankedCount == top) lowest = doubleAt(rankedProbabilities, top - 1);
}

/** Returns the probability, or zero for a closed category. */
@inline
function offerInPlay(openings: Openings, at: i32): f64 {
  const standing = intAt(openings.standings, intAt(layout.ids, at));
  const probability = doubleAt(layout.values, at);
  if (standing == CLOSED) return 0;
  if (standing < 0) setDouble(openings.totals, -2 - standing, doubleAt(openings.totals, -2 - standing) + probability);
  else if (probability > lowest) insert(standing, probability);
  return probability;
}

/** Ranks the last row's open categories, with merged ones as one, and returns the probability of them all. */
function rank(openings: Openings): f64 {
  rankedCount = 0;
  lowest = -1;
  for (let set = 0; set < openings.setCount; set++) setDouble(openings.totals, set, 0);
  let total = offerInPlay(openings, winner);
  for (let at = 0; at < categoryCount; at++) if (at != winner) total += offerInPlay(openings, at);
  for (let at = categoryCount; at < count; at++) {
    const group = intAt(layout.ids, at);
    const probability = doubleAt(layout.values, at);
    total += probability * doubleAt(openings.openShares, group);
    setDouble(openings.groupProbabilities, group, probability);
    if (probability * doubleAt(openings.largestShares, group) <= lowest) continue;
    for (let member = intAt(layout.groupStart, group); member < intAt(layout.groupStart, group + 1); member++) {
      const category = intAt(layout.members, member);
      const own = probability * doubleAt(shares.ofCategory, category);
      if (own > lowest && intAt(openings.standings, category) >= 0) insert(category, own);
    }
  }
  if (openings.setCount > 0) rankMerged(openings);
  return total;
}

function rankMerged(openings: Openings): void {
  for (let at = 0; at < openings.mergedCount; at++) {
    const category = intAt(openings.merged, 2 * at);
    const set = -2 - intAt(openings.standings, category);
    const ofGroup = doubleAt(openings.groupProbabilities, intAt(openings.merged, 2 * at + 1));
    setDouble(openings.totals, set, doubleAt(openings.totals, set) + ofGroup * doubleAt(shares.ofCategory, category));
  }
  memory.fill(openings.groupProbabilities, 0, <usize>layout.groupCount << 3);
  for (let set = 0; set < openings.setCount; set++) {
    const total = min(doubleAt(openings.totals, set), 1);
    if (total > lowest) insert(intAt(openings.representatives, set), total);
  }
}

/** Writes `capacity` ranks and an open total for each of the `rowCount` rows listed at `rows`, in that order. */
export function rankRows(
  rows: usize,
  rowCount: i32,
  openings: Openings,
  capacity: i32,
  categories: usize,
  probabilities: usize,
  openTotals: usize,
): void {
  top = capacity;
  for (let at = 0; at < rowCount; at++) {
    const row = intAt(rows, at);
    decideRow(row);
    ranked = categories + (<usize>(at * top) << 2);
    rankedProbabilities = probabilities + (<usize>(at * top) << 3);
    setInt(ranked, 0, EXCLUDED_CATEGORY);
    setDouble(openTotals, at, rank(openings));
  }
}
