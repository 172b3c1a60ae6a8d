// Texts that are alike mostly belong together. So each text of the sample votes for the categories that it seems to have,
// and a text's neighbours lend it what its own words do not say: "Oreo" learns of biscuits from "Oreo biscuit roll".
import { Ranking } from '../base/ranking.js';
import { SparseRowsBuilder, type SparseRows } from '../features/matrix/sparse.js';
import type { Neighbours } from './similarity.js';
import type { NameWeights } from './weights.js';

const ROUNDS = 4;
/** Lower than that of an answer, so that a text votes for few categories. */
const VOTING_TEMPERATURE = 0.05;
const VOTES_EACH = 4;
const SMALLEST_VOTE = 0.02;
const SHORTLIST_LENGTH = 50;

/** A text's best categories with their scores. Any other category is taken to have the score `rest`. */
export interface Shortlist {
  readonly categories: Int32Array;
  readonly scores: Float32Array;
  readonly rest: number;
}

export function shortlistOf(scores: Float32Array): Shortlist {
  const best = new Ranking(SHORTLIST_LENGTH);
  let [sum, least] = [0, -Infinity];
  for (let category = 0; category < scores.length; category++) {
    sum += scores[category];
    if (scores[category] <= least) continue;
    best.offer(category, scores[category]);
    if (best.length === SHORTLIST_LENGTH) least = best.probabilities[SHORTLIST_LENGTH - 1];
  }
  const listed = new Float32Array(best.probabilities.subarray(0, best.length));
  const restSum = listed.reduce((left, score) => left - score, sum);
  return {
    categories: best.categories.slice(0, best.length),
    scores: listed,
    rest: restSum / Math.max(scores.length - best.length, 1),
  };
}

/** Works out what a text's neighbours add to each category's score. */
export class VoteCounter {
  /** By category: the votes of all texts. */
  private readonly totals: Float32Array;
  private readonly shares: Float32Array;
  private readonly closeness: Float32Array;

  /** `votes` has a row for each text of the sample, with its probability of each likely category. */
  constructor(
    private readonly votes: SparseRows,
    categoryCount: number,
    private readonly weights: NameWeights,
  ) {
    [this.totals, this.shares, this.closeness] = [0, 1, 2].map(() => new Float32Array(categoryCount));
    votes.index.forEach((category, at) => (this.totals[category] += votes.value[at]));
  }

  /** Calls `add` once for each category that a neighbour votes for. */
  count({ rows, similarities }: Neighbours, add: (category: number, bonus: number) => void): void {
    const { shares, closeness, totals, weights } = this;
    const { start, index, value } = this.votes;
    const voted: number[] = [];
    let turnout = Math.exp(weights.voteSharpness * weights.abstainerSimilarity);
    for (let rank = 0; rank < rows.length; rank++) {
      const weight = rank < weights.voters ? Math.exp(weights.voteSharpness * similarities[rank]) - 1 : 0;
      turnout += weight;
      for (let at = start[rows[rank]]; at < start[rows[rank] + 1]; at++) {
        if (closeness[index[at]] === 0) voted.push(index[at]);
        shares[index[at]] += weight * value[at];
        closeness[index[at]] += similarities[rank] * value[at];
      }
    }
    for (const category of voted) {
      const ofVoters = Math.log1p(shares[category] / turnout / weights.smallestShare);
      const ofCluster = closeness[category] / (totals[category] + weights.clusterPadding);
      add(category, weights.vote * ofVoters + weights.cluster * ofCluster);
      shares[category] = closeness[category] = 0;
    }
  }
}

function addVotes(votes: SparseRowsBuilder, { categories, probabilities: scores, length }: Ranking): void {
  const odds = scores.subarray(0, length).map((score) => Math.exp((score - scores[0]) / VOTING_TEMPERATURE));
  const total = odds.reduce((sum, each) => sum + each, 0);
  for (let rank = 0; rank < Math.min(length, VOTES_EACH); rank++)
    if (odds[rank] >= SMALLEST_VOTE * total) votes.add(categories[rank], odds[rank] / total);
  votes.endRow();
}

/** Starts from each text's match with the names, and lets the texts hear their neighbours for a few rounds. */
export function settleVotes(
  byName: readonly (Shortlist | null)[],
  neighbours: readonly Neighbours[],
  categoryCount: number,
  weights: NameWeights,
): SparseRows {
  const best = new Ranking(3 * VOTES_EACH);
  const scores = new Float32Array(categoryCount).fill(NaN);
  let votes: SparseRows = { ...new SparseRowsBuilder().view(), start: new Int32Array(byName.length + 1) };
  for (let round = 0; round < ROUNDS; round++) {
    const [counter, next] = [new VoteCounter(votes, categoryCount, weights), new SparseRowsBuilder()];
    byName.forEach((own, row) => {
      const listed = Array.from(own?.categories ?? []);
      listed.forEach((category, at) => (scores[category] = own?.scores[at] ?? 0));
      counter.count(neighbours[row], (category, bonus) => {
        if (Number.isNaN(scores[category]))
          [scores[category], listed[listed.length]] = [own?.rest ?? 0, category];
        scores[category] += bonus;
      });
      best.clear();
      for (const category of listed) {
        best.offer(category, scores[category]);
        scores[category] = NaN;
      }
      addVotes(next, best);
    });
    votes = next.view();
  }
  return votes;
}
