import { beforeAll, describe, expect, it } from 'vitest';
import { pairTiles } from '../../../../dist/engine/learners/multiclass/pairs.js';
import { LinearSolver } from '../../../../dist/engine/learners/svm/linear-solver.js';
import { LocalMatrix } from '../../../../dist/engine/learners/svm/local-matrix.js';
import { classSigns } from '../../../../dist/engine/learners/svm/problem.js';
import { Wasm } from '../../../../dist/engine/wasm/wasm.js';
import { featuresOf, rowOf, SAMPLE } from '../../../support/engine.js';

let matrix, problem, rows;

beforeAll(async () => {
  const features = await featuresOf(SAMPLE.filter((_, at) => at % 3 === 0));
  matrix = features.matrix;
  const classes = features.labels;
  problem = {
    rows: Int32Array.from(classes.keys()),
    classes,
    classCount: Math.max(...classes) + 1,
    tiles: [],
  };
  rows = Array.from(problem.rows, (row) => [...rowOf(matrix, row)]);
});

/** The solved tile, and the draft where rows are `heldOut`, with copies of what lies in the solver's memory. */
function solve(machines, settings, heldOut) {
  const local = new LocalMatrix(new Wasm(), matrix, problem);
  const { wasm, features, featureCount } = local;
  const copyOf = (tile) => ({
    ...tile,
    features: wasm.ints(features, featureCount).slice(),
    weights: wasm.floats(tile.weights, featureCount * tile.laneCount).slice(),
    duals: wasm.floats(tile.duals, problem.rows.length * tile.laneCount).slice(),
  });
  let draft;
  const solver = new LinearSolver(local, { ...problem, heldOut }, settings);
  return { ...copyOf(solver.solve(machines, false, (tile) => (draft = copyOf(tile)))), draft };
}

/** Both objectives of one lane, from their definitions. The dual uses only the duals, and the primal only the weights. */
function objectives(tile, lane, loss, leftOut = []) {
  const machine = tile.machines[lane];
  const signs = classSigns(machine, problem.classCount);
  const weights = new Float64Array(matrix.featureCount);
  tile.features.forEach((feature, local) => (weights[feature] = tile.weights[local * tile.laneCount + lane]));
  const fromDuals = new Float64Array(matrix.featureCount + 1);
  const squares = (values) => values.reduce((sum, value) => sum + value ** 2, 0);
  let primal = (squares(weights) + tile.biases[lane] ** 2) / 2;
  let dual = 0;
  rows.forEach((entries, row) => {
    const sign = signs[problem.classes[row]];
    if (sign === 0 || leftOut[row]) return;
    const cost = sign > 0 ? machine.positiveCost : machine.negativeCost;
    const margin = entries.reduce(
      (sum, [feature, value]) => sum + weights[feature] * value,
      tile.biases[lane],
    );
    const slack = Math.max(0, 1 - sign * margin);
    const alpha = tile.duals[row * tile.laneCount + lane];
    if (alpha < 0 || (loss === 'HINGE' && alpha > cost * 1.0001)) dual = NaN;
    primal += cost * (loss === 'HINGE' ? slack : slack ** 2);
    dual += alpha - (loss === 'HINGE' ? 0 : alpha ** 2 / (4 * cost));
    for (const [feature, value] of [...entries, [matrix.featureCount, 1]])
      fromDuals[feature] += alpha * sign * value;
  });
  return { primal, dual: dual - squares(fromDuals) / 2 };
}

const COSTS = { positiveCost: 2, negativeCost: 0.5 };
const oneVsAll = (count) => Array.from({ length: count }, (_, id) => ({ id, positive: [id], ...COSTS }));

describe.each(['HINGE', 'SQUARED_HINGE'])('the linear solver with %s loss', (loss) => {
  const settings = { loss, tolerance: 0.001, maxIterations: 1000, seed: 1 };

  it.each([
    ['one machine', () => oneVsAll(1)],
    ['7 machines', () => oneVsAll(7)],
    ['a full tile', () => oneVsAll(24)],
    ['pairs', () => pairTiles(6, () => COSTS)[0]],
  ])('closes the duality gap of %s', (_, machines) => {
    const tile = solve(machines(), settings);
    expect(tile.unconvergedCount).toBe(0);
    for (const lane of tile.machines.keys()) {
      const { primal, dual } = objectives(tile, lane, loss);
      expect((primal - dual) / dual).toBeGreaterThan(-1e-5);
      expect((primal - dual) / dual).toBeLessThan(3 * settings.tolerance);
    }
  });

  it('makes a draft that has not learnt the held-out rows, and goes on to the optimum of all', () => {
    const heldOut = Uint8Array.from(rows, (_, row) => row % 5 === 0);
    const { draft, ...tile } = solve(oneVsAll(7), settings, heldOut);
    expect(
      draft.duals.filter((dual, at) => dual !== 0 && heldOut[Math.floor(at / draft.laneCount)]),
    ).toHaveLength(0);
    for (const lane of tile.machines.keys()) {
      for (const { primal, dual } of [objectives(draft, lane, loss, heldOut), objectives(tile, lane, loss)]) {
        expect((primal - dual) / dual).toBeGreaterThan(-1e-5);
        expect((primal - dual) / dual).toBeLessThan(6 * settings.tolerance);
      }
    }
  });

  it('converges where C is large', () => {
    const machines = oneVsAll(3).map((machine) => ({ ...machine, positiveCost: 1000, negativeCost: 1000 }));
    expect(solve(machines, { ...settings, tolerance: 0.05 }).unconvergedCount).toBe(0);
  });

  it('counts the machines that it had to leave unconverged', () => {
    expect(solve(oneVsAll(5), { ...settings, maxIterations: 2 }).unconvergedCount).toBe(5);
  });
});
