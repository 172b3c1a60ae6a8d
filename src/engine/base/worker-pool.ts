import { Piscina } from 'piscina';
import { resultOf, type WorkerReply } from './threads.js';

type PoolOptions = NonNullable<ConstructorParameters<typeof Piscina>[0]>;

interface Threads<Task, Result> {
  readonly piscina: Piscina<Task, WorkerReply<Result>>;
  stopReason?: unknown;
}

/** Worker threads that start when they are needed. A thread's failure rejects tasks, and never ends the process. */
export class WorkerPool<Task, Result> {
  #threads: Threads<Task, Result> | undefined;
  #stopped: Promise<void> = Promise.resolve();
  readonly #running = new Set<Promise<unknown>>();

  constructor(
    private readonly workerFile: URL,
    private readonly options: PoolOptions,
  ) {}

  /** Starts `minThreads` threads ahead of the first task. */
  start(): void {
    this.#started();
  }

  async run(task: Task): Promise<Result> {
    const threads = this.#started();
    const reply = threads.piscina.run(task);
    this.#running.add(reply);
    try {
      return resultOf(await reply);
    } catch (error) {
      throw threads.stopReason ?? error;
    } finally {
      this.#running.delete(reply);
    }
  }

  /** Ends the threads at once, and rejects their tasks with `reason`. Another task starts new threads. */
  stop(reason?: unknown): Promise<void> {
    // Only once: Piscina replaces the ending threads if it is destroyed again meanwhile.
    if (this.#threads) {
      this.#threads.stopReason = reason;
      this.#stopped = this.#threads.piscina.destroy();
      this.#threads = undefined;
    }
    return this.#stopped;
  }

  /** Ends the threads as soon as they have no task. */
  async stopWhenIdle(): Promise<void> {
    while (this.#running.size > 0) await Promise.allSettled(this.#running);
    await this.stop();
  }

  #started(): Threads<Task, Result> {
    if (this.#threads) return this.#threads;
    const threads: Threads<Task, Result> = {
      piscina: new Piscina({ ...this.options, filename: this.workerFile.href, recordTiming: false }),
    };
    // Piscina reports here a thread that fails without a task, and a reply that arrives after the stop.
    threads.piscina.on('error', (error) => {
      if (this.#threads === threads) void this.stop(error);
    });
    return (this.#threads = threads);
  }
}
