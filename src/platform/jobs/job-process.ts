import { fork, type ChildProcess } from 'node:child_process';
import { packageFile } from '../../engine/package-file.js';
import type { Configuration } from '../configuration.js';
import { outOfMemory } from '../faults.js';
import type { Ending, Order } from './job-main.js';

/** A process that has grown beyond this is replaced, which frees all that its job held. */
const MAX_KEPT_BYTES = 400 * 2 ** 20;
const IDLE_MS = 60_000;
/** A job that is told to stop tidies up, unless it is deep in a computation. */
const STOP_PATIENCE_MS = 1000;
const KEPT_ERROR_LENGTH = 4000;

/** Runs jobs in a process of their own, so that none can take the server down. */
export class JobProcess {
  #child: ChildProcess | undefined;
  #errorOutput = '';
  #idle: NodeJS.Timeout | undefined;

  constructor(private readonly configuration: Configuration) {}

  run(order: Exclude<Order, 'stop'>, stop: AbortSignal): Promise<Partial<Ending>> {
    clearTimeout(this.#idle);
    const child = (this.#child ??= this.#start());
    return new Promise((resolve) => {
      let patience: NodeJS.Timeout | undefined;
      const onStop = (): void => {
        child.send('stop' satisfies Order, () => undefined);
        patience = setTimeout(() => child.kill('SIGKILL'), STOP_PATIENCE_MS);
      };
      const end = (ending: Partial<Ending>): void => {
        clearTimeout(patience);
        stop.removeEventListener('abort', onStop);
        child.off('message', end).off('close', onClose);
        if (stop.aborted || ending.crash || (ending.memoryBytes ?? Infinity) > MAX_KEPT_BYTES) this.close();
        else this.#idle = setTimeout(() => this.close(), IDLE_MS);
        resolve(ending);
      };
      const onClose = (code: number | null, signal: string | null): void => {
        const isOutOfMemory =
          signal === 'SIGKILL' || /out of memory|allocation failed/i.test(this.#errorOutput);
        end(
          isOutOfMemory
            ? { failure: outOfMemory() }
            : { crash: `Ended with ${code ?? signal}: ${this.#errorOutput}` },
        );
      };
      stop.addEventListener('abort', onStop);
      child
        .on('message', end)
        .on('close', onClose)
        .send(order, () => undefined);
    });
  }

  close(): void {
    clearTimeout(this.#idle);
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }

  #start(): ChildProcess {
    const child = fork(packageFile('dist/platform/jobs/job-main.js'), {
      execArgv: [`--max-old-space-size=${Math.ceil(this.configuration.jobMemoryBytes / 2 ** 20)}`],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.#errorOutput = '';
    const keep = (text: unknown): void =>
      void (this.#errorOutput = (this.#errorOutput + String(text)).slice(0, KEPT_ERROR_LENGTH));
    child.stderr?.on('data', keep);
    child.on('error', keep).on('exit', () => this.#child === child && (this.#child = undefined));
    return child;
  }
}
