import { packageFile } from '../base/package-file.js';
import { WorkerPool } from '../base/worker-pool.js';
import type { Answers } from '../kinds/answers.js';
import type { Model } from '../model/model.js';
import { sendable, type AnswerRequest } from './requests.js';

/** An idle thread ends after this long, and frees its copy of the weights. */
const IDLE_MS = 3_600_000;
/** With its next requests at hand, the thread need not wait for a busy caller to send them. */
const WAITING_REQUESTS = 4;

/**
 * A thread that serves one model alone, so that preparing a large model holds up neither the caller nor other models.
 * The model's arrays should lie in shared memory, or they are copied.
 */
export class ModelThread {
  readonly #pool: WorkerPool<AnswerRequest, Answers[]>;

  constructor(model: Model) {
    this.#pool = new WorkerPool(packageFile('dist/engine/serving/model-worker.js'), {
      workerData: model,
      minThreads: 0,
      maxThreads: 1,
      concurrentTasksPerWorker: WAITING_REQUESTS,
      idleTimeout: IDLE_MS,
    });
  }

  async answer(request: AnswerRequest): Promise<Answers[]> {
    return this.#pool.run(sendable(request));
  }

  /** Ends the thread once it has answered what it was asked. Another request starts it again. */
  release(): void {
    void this.#pool.stopWhenIdle();
  }
}
