// Routes rows to experts, and writes the experts' outputs. `kinds/single-label/scoring/observations.ts` describes those.
import { floatAt, intAt, setInt } from './arrays';
import { List } from './list';

const NOT_ROUTED = -1;

/** Lists the position of the best margin at `best`, and then of at most `most` − 1 within `gap` of it. Ties go to the earlier. */
function pickBest(margins: usize, count: i32, gap: f64, most: i32, best: usize): i32 {
  let highest = floatAt(margins, 0);
  for (let at = 1; at < count; at++) highest = select(floatAt(margins, at), highest, floatAt(margins, at) > highest);
  const lowest = highest - max(gap, 0);
  let found = 0;
  for (let at = 0; at < count; at++) {
    const margin = floatAt(margins, at);
    if (margin < lowest || (found == most && margin <= floatAt(margins, intAt(best, most - 1)))) continue;
    let rank = found < most ? found++ : most - 1;
    for (; rank > 0 && floatAt(margins, intAt(best, rank - 1)) < margin; rank--) setInt(best, rank, intAt(best, rank - 1));
    setInt(best, rank, at);
  }
  return found;
}

/**
 * Gives each listed row up to `most` of its `perRow` places, one for each group in play. Group g gets the `places` from
 * `groupStart[g]` up to `groupStart[g + 1]`, and `placedRows` has their rows. `groupStart` starts as `groupCount` + 2 zeros,
 * and `chosen` has room for `most` groups for each row.
 */
export function routeRows(
  margins: usize,
  stride: i32,
  groupCount: i32,
  rows: usize,
  rowCount: i32,
  gap: f64,
  most: i32,
  perRow: i32,
  chosen: usize,
  groupStart: usize,
  places: usize,
  placedRows: usize,
): void {
  // A counting sort. Counts go to [group + 2] and the write position to [group + 1], so [group] ends as the start.
  for (let at = 0; at < rowCount; at++) {
    const own = chosen + (<usize>(at * most) << 2);
    const count = pickBest(margins + (<usize>(intAt(rows, at) * stride) << 2), groupCount, gap, most, own);
    for (let rank = 0; rank < count; rank++) setInt(groupStart, intAt(own, rank) + 2, intAt(groupStart, intAt(own, rank) + 2) + 1);
    for (let rank = count; rank < most; rank++) setInt(own, rank, NOT_ROUTED);
  }
  for (let group = 1; group < groupCount + 2; group++) setInt(groupStart, group, intAt(groupStart, group) + intAt(groupStart, group - 1));
  for (let at = 0; at < rowCount; at++) {
    for (let rank = 0; rank < most && intAt(chosen, at * most + rank) != NOT_ROUTED; rank++) {
      const group = intAt(chosen, at * most + rank);
      const next = intAt(groupStart, group + 1);
      setInt(places, next, intAt(rows, at) * perRow + rank);
      setInt(placedRows, next, intAt(rows, at));
      setInt(groupStart, group + 1, next + 1);
    }
  }
}

/** Counts and addresses. `observer.ts` fills it in this order. */
@unmanaged
class Expert {
  group: i32;
  memberCount: i32;
  /** Zero where every member is a finalist. */
  mostFinalists: i32;
  /** Zero where there are no likelihoods. */
  logTotals: usize;
  /** Rows × `stride`: the members' own margins, and then the linear parts of their likelihoods. */
  margins: usize;
  stride: i32;
  masses: usize;
  outputStarts: usize;
  /** How many numbers the outputs have before those that are added now. */
  earlierCount: i32;
  /** Room for `mostFinalists` positions. */
  finalists: usize;
}

/** Each pair's margin starts as the difference of the two own margins. Returns the number of finalists. */
function addFinalists(expert: Expert, margins: usize, gap: f64, outputs: List): i32 {
  const finalists = expert.finalists;
  const isAll = expert.mostFinalists == 0;
  const count = isAll ? expert.memberCount : pickBest(margins, expert.memberCount, gap, expert.mostFinalists, finalists);
  for (let at = 1; at < count && !isAll; at++) {
    const member = intAt(finalists, at);
    let place = at;
    for (; place > 0 && intAt(finalists, place - 1) > member; place--) setInt(finalists, place, intAt(finalists, place - 1));
    setInt(finalists, place, member);
  }
  outputs.push<f32>(<f32>count);
  const first = outputs.length;
  for (let at = 0; at < count; at++) outputs.push<f32>(<f32>(isAll ? at : intAt(finalists, at)));
  for (let second = 1; second < count; second++) {
    const ofSecond = floatAt(margins, <i32>outputs.floatAt(first + second));
    for (let at = 0; at < second; at++) outputs.push<f32>(<f32>(floatAt(margins, <i32>outputs.floatAt(first + at)) - ofSecond));
  }
  return count;
}

/**
 * Appends an output for each of `count` places. For each that has several finalists, lists at `contested` its position
 * among them and where its number of finalists stands. Returns how many those are. The caller gives `outputs` enough capacity.
 */
export function addOutputs(expert: Expert, places: usize, rows: usize, count: i32, gap: f64, outputs: List, contested: usize): i32 {
  const size = expert.memberCount;
  let contestedCount = 0;
  for (let at = 0; at < count; at++) {
    const margins = expert.margins + (<usize>(at * expert.stride) << 2);
    const mass = floatAt(expert.masses, intAt(rows, at));
    const start = outputs.length;
    setInt(expert.outputStarts, intAt(places, at), expert.earlierCount + start);
    outputs.reserve(1 + 2 * size);
    outputs.set<f32>(start, <f32>expert.group);
    for (let member = 0; member < size; member++) {
      const likelihood = expert.logTotals ? floatAt(margins, size + member) - mass * floatAt(expert.logTotals, member) : 0;
      outputs.set<f32>(start + 1 + member, <f32>floatAt(margins, member));
      outputs.set<f32>(start + 1 + size + member, <f32>likelihood);
    }
    outputs.length += 1 + 2 * size;
    setInt(contested, 2 * contestedCount, at);
    setInt(contested, 2 * contestedCount + 1, outputs.length);
    if (addFinalists(expert, margins, gap, outputs) > 1) contestedCount++;
  }
  return contestedCount;
}
