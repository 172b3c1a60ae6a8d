// Linear SVMs by dual coordinate descent with shrinking (Hsieh, Chang, Lin, Keerthi and Sundararajan 2008).
//
// For rows xᵢ with signs yᵢ = ±1 and costs Cᵢ, each machine minimises
//
//     ½‖w‖² + Σ Cᵢ ξᵢ (hinge)  or  ½‖w‖² + Σ Cᵢ ξᵢ² (squared hinge),  with slack ξᵢ = max(0, 1 − yᵢ w·xᵢ).
//
// The bias is the weight of a constant feature. The solver maximises the dual objective
//
//     Σ αᵢ − ½‖w‖² − ½ Σ Dᵢ αᵢ²,  with w = Σ αᵢ yᵢ xᵢ,
//
// one dual αᵢ at a time. Hinge has Dᵢ = 0 and 0 ≤ αᵢ ≤ Cᵢ; squared hinge has Dᵢ = 1/(2Cᵢ) and 0 ≤ αᵢ.
// A least squares fit is the squared hinge without the lower limits on slacks and duals.
// The gap between the two objectives bounds the distance to the optimum. It is a sum over rows, so each
// pass estimates it for free, and a machine stops when it is under `tolerance` times the dual objective.
import { scramble } from '../../base/random.js';
import type { Settings } from '../../settings/fields.js';
import type { LocalMatrix } from './local-matrix.js';
import { classSigns, LANES_PER_VECTOR, wholeVectors, type Machine, type Problem } from './problem.js';
import type { TileWeights } from './rounded-tile.js';

export interface SolverSettings {
  readonly method: Settings['method'];
  readonly loss: 'HINGE' | 'SQUARED_HINGE';
  readonly tolerance: number;
  readonly maxIterations: number;
  readonly seed: number;
}

/** Addresses in the solver's memory, valid until it goes on. */
export interface SolvedTile extends TileWeights {
  readonly machines: readonly Machine[];
  /** The address of the problem's rows × lanes. */
  readonly duals: number;
  readonly unconvergedCount: number;
}

/** The addresses of what is kept by lane. `wasm/assembly/descent.ts` describes them. */
interface Tile {
  readonly laneCount: number;
  /** The rows to visit, with the skipped ones last. */
  readonly order: number;
  readonly weights: number;
  readonly duals: number;
  readonly signs: number;
  readonly costs: number;
  readonly totals: number;
}

const FIELD_BYTES = 4;
/** The square of the constant feature, unless the problem has its own. */
const BIAS_FEATURE = 1;
/** Shrinking: a row this far beyond the margin in every lane is skipped until the other rows have converged. */
const IDLE_GRADIENT = 0.03;
/** A step must correct a gradient of this share of the tolerance to be worth a pass over the weights. */
const SMALLEST_GRADIENT_SHARE = 0.5;
/** With a large C even small gradients keep the gap open, so a slow machine takes ever smaller steps. */
const PASSES_PER_HALVING = 16;
/** A draft is only measured and calibrated, and its answers settle sooner than its weights. */
const DRAFT_TOLERANCE_FACTOR = 2;

export class LinearSolver {
  private readonly tileMemory: number;
  private lastTile: Tile | undefined;
  private passCount = 0;

  constructor(
    private readonly matrix: LocalMatrix,
    private readonly problem: Problem,
    private readonly settings: SolverSettings,
  ) {
    this.tileMemory = matrix.wasm.top;
  }

  /**
   * With `goesOn`, starts from the last tile's solution. That is valid where costs only rise: the duals stay feasible.
   * `onDraft` gets the machines before they learn the problem's held-out rows.
   */
  solve(machines: readonly Machine[], goesOn = false, onDraft?: (draft: SolvedTile) => void): SolvedTile {
    const tile = (this.lastTile = (goesOn && this.lastTile) || this.allocateTile(machines.length));
    const { heldOut, toleranceFactor = 1 } = this.problem;
    const tolerance = this.settings.tolerance * toleranceFactor;
    const { count, draftCount } = this.matrix.listRows(tile.order, this.setSigns(tile, machines), heldOut);
    this.passCount = 0;
    if (heldOut) {
      const draft = this.iterate(tile, machines, draftCount, DRAFT_TOLERANCE_FACTOR * tolerance);
      onDraft?.(draft);
      this.setSigns(tile, machines);
      this.visit(tile, draftCount, count);
    }
    return this.iterate(tile, machines, count, tolerance);
  }

  /** Returns which classes take part in any machine. */
  private setSigns({ laneCount, ...tile }: Tile, machines: readonly Machine[]): Uint8Array {
    const takesPart = new Uint8Array(this.problem.classCount);
    const [signs, costs] = [tile.signs, tile.costs].map((address) =>
      this.matrix.wasm.floats(address, takesPart.length * laneCount),
    );
    costs.fill(1);
    machines.forEach((machine, lane) => {
      const own = classSigns(machine, takesPart.length);
      for (let member = 0; member < own.length; member++) {
        signs[member * laneCount + lane] = own[member];
        costs[member * laneCount + lane] = own[member] > 0 ? machine.positiveCost : machine.negativeCost;
        if (own[member] !== 0) takesPart[member] = 1;
      }
    });
    return takesPart;
  }

  /** One pass over the listed rows from `first` up to `end`. Returns where those that stay active end. */
  private visit({ order }: Tile, first: number, end: number): number {
    const { simd } = this.matrix.wasm;
    const { tolerance, seed } = this.settings;
    const pass = this.passCount++;
    const smallestGradient =
      (SMALLEST_GRADIENT_SHARE * tolerance) / 2 ** Math.floor(pass / PASSES_PER_HALVING);
    const list = order + first * FIELD_BYTES;
    simd.shuffleRows(list, end - first, scramble(scramble(seed) + pass));
    return first + simd.descend(list, end - first, smallestGradient, pass === 0 ? Infinity : IDLE_GRADIENT);
  }

  private iterate(tile: Tile, machines: readonly Machine[], rowCount: number, tolerance: number): SolvedTile {
    const { wasm } = this.matrix;
    const { laneCount, weights, duals } = tile;
    const signs = wasm.floats(tile.signs, this.problem.classCount * laneCount);
    const [biases, gaps, objectives] = [0, 1, 2].map((block) =>
      wasm.floats(tile.totals + block * laneCount * FIELD_BYTES, laneCount),
    );
    const hasConverged = (lane: number): boolean => gaps[lane] <= tolerance * objectives[lane];
    let open = machines.map((_, lane) => lane);
    let activeCount = rowCount;
    for (let iteration = 0; iteration < this.settings.maxIterations && open.length > 0; iteration++) {
      const visitedCount = activeCount;
      gaps.fill(0);
      activeCount = this.visit(tile, 0, visitedCount);
      if (visitedCount < rowCount) {
        if (!open.every(hasConverged)) continue;
        // The skipped rows are nearly all negative. To end on them alone would leave a full-sized bias too low.
        if (this.problem.biasFeature === undefined) {
          activeCount = rowCount;
          continue;
        }
        // Otherwise they complete the pass, and the gap.
        activeCount = this.visit(tile, visitedCount, rowCount);
      }
      for (const lane of open.filter(hasConverged)) {
        for (let at = lane; at < signs.length; at += laneCount) signs[at] = 0;
      }
      open = open.filter((lane) => !hasConverged(lane));
    }
    const machineIds = machines.map(({ id }) => id);
    return {
      machines,
      machineIds,
      laneCount,
      weights,
      biases: biases.slice(),
      duals,
      unconvergedCount: open.length,
    };
  }

  private allocateTile(machineCount: number): Tile {
    const { problem } = this;
    const { wasm, featureCount } = this.matrix;
    const laneCount = wholeVectors(machineCount);
    wasm.top = this.tileMemory;
    const blockCounts = [featureCount, problem.rows.length, problem.classCount, problem.classCount, 3];
    const [weights, duals, signs, costs, totals] = blockCounts.map((count) =>
      wasm.allocateZeroed(count * laneCount * FIELD_BYTES),
    );
    const twoSided = this.settings.method === 'LEAST_SQUARES';
    wasm.simd.useTile(
      laneCount / LANES_PER_VECTOR,
      weights,
      duals,
      signs,
      costs,
      totals,
      twoSided || this.settings.loss === 'SQUARED_HINGE',
      twoSided,
      problem.largestCostInGap ?? Infinity,
      problem.biasFeature ?? BIAS_FEATURE,
    );
    return { laneCount, order: wasm.allocate(problem.rows.byteLength), weights, duals, signs, costs, totals };
  }
}
