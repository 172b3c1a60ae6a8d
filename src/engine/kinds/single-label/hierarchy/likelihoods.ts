// Multinomial naive Bayes on the weighted vectors, as a second opinion beside each category's SVM. It errs on other
// texts than the SVMs do, since it credits every term a category has seen and not only those near the boundary.
//
// With Nₜ the sum of term t's values over a category's rows, N their total, V the number of terms and α the smoothing,
//
//     log P(x | category) = Σ xₜ log(1 + Nₜ/α) − Σ xₜ · log(V + N/α).
//
// The first sum is a sparse linear machine, so it rides in spare lanes of the bank that holds the SVMs.
import type { LocalMatrix } from '../../../learners/svm/local-matrix.js';
import { MAX_TILE_SIZE, wholeVectors, type Problem } from '../../../learners/svm/problem.js';
import { roundTile, type RoundedTile } from '../../../learners/svm/rounded-tile.js';

/** Values of unit-length vectors are around 0.1, so this is far less than adding one to each count. */
const SMOOTHING = 0.003;
const FIELD_BYTES = 4;

export interface Likelihoods {
  /** A machine for each category, numbered on from the categories' SVMs. */
  readonly tiles: RoundedTile[];
  /** log(V + N/α) for each category. */
  readonly logTotals: Float32Array;
}

/**
 * The categories are the first `memberCount` classes of the problem. The draft leaves out the problem's held-out rows,
 * and has no tiles where there are none.
 */
export function fitLikelihoods(
  matrix: LocalMatrix,
  { rows, classCount, heldOut }: Problem,
  memberCount: number,
  termCount: number,
): { draft: Likelihoods; final: Likelihoods } {
  const { wasm, featureCount } = matrix;
  const [draft, final] = [0, 1].map((): Likelihoods => ({
    tiles: [],
    logTotals: new Float32Array(memberCount),
  }));

  function fitTile(first: number, end: number): void {
    const laneCount = wholeVectors(end - first);
    const blockBytes = laneCount * FIELD_BYTES;
    const [sums, totals] = [featureCount, 1].map((count) => wasm.allocateZeroed(count * blockBytes));
    const [weights, order] = [featureCount * blockBytes, rows.byteLength].map((bytes) =>
      wasm.allocate(bytes),
    );
    const { count, draftCount } = matrix.listRows(
      order,
      new Uint8Array(classCount).fill(1, first, end),
      heldOut,
    );
    const machineIds = Array.from({ length: end - first }, (_, lane) => memberCount + first + lane);
    const addRows = (from: number, to: number, { tiles, logTotals }: Likelihoods): void => {
      wasm.simd.sumByClass(order + from * FIELD_BYTES, to - from, first, blockBytes, sums, totals);
      wasm.simd.smoothedLogs(sums, featureCount * laneCount, SMOOTHING, weights);
      logTotals.set(
        wasm.floats(totals, end - first).map((total) => Math.log(termCount + total / SMOOTHING)),
        first,
      );
      tiles.push(
        roundTile(matrix, { machineIds, laneCount, weights, biases: new Float32Array(laneCount) }, 0),
      );
    };
    if (heldOut) addRows(0, draftCount, draft);
    addRows(heldOut ? draftCount : 0, count, final);
  }

  for (let first = 0; first < memberCount; first += MAX_TILE_SIZE)
    wasm.borrow(() => fitTile(first, Math.min(first + MAX_TILE_SIZE, memberCount)));
  return { draft, final };
}
