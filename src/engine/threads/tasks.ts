import { fitBaseline } from '../baselines/fit-baseline.js';
import { calibrate } from '../hierarchy/calibration.js';
import { fitExpertBank } from '../hierarchy/expert-bank.js';
import { packParts, solveProblem } from '../svm/solve.js';
import { solveAndScore, vectorizeHeldOut } from '../topics/ratio-margins.js';
import { buildFeatures } from '../training/features.js';
import { judgeHalf, observeFold } from '../training/held-out.js';

/** The steps of training that any thread can take. Each is a pure function, so the thread makes no difference. */
const TASKS = {
  buildFeatures,
  solveProblem,
  fitExpertBank,
  packParts,
  fitBaseline,
  observeFold,
  calibrate,
  judgeHalf,
  vectorizeHeldOut,
  solveAndScore,
};
type Tasks = typeof TASKS;

export type RunTask = <Name extends keyof Tasks>(
  name: Name,
  ...input: Parameters<Tasks[Name]>
) => Promise<ReturnType<Tasks[Name]>>;

export interface Task {
  readonly name: keyof Tasks;
  readonly input: readonly unknown[];
}

export function perform({ name, input }: Task): unknown {
  return (TASKS[name] as (...input: readonly unknown[]) => unknown)(...input);
}
