// Texts that are alike agree on a branch far more often than on a category: among boxing gloves, shin guards are not
// for hockey. So a category loses where a text's neighbours vote for other branches than its own.
import { PathNumbering, type CategoryPath } from '../base/paths.js';
import type { SparseRows } from '../features/matrix/sparse.js';
import type { Neighbours } from './similarity.js';
import type { NameWeights } from './weights.js';

/** An imagined neighbour that abstains, so that few or distant ones decide little. */
const ABSTAINER_WEIGHT = 1;

interface Level {
  /** By category. */
  readonly branchOf: Int32Array;
  /** By branch. */
  readonly bonuses: Float32Array;
  readonly weight: number;
}

export class BranchVotes {
  private readonly levels: readonly Level[];

  /** `votes` are for the first of `categories`. Any others were added after training. */
  constructor(
    private readonly votes: SparseRows,
    categories: readonly { readonly path: CategoryPath }[],
    private readonly weights: NameWeights,
  ) {
    const levelOf = (weight: number, depthOf: (path: CategoryPath) => number): Level => {
      const branches = new PathNumbering();
      const branchOf = Int32Array.from(categories, ({ path }) => branches.of(path.slice(0, depthOf(path))));
      return { branchOf, bonuses: new Float32Array(branches.paths.length), weight };
    };
    this.levels = [
      levelOf(weights.departmentVote, () => 1),
      levelOf(weights.parentVote, (path) => Math.max(path.length - 1, 1)),
    ];
  }

  /** The branch with the most votes loses nothing. */
  addTo(scores: Float32Array, { rows, similarities }: Neighbours): void {
    const { start, index, value } = this.votes;
    const turnout = similarities.reduce((sum, each) => sum + each, ABSTAINER_WEIGHT);
    const scale = 1 / (turnout * this.weights.smallestShare);
    for (const { branchOf, bonuses, weight } of this.levels) {
      bonuses.fill(0);
      for (let rank = 0; rank < rows.length; rank++)
        for (let at = start[rows[rank]]; at < start[rows[rank] + 1]; at++)
          bonuses[branchOf[index[at]]] += similarities[rank] * value[at];
      let most = 0;
      for (let branch = 0; branch < bonuses.length; branch++)
        if (bonuses[branch] > 0)
          most = Math.max(most, (bonuses[branch] = weight * Math.log1p(scale * bonuses[branch])));
      for (let category = 0; category < scores.length; category++)
        scores[category] += bonuses[branchOf[category]] - most;
    }
  }
}
