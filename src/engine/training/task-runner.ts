import { setImmediate } from 'node:timers/promises';
import { packageFile } from '../base/package-file.js';
import { WorkerPool } from '../base/worker-pool.js';
import type { RunTask } from '../base/threads.js';
import { perform, type Task } from './tasks.js';

export interface TaskRunner {
  readonly run: RunTask;
  close(): Promise<void>;
}

function asRunTask(run: (task: Task) => Promise<unknown>): RunTask {
  return (({ name }, ...input) => run({ name, input })) as RunTask;
}

/** With one thread, the tasks run on the caller's own thread. */
export function startTaskRunner(threads: number, signal?: AbortSignal): TaskRunner {
  return threads === 1 ? runOnThisThread(signal) : runOnWorkers(threads, signal);
}

function runOnThisThread(signal?: AbortSignal): TaskRunner {
  let previous: Promise<unknown> = Promise.resolve();
  return {
    run: asRunTask((task) => {
      previous = previous.then(async () => {
        // Lets a cancellation arrive between tasks.
        await setImmediate();
        signal?.throwIfAborted();
        return perform(task);
      });
      return previous;
    }),
    close: () => Promise.resolve(),
  };
}

function runOnWorkers(threads: number, signal?: AbortSignal): TaskRunner {
  const pool = new WorkerPool<Task, unknown>(packageFile('dist/engine/training/worker.js'), {
    minThreads: threads,
    maxThreads: threads,
  });
  let isClosed = false;
  const cancel = (): void => void pool.stop(signal?.reason);
  signal?.addEventListener('abort', cancel);
  pool.start();
  return {
    run: asRunTask(async (task) => {
      signal?.throwIfAborted();
      // After one part of a training has failed, another may still be under way.
      if (isClosed) throw new Error('The training has ended.');
      return pool.run(task);
    }),
    close() {
      isClosed = true;
      signal?.removeEventListener('abort', cancel);
      return pool.stop();
    },
  };
}
