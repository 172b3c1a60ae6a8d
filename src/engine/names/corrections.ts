// What labels add: for each category, a kernel SVM on top of the score from names and votes.
//
// For category c it finds the function g = Σ αᵢ k(xᵢ, ·) that minimises  λ‖g‖² + Σ ξᵢ²,  where ξᵢ is how far
// score_c(xᵢ) + g(xᵢ) stays under a target for a document of c, or lies over the document's ceiling for any other.
// So a name keeps its say wherever no label contradicts it. The solver is dual coordinate descent (Hsieh et al. 2008).
import { SparseRowsBuilder, transpose, type SparseRows } from '../features/matrix/sparse.js';
import type { Scores } from './name-matcher.js';
import type { Similarities } from './similarity.js';
import type { Shortlist } from './votes.js';
import type { NameWeights } from './weights.js';

/** The score that a labelled text should reach for its own category. */
const TARGET = 1.8;
/** A wrong category's score is pushed down to this, or to that of the category at `CEILING_RANK` if that is higher. */
const CEILING = 0.1;
const CEILING_RANK = 20;
const LAMBDA = 0.2;
const SMALLEST_STEP = 0.04;
const MOST_PASSES = 30;

/** The kernel of one text with each of the first `count` texts of a set. */
export function kernelsOf(
  { overall, ofVectors }: Similarities,
  weights: NameWeights,
  count = overall.length,
): Float32Array {
  const { linearKernel, cubicKernel, constantKernel, meaning } = weights;
  const kernels = new Float32Array(count);
  for (let at = 0; at < count; at++) {
    const cosine = ofVectors[at];
    kernels[at] =
      linearKernel * overall[at] + cubicKernel * meaning * cosine * cosine * cosine + constantKernel;
  }
  return kernels;
}

/** A labelled text, as it looks before any label is learnt. */
export interface Example {
  readonly category: number;
  /** The score of that category, which the shortlist may lack. */
  readonly score: number;
  readonly shortlist: Shortlist;
  /** With each example. */
  readonly kernels: Float32Array;
}

/** `gaps` says how far each example's score lies above its bound, and is kept current. Gives each example's α. */
function solve(examples: readonly Example[], used: Int32Array, category: number, gaps: Float32Array) {
  const alphas = new Float32Array(examples.length);
  for (let pass = 0, isMoving = true; pass < MOST_PASSES && isMoving; pass++) {
    isMoving = false;
    for (const at of used) {
      const isOwn = examples[at].category === category;
      if (alphas[at] === 0 && gaps[at] > 0 === isOwn) continue;
      const { kernels } = examples[at];
      const free = alphas[at] - (gaps[at] + LAMBDA * alphas[at]) / (kernels[at] + LAMBDA);
      const step = (isOwn ? Math.max(free, 0) : Math.min(free, 0)) - alphas[at];
      if (Math.abs(step) < SMALLEST_STEP) continue;
      alphas[at] += step;
      for (let other = 0; other < gaps.length; other++) gaps[other] += step * kernels[other];
      isMoving = true;
    }
  }
  return alphas;
}

/** Examples × categories: each α. Only the examples in `used` are learnt from. */
export function fitCorrections(
  examples: readonly Example[],
  used: Int32Array,
  categoryCount: number,
): SparseRows {
  const ceilings = examples.map(({ shortlist }) => Math.max(CEILING, shortlist.scores.at(CEILING_RANK) ?? 0));
  const restGaps = Float32Array.from(examples, ({ shortlist }, at) => shortlist.rest - ceilings[at]);
  const listed = new SparseRowsBuilder();
  examples.forEach(({ category, score, shortlist }, at) => {
    shortlist.categories.forEach((other, rank) => {
      if (other !== category) listed.add(other, shortlist.scores[rank] - ceilings[at]);
    });
    listed.add(category, score - TARGET);
    listed.endRow();
  });
  const { start, index, value } = transpose(listed.view(), categoryCount);
  const byCategory = new SparseRowsBuilder();
  const gaps = new Float32Array(examples.length);
  for (let category = 0; category < categoryCount; category++) {
    if (start[category + 1] > start[category]) {
      gaps.set(restGaps);
      for (let at = start[category]; at < start[category + 1]; at++) gaps[index[at]] = value[at];
      solve(examples, used, category, gaps).forEach((alpha, at) => alpha !== 0 && byCategory.add(at, alpha));
    }
    byCategory.endRow();
  }
  return transpose(byCategory.view(), examples.length);
}

/** `kernelWith` gives the text's kernel with an example. */
export function addCorrections(
  scores: Scores,
  { start, index, value }: SparseRows,
  kernelWith: (example: number) => number,
): Scores {
  const { total } = scores;
  for (let example = 0; example + 1 < start.length; example++) {
    const kernel = kernelWith(example);
    const end = start[example + 1];
    for (let at = start[example]; at < end; at++) total[index[at]] += kernel * value[at];
  }
  return scores;
}
