// Chooses the texts whose labels would teach the most. A label settles its own text, and partly the texts that are like
// it. So each pick is the text that settles the most doubt which earlier labels and picks have left: that makes picks
// doubtful, typical of the rest and unlike each other. This is greedy facility location, evaluated lazily (Minoux 1978).
import type { Neighbours } from './similarity.js';

export interface Candidates {
  /** By row: from 0 for a sure answer to 1 for a toss-up. Zero for a row that has a label or is taken. */
  readonly doubts: Float32Array;
  readonly neighbours: readonly Neighbours[];
  /** The rows that may not be picked, and whose labels settle their neighbours. */
  readonly settled: readonly number[];
}

/** From the odds of the second suggestion against the first. */
export const doubtOf = (odds: number): number => Math.sqrt(Math.min(odds, 1));

/** A lead of this much in the scores leaves a doubt of 1/e. */
const DOUBTED_LEAD = 0.3;

/** From the lead of the best score. Its probability would not do: calibration keeps that low for clear cases too. */
export function doubtAmong(scores: Float32Array): number {
  let [best, second] = [-Infinity, -Infinity];
  for (const score of scores)
    if (score > second) [best, second] = score > best ? [score, best] : [best, score];
  return Math.exp((second - best) / DOUBTED_LEAD);
}

export function chooseRows({ doubts, neighbours, settled }: Candidates, count: number): number[] {
  /** By row: its similarity with the nearest label or pick. */
  const cover = new Float32Array(doubts.length);
  const isTaken = new Uint8Array(doubts.length);
  function take(row: number): void {
    const { rows, similarities } = neighbours[row];
    rows.forEach((other, rank) => (cover[other] = Math.max(cover[other], similarities[rank])));
    cover[row] = isTaken[row] = 1;
  }
  function gainOf(row: number): number {
    const { rows, similarities } = neighbours[row];
    let gain = doubts[row] * (1 - cover[row]);
    for (let rank = 0; rank < rows.length; rank++)
      gain += doubts[rows[rank]] * Math.max(similarities[rank] - cover[rows[rank]], 0);
    return gain;
  }

  settled.forEach(take);
  const gains = Float64Array.from(doubts, (_, row) => (isTaken[row] ? -Infinity : gainOf(row)));
  const picked: number[] = [];
  while (picked.length < count) {
    const best = gains.reduce((found, gain, row) => (gain > gains[found] ? row : found), 0);
    if (!(gains[best] > -Infinity)) break;
    // Gains only fall, so the best one needs no rival checked if it still holds.
    const gain = gainOf(best);
    if (gain < gains[best]) {
      gains[best] = gain;
      continue;
    }
    picked.push(best);
    take(best);
    gains[best] = -Infinity;
  }
  return picked;
}
