import { SparseRowsBuilder, type FeatureMatrix } from '../../features/matrix/sparse.js';
import type { Settings } from '../../settings/fields.js';
import type { KernelTile } from './kernel-bank.js';
import { KernelCache } from './kernel-cache.js';
import type { Kernel } from './kernels.js';
import { negativesOf, positionsByClass, type Problem, type Solution } from './problem.js';
import { Smo } from './smo.js';
import { withWasm } from '../../wasm/wasm.js';

/** The problem's machines share one cache, since they need mostly the same columns. */
export function solveKernel(
  matrix: FeatureMatrix,
  problem: Problem,
  kernel: Kernel,
  settings: Settings,
): Solution<KernelTile> {
  const { rows } = problem;
  const machines = problem.tiles.flat();
  const coefficients = new SparseRowsBuilder();
  const biases = new Float32Array(machines.length);
  const positionsOf = positionsByClass(problem);
  const hardNegatives = new Map<number, Int32Array>();
  let unconvergedCount = 0;
  withWasm((wasm) => {
    const smo = new Smo(wasm, new KernelCache(wasm, matrix, rows, kernel, settings.cacheMegabytes));
    machines.forEach((machine, position) => {
      const sides = [
        ...machine.positive.map((member) => ({
          positions: positionsOf[member],
          bound: machine.positiveCost,
        })),
        ...negativesOf(machine, problem.classCount).map((member) => ({
          positions: positionsOf[member],
          bound: -machine.negativeCost,
        })),
      ];
      const solution = smo.solve(sides, settings.smoTolerance, settings.maxIterations);
      const { supports } = solution;
      for (let at = 0; at < supports.length; at++)
        coefficients.add(rows[supports[at]], solution.coefficients[at]);
      coefficients.endRow();
      biases[position] = solution.bias;
      if (!solution.hasConverged) unconvergedCount++;
      if (problem.reportSlack === undefined) return;
      hardNegatives.set(
        machine.id,
        supports
          .filter((_, at) => solution.coefficients[at] < 0)
          .map((at) => rows[at])
          .sort(),
      );
    });
  });
  const tile = { machineIds: machines.map(({ id }) => id), coefficients: coefficients.view(), biases };
  return { parts: [tile], draftParts: [], unconvergedCount, hardNegatives };
}
