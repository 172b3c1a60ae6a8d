import { setImmediate } from 'node:timers/promises';
import type { SparseRows } from '../features/matrix/sparse.js';
import { BranchVotes } from './branch-votes.js';
import { kernelsOf, type Example } from './corrections.js';
import type { LearntMatching } from './matching.js';
import type { Scores } from './name-matcher.js';
import { SimilarityIndex, type Neighbours } from './similarity.js';
import { settleVotes, shortlistOf, VoteCounter, type Shortlist } from './votes.js';

const ROWS_PER_CHECKPOINT = 256;

/** A row of the sample that has a label. */
export interface LabelledRow {
  readonly row: number;
  readonly category: number;
}

/** Some texts, with all that can be learnt from them without labels. Labels can then be tried on it again and again. */
export class Sample {
  readonly votes: SparseRows;
  private readonly counter: VoteCounter;
  private readonly branches: BranchVotes;

  private constructor(
    readonly learnt: LearntMatching,
    readonly categoryCount: number,
    readonly index: SimilarityIndex,
    readonly neighbours: readonly Neighbours[],
    /** The kernels among the first rows, which had labels from the start. */
    private readonly kept: readonly Float32Array[],
    byName: readonly (Shortlist | null)[],
  ) {
    this.votes = settleVotes(byName, neighbours, categoryCount, learnt.matching.weights);
    this.counter = new VoteCounter(this.votes, categoryCount, learnt.matching.weights);
    this.branches = new BranchVotes(this.votes, learnt.matcher.names.categories, learnt.matching.weights);
  }

  static async of(
    learnt: LearntMatching,
    categoryCount: number,
    labelledCount = 0,
    signal?: AbortSignal,
  ): Promise<Sample> {
    const { readings, matcher, matching } = learnt;
    const index = new SimilarityIndex(readings, matching);
    const [neighbours, byName]: [Neighbours[], (Shortlist | null)[]] = [[], []];
    const kept: Float32Array[] = [];
    for (let row = 0; row < readings.vectors.scales.length; row++) {
      if (row % ROWS_PER_CHECKPOINT === 0) await setImmediate(undefined, { signal });
      const similarities = index.similaritiesOf(readings, row);
      if (row < labelledCount) kept.push(kernelsOf(similarities, matching.weights, labelledCount));
      neighbours.push(index.neighboursBy(similarities, row));
      const scores = matcher.scoresOf(readings, row);
      byName.push(matcher.hasLetterMatch || matching.weights.meaning > 0 ? shortlistOf(scores.total) : null);
    }
    return new Sample(learnt, categoryCount, index, neighbours, kept, byName);
  }

  /** From names and votes. They are valid until the next call, and the caller may add to the totals. */
  scoresOf(row: number): Scores {
    const scores = this.learnt.matcher.scoresOf(this.learnt.readings, row);
    this.counter.count(this.neighbours[row], (category, bonus) => (scores.total[category] += bonus));
    this.branches.addTo(scores.total, this.neighbours[row]);
    return scores;
  }

  /** With every row. */
  kernelsOf(row: number): Float32Array {
    const { readings, matching } = this.learnt;
    return kernelsOf(this.index.similaritiesOf(readings, row), matching.weights);
  }

  /** `kernelRows` has each labelled row's kernels. Without it, `labelled` must be the rows that had labels from the start. */
  examplesOf(labelled: readonly LabelledRow[], kernelRows = this.kept): Example[] {
    const rows = Int32Array.from(labelled, ({ row }) => row);
    return labelled.map(({ row, category }, example) => {
      const [scores, byRow] = [this.scoresOf(row).total, kernelRows[example]];
      const kernels = new Float32Array(rows.length);
      for (let at = 0; at < rows.length; at++) kernels[at] = byRow[rows[at]];
      return { category, score: scores[category], shortlist: shortlistOf(scores), kernels };
    });
  }
}
