// Lists a row's candidates with their signals. `kinds/single-label/scoring/` describes the observations and the signals.
import { doubleAt, floatAt, intAt, setDouble, setInt } from './arrays';
import { couple } from './coupling';

/** In the order of `SIGNAL_NAMES`. */
const enum Signal {
  RouterMargin,
  CategoryMargin,
  LogLikelihood,
  UpperRouterMargin,
  UpperCategoryMargin,
  UpperLogLikelihood,
  LogCategorySize,
  LogCoupledProbability,
  Eliminated,
  LagBehindBest,
  UnaskedRouterMargin,
  Unasked,
  Count,
}

const NOT_ROUTED = -1;

/** Counts, flags and the addresses of arrays. `candidates.ts` fills it in this order. */
@unmanaged
export class Layout {
  groupCount: i32;
  /** Group g has the `members` from `groupStart[g]` up to `groupStart[g + 1]`. */
  groupStart: usize;
  members: usize;
  logSizes: usize;
  constants: Constants;
  /** Zero where `values` is to hold each candidate's signals as floats, and not its score as a double. */
  weights: usize;
  hasWinnersOnly: i32;
  isTextbook: i32;
  ids: usize;
  values: usize;
  isInPlay: usize;
}

@unmanaged
class Constants {
  routerMarginFloor: f64;
  categoryMarginFloor: f64;
  logLikelihoodFloor: f64;
  pairSlope: f64;
  sizeTilt: f64;
}

@unmanaged
class Observations {
  routerMargins: usize;
  routerStride: i32;
  outputStarts: usize;
  maxGroupsInPlay: i32;
  outputs: usize;
  /** Room to couple the most finalists that any output has. */
  scratch: usize;
}

export let layout = changetype<Layout>(0);
let observed = changetype<Observations>(0);
/** Of the last row: how many candidates are categories. Groups out of play follow them. */
export let categoryCount = 0;

export function useObservations(groups: Layout, observations: Observations): void {
  layout = groups;
  observed = observations;
}

@inline
export function sigmoid(logOdds: f64): f64 {
  return 1 / (1 + Math.exp(-logOdds));
}

@inline
function larger(one: f64, other: f64): f64 {
  return select(one, other, one > other);
}

/** The address of the output of a row's nth group in play, or zero. */
@inline
function outputOf(row: i32, nth: i32): usize {
  const start = nth < observed.maxGroupsInPlay ? intAt(observed.outputStarts, row * observed.maxGroupsInPlay + nth) : NOT_ROUTED;
  return start == NOT_ROUTED ? 0 : observed.outputs + (<usize>start << 2);
}

@inline
function sizeOf(group: i32): i32 {
  return intAt(layout.groupStart, group + 1) - intAt(layout.groupStart, group);
}

/** Returns what the signal adds to the candidate's score, or else notes the signal. `isScored` is a constant at each call. */
@inline
function give(isScored: bool, candidate: i32, signal: Signal, value: f64): f64 {
  if (isScored) return doubleAt(layout.weights, signal) * value;
  store<f32>(layout.values + (<usize>(candidate * Signal.Count + signal) << 2), <f32>value);
  return 0;
}

@inline
function start(isScored: bool, candidate: i32, id: i32): void {
  setInt(layout.ids, candidate, id);
  if (!isScored) for (let signal = 0; signal < Signal.Count; signal++) give(false, candidate, signal, 0);
}

/** Leaves the finalists' probabilities at the start of the scratch space. */
function coupleFinalists(members: usize, finalists: usize, count: i32): void {
  const margins = finalists + (<usize>count << 2);
  const q = observed.scratch + (<usize>count << 3);
  const pairs = q + (<usize>(count * count) << 3);
  let pair = 0;
  for (let second = 1; second < count; second++) {
    const secondSize = doubleAt(layout.logSizes, intAt(members, <i32>floatAt(finalists, second)));
    for (let first = 0; first < second; first++, pair++) {
      const sizeLead = doubleAt(layout.logSizes, intAt(members, <i32>floatAt(finalists, first))) - secondSize;
      setDouble(pairs, pair, sigmoid(layout.constants.pairSlope * floatAt(margins, pair) + layout.constants.sizeTilt * sizeLead));
    }
  }
  couple(pairs, count, q, observed.scratch);
}

/** Adds the members of one output's group from the position `next` on, and returns where they end. */
@inline
function addMembers(isScored: bool, output: usize, routerMargin: f64, bestLikelihood: f64, next: i32): i32 {
  const group = <i32>floatAt(output, 0);
  const size = sizeOf(group);
  const members = layout.members + (<usize>intAt(layout.groupStart, group) << 2);
  const ownMargins = output + 4;
  const likelihoods = ownMargins + (<usize>size << 2);
  const finalistCount = <i32>floatAt(likelihoods, size);
  const finalists = likelihoods + (<usize>(size + 1) << 2);
  const constants = layout.constants;
  if (finalistCount > 1) coupleFinalists(members, finalists, finalistCount);
  let best = -Infinity;
  for (let at = 0; at < finalistCount; at++) best = larger(best, floatAt(ownMargins, <i32>floatAt(finalists, at)));
  let finalist = 0;
  for (let member = 0; member < size; member++) {
    const isFinalist = finalist < finalistCount && <i32>floatAt(finalists, finalist) == member;
    if (!isFinalist && layout.hasWinnersOnly) continue;
    const ownMargin = floatAt(ownMargins, member);
    start(isScored, next, intAt(members, member));
    let score = give(isScored, next, Signal.RouterMargin, routerMargin) + give(isScored, next, Signal.CategoryMargin, ownMargin);
    if (isFinalist && finalistCount > 1)
      score += give(isScored, next, Signal.LogCoupledProbability, Math.log(doubleAt(observed.scratch, finalist)));
    if (isFinalist) finalist++;
    if (!layout.isTextbook) {
      const likelihood = floatAt(likelihoods, member) - bestLikelihood;
      score += give(isScored, next, Signal.LogCategorySize, doubleAt(layout.logSizes, intAt(members, member)));
      score += give(isScored, next, Signal.UpperRouterMargin, larger(routerMargin, constants.routerMarginFloor));
      score += give(isScored, next, Signal.UpperCategoryMargin, larger(ownMargin, constants.categoryMarginFloor));
      score += give(isScored, next, Signal.LogLikelihood, likelihood);
      score += give(isScored, next, Signal.UpperLogLikelihood, larger(likelihood, constants.logLikelihoodFloor));
      if (!isFinalist)
        score += give(isScored, next, Signal.Eliminated, 1) + give(isScored, next, Signal.LagBehindBest, ownMargin - best);
    }
    if (isScored) setDouble(layout.values, next, score);
    next++;
  }
  return next;
}

function bestLikelihoodOf(row: i32): f64 {
  let best = -Infinity;
  for (let nth = 0, output = outputOf(row, 0); output; output = outputOf(row, ++nth)) {
    const size = sizeOf(<i32>floatAt(output, 0));
    for (let member = 0; member < size; member++) best = larger(best, floatAt(output, 1 + size + member));
  }
  return best;
}

@inline
function list(isScored: bool, row: i32): i32 {
  const routerMargins = observed.routerMargins + (<usize>(row * observed.routerStride) << 2);
  const bestLikelihood = bestLikelihoodOf(row);
  let next = 0;
  for (let nth = 0, output = outputOf(row, 0); output; output = outputOf(row, ++nth)) {
    const group = <i32>floatAt(output, 0);
    store<u8>(layout.isInPlay + group, 1);
    next = addMembers(isScored, output, floatAt(routerMargins, group), bestLikelihood, next);
  }
  categoryCount = next;
  for (let group = 0; group < layout.groupCount; group++) {
    const isInPlay = load<u8>(layout.isInPlay + group);
    store<u8>(layout.isInPlay + group, 0);
    if (isInPlay || layout.hasWinnersOnly) continue;
    start(isScored, next, group);
    const score =
      give(isScored, next, Signal.UnaskedRouterMargin, floatAt(routerMargins, group)) + give(isScored, next, Signal.Unasked, 1);
    if (isScored) setDouble(layout.values, next, score);
    next++;
  }
  return next;
}

/** Returns how many candidates the row has. */
export function listCandidates(row: i32): i32 {
  return layout.weights ? list(true, row) : list(false, row);
}

/** The position among the last row's `count` candidates of the one that stands for a category of a group, or −1. */
export function findCandidate(count: i32, category: i32, group: i32): i32 {
  for (let at = 0; at < count; at++) if (intAt(layout.ids, at) == (at < categoryCount ? category : group)) return at;
  return -1;
}
