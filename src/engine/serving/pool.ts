import { availableParallelism } from 'node:os';
import { packageFile } from '../base/package-file.js';
import { pack } from '../base/packing.js';
import { WorkerPool } from '../base/worker-pool.js';
import type { Outcome } from '../evaluation/outcome.js';
import type { Answers } from '../kinds/answers.js';
import type { Model } from '../model/model.js';
import { Classifier } from './classifier.js';
import {
  fulfil,
  sendable,
  type AnswerRequest,
  type JudgeRequest,
  type ServingRequest,
  type WorkerRequest,
} from './requests.js';

/** Fewer texts are answered sooner than they could be sent to another thread. */
const SMALLEST_SHARE = 200;
/** Idle workers end after this long, and free their copies of the models. */
const WORKER_IDLE_MS = 60_000;

const classifiers = new WeakMap<Model, Classifier>();
const sharedModels = new WeakMap<Model, Pick<WorkerRequest, 'modelId' | 'model'>>();
let sharedModelCount = 0;
const pool = new WorkerPool<WorkerRequest, unknown[]>(packageFile('dist/engine/serving/worker.js'), {
  minThreads: 0,
  maxThreads: availableParallelism(),
  idleTimeout: WORKER_IDLE_MS,
});

/** The classifier that serves the model on this thread. */
export function localClassifier(model: Model): Classifier {
  const classifier = classifiers.get(model) ?? new Classifier(model);
  classifiers.set(model, classifier);
  return classifier;
}

async function serveOnWorker(model: Model, request: ServingRequest): Promise<unknown[]> {
  const shared = sharedModels.get(model) ?? { modelId: sharedModelCount++, model: pack(model) };
  sharedModels.set(model, shared);
  return pool.run({ ...shared, request: sendable(request) });
}

/** Serves consecutive shares of the texts, one on each thread, and joins the results in order. */
async function serve(model: Model, request: ServingRequest, threads: number): Promise<unknown[]> {
  const shareCount = Math.min(threads, Math.floor(request.texts.length / SMALLEST_SHARE));
  if (shareCount <= 1) return fulfil(localClassifier(model), request);
  const size = Math.ceil(request.texts.length / shareCount);
  const shares = Array.from({ length: shareCount }, (_, share): ServingRequest => {
    const cut = <Item>(items: readonly Item[]): Item[] => items.slice(share * size, (share + 1) * size);
    const texts = cut(request.texts);
    const numberCount = (size * (request.vectors?.length ?? 0)) / request.texts.length;
    const vectors = request.vectors?.slice(share * numberCount, (share + 1) * numberCount);
    return 'cases' in request
      ? { texts, vectors, cases: cut(request.cases) }
      : { ...request, texts, vectors };
  });
  return (await Promise.all(shares.map((share) => serveOnWorker(model, share)))).flat();
}

export function answerOnThreads(model: Model, request: AnswerRequest, threads: number): Promise<Answers[]> {
  return serve(model, request, threads) as Promise<Answers[]>;
}

export function judgeOnThreads(model: Model, request: JudgeRequest, threads: number): Promise<Outcome[]> {
  return serve(model, request, threads) as Promise<Outcome[]>;
}
