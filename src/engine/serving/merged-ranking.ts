import type { Ranker, Ranking } from '../hierarchy/ranking.js';
import { CLOSED } from '../placement.js';

/** Takes every category's probability, and ranks the leaders by their totals. Closed categories drop out, unscaled. */
export class MergedRanking implements Ranker {
  private readonly totals: Float64Array;
  private readonly open: Int32Array;

  constructor(private readonly leaders: Int32Array) {
    this.totals = new Float64Array(leaders.length);
    this.open = Int32Array.from(new Set(leaders)).filter((leader) => leader !== CLOSED);
  }

  /** The probability of all open categories together. */
  get total(): number {
    return this.open.reduce((sum, leader) => sum + this.totals[leader], 0);
  }

  clear(): void {
    this.totals.fill(0);
  }

  wouldTake(): boolean {
    return true;
  }

  offer(category: number, probability: number): void {
    const leader = this.leaders[category];
    if (leader !== CLOSED) this.totals[leader] += probability;
  }

  rankInto(ranking: Ranking, scale = 1): void {
    const { open, totals } = this;
    ranking.clear();
    for (let at = 0; at < open.length; at++) ranking.offer(open[at], Math.min(totals[open[at]] * scale, 1));
  }
}
