import { replyWith, type WorkerReply } from '../base/threads.js';
import { fitExpertBank } from '../kinds/single-label/hierarchy/expert-bank.js';
import { packParts, solveProblem } from '../learners/svm/solve.js';
import type { Task } from './tasks.js';

/** A large corpus sends only these tasks. Loading all others takes several times as long, while the documents are read. */
const SOLVER_TASKS: readonly ((...input: never[]) => unknown)[] = [solveProblem, packParts, fitExpertBank];

export default async function performOnWorker(task: Task): Promise<WorkerReply<unknown>> {
  const solverTask = SOLVER_TASKS.find(({ name }) => name === task.name);
  if (solverTask) return replyWith(() => solverTask(...(task.input as never[])));
  const { perform } = await import('./tasks.js');
  return replyWith(() => perform(task));
}
