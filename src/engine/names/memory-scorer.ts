import { rowOf, type DenseRows } from '../learners/dense/dense-rows.js';
import type { BranchVotes } from './branch-votes.js';
import { addCorrections, kernelsOf } from './corrections.js';
import type { Matching, Scores } from './name-matcher.js';
import { rowsByKey, type Memory } from './parameters.js';
import type { Readings } from './readings.js';
import { NO_ROW, SimilarityIndex } from './similarity.js';
import { VoteCounter } from './votes.js';

/** What depends on one version of the tree. */
export interface TreeToday {
  /** The categories that are new, or have another name or other words than in training. */
  readonly reworded: Int32Array;
  readonly branches: BranchVotes | null;
}

/** Adds what a model's sample and its labels say to the scores from names. Each thread has its own. */
export class MemoryScorer {
  private readonly index: SimilarityIndex;
  private readonly counter: VoteCounter;
  private readonly rows: ReadonlyMap<number, number>;

  constructor(
    private readonly memory: Memory,
    private readonly matching: Matching,
    categoryCount: number,
  ) {
    this.index = new SimilarityIndex(memory.readings, matching);
    this.counter = new VoteCounter(memory.votes, categoryCount, matching.weights);
    this.rows = rowsByKey(memory);
  }

  /** The vector of a passage that is in the sample, which then need not be encoded. */
  vectorOf(key: number): DenseRows | undefined {
    const row = this.rows.get(key);
    return row === undefined ? undefined : rowOf(this.memory.readings.vectors, row);
  }

  /**
   * Returns whether the sample has any text like this one. No text could vote for a category as it was worded after
   * training. So where such a category has the best name, it gets as much from the votes as any other.
   */
  addTo(
    all: Scores,
    readings: Readings,
    row: number,
    key: number,
    { reworded, branches }: TreeToday,
  ): boolean {
    const scores = all.total;
    const similarities = this.index.similaritiesOf(readings, row);
    const neighbours = this.index.neighboursBy(similarities, this.rows.get(key) ?? NO_ROW);
    const best = reworded.length > 0 ? scores.reduce((most, score) => Math.max(most, score)) : NaN;
    const heir = reworded.find((category) => scores[category] === best);
    let most = 0;
    this.counter.count(neighbours, (category, bonus) => {
      scores[category] += bonus;
      most = Math.max(most, bonus);
    });
    branches?.addTo(scores, neighbours);
    if (heir !== undefined) scores[heir] = best + most;
    const { corrections } = this.memory;
    const kernels = kernelsOf(similarities, this.matching.weights, corrections.start.length - 1);
    addCorrections(all, corrections, (example) => kernels[example]);
    return neighbours.rows.length > 0 || (this.rows.get(key) ?? Infinity) < kernels.length;
  }
}
