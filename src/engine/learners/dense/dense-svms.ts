// One-vs-all linear SVMs on dense rows, a tile at a time. Each tile's rows are written out for the sparse solver, so
// their number is bounded: a large corpus gives a tile its own categories' rows and the others that lie nearest.
import { indices } from '../../base/number-lists.js';
import { normalize, quantizeRows } from '../../base/dense-vectors.js';
import { plainMatrix, type FeatureMatrix } from '../../features/matrix/sparse.js';
import { LinearSolver } from '../svm/linear-solver.js';
import { LocalMatrix } from '../svm/local-matrix.js';
import { positionsByClass, type ClassedRows, type Machine } from '../svm/problem.js';
import { withWasm } from '../../wasm/wasm.js';
import type { DenseRows } from './dense-rows.js';
import { RowMultiplier } from './row-multiplier.js';

export interface DenseSvms extends DenseRows {
  readonly biases: Float32Array;
}

const MOST_ROWS = 24_000;
/** Rows of the tile's own classes get this share of the room, and more where the others do not need the rest. */
const OWN_SHARE = 0.6;
const SOLVER = { method: 'SVM', loss: 'SQUARED_HINGE', tolerance: 0.05, maxIterations: 100 } as const;

export function solveDenseTile(
  vectors: DenseRows,
  examples: ClassedRows,
  machines: readonly Machine[],
  seed: number,
): DenseSvms {
  const { size } = vectors;
  const chosen =
    examples.rows.length > MOST_ROWS
      ? chooseRows(vectors, examples, machines)
      : indices(examples.rows.length);
  const matrix = matrixOf(
    vectors,
    chosen.map((at) => examples.rows[at]),
  );
  const classes = chosen.map((at) => examples.classes[at]);
  const problem = {
    rows: indices(chosen.length),
    classes,
    classCount: examples.classCount,
    tiles: [machines],
  };
  return withWasm((wasm) => {
    const solver = new LinearSolver(new LocalMatrix(wasm, matrix, problem), problem, { ...SOLVER, seed });
    const { biases, laneCount, ...tile } = solver.solve(machines);
    const weights = wasm.floats(tile.weights, size * laneCount);
    // Every row lists every feature in order, so the solver's numbers for them are the same.
    const byMachine = new Float32Array(machines.length * size).map(
      (_, at) => weights[(at % size) * laneCount + Math.floor(at / size)],
    );
    return { size, ...quantizeRows(byMachine, size), biases: biases.slice(0, machines.length) };
  });
}

function matrixOf({ values, scales, size }: DenseRows, rows: Int32Array): FeatureMatrix {
  const [index, value] = [new Int32Array(rows.length * size), new Float32Array(rows.length * size)];
  const features = indices(size);
  rows.forEach((row, at) => {
    index.set(features, at * size);
    const [from, to, scale] = [row * size, at * size, scales[row]];
    for (let feature = 0; feature < size; feature++) value[to + feature] = scale * values[from + feature];
  });
  return plainMatrix({ start: indices(rows.length + 1).map((row) => row * size), index, value }, size);
}

/** Positions among the examples. Their order is that of a hash, so the first of a class are a random sample of it. */
function chooseRows(vectors: DenseRows, examples: ClassedRows, machines: readonly Machine[]): Int32Array {
  const byClass = positionsByClass(examples);
  const byMachine = machines.map(({ positive }) =>
    positive.flatMap((member) => byClass[member]).sort((a, b) => a - b),
  );
  const isOwn = new Set(byMachine.flat());
  const room = Math.max(OWN_SHARE * MOST_ROWS, MOST_ROWS - (examples.rows.length - isOwn.size));
  const own = byMachine.flatMap((positions) => positions.map((position, turn) => ({ position, turn })));
  const kept = new Set(
    own
      .sort((a, b) => a.turn - b.turn)
      .slice(0, room)
      .map(({ position }) => position),
  );

  const nearness = nearnessTo(
    vectors,
    byMachine.map((positions) => positions.map((at) => examples.rows[at])),
  );
  const others = indices(examples.rows.length).filter((at) => !isOwn.has(at));
  const nearest = others.toSorted((a, b) => nearness[examples.rows[b]] - nearness[examples.rows[a]]);
  // A quarter is taken at random, so that no region of the space is left without negative rows.
  for (const position of others.subarray(0, (MOST_ROWS - kept.size) / 4)) kept.add(position);
  for (let at = 0; at < nearest.length && kept.size < MOST_ROWS; at++) kept.add(nearest[at]);
  return Int32Array.from(kept);
}

/** For each vector: its highest cosine with the mean of one of the lists of rows. */
function nearnessTo(vectors: DenseRows, lists: readonly (readonly number[])[]): Float32Array {
  const { values, scales, size } = vectors;
  const nearness = new Float32Array(scales.length).fill(-1);
  return withWasm((wasm) => {
    const multiplier = new RowMultiplier(wasm, vectors);
    for (const rows of lists.filter(({ length }) => length > 0)) {
      const sum = new Float32Array(size);
      for (const row of rows)
        for (let at = 0; at < size; at++) sum[at] += scales[row] * values[row * size + at];
      const dots = multiplier.dots({ size, ...quantizeRows(normalize(sum), size) });
      for (let row = 0; row < dots.length; row++) nearness[row] = Math.max(nearness[row], dots[row]);
    }
    return nearness;
  });
}
