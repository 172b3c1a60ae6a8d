import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import type { TextInput } from '../document.js';
import { pack } from '../packing.js';
import type { Model } from '../model.js';
import { packageFile } from '../package-file.js';
import { parseVector } from '../text/vector-text.js';
import { Classifier, type Answers } from './classifier.js';
import type { AnswerTask } from './worker.js';

/** Fewer texts are answered sooner than they could be sent to another thread. */
const SMALLEST_SHARE = 200;
/** Idle workers end after this long, and free their copies of the models. */
const WORKER_IDLE_MS = 60_000;

const classifiers = new WeakMap<Model, Classifier>();
const sharedModels = new WeakMap<Model, Pick<AnswerTask, 'modelId' | 'model'>>();
let sharedModelCount = 0;
let pool: Piscina<AnswerTask, Answers> | undefined;

function answerHere(model: Model, texts: readonly TextInput[], top: number): Answers {
  const classifier = classifiers.get(model) ?? new Classifier(model);
  classifiers.set(model, classifier);
  return classifier.answer(texts, top);
}

function answerOnWorker(model: Model, texts: readonly TextInput[], top: number): Promise<Answers> {
  const shared = sharedModels.get(model) ?? { modelId: sharedModelCount++, model: pack(model) };
  sharedModels.set(model, shared);
  pool ??= new Piscina({
    filename: packageFile('dist/engine/serving/worker.js').href,
    minThreads: 0,
    maxThreads: availableParallelism(),
    idleTimeout: WORKER_IDLE_MS,
    recordTiming: false,
  });
  // Callers' objects may carry more than their text, and not all of it can be sent.
  const bare = texts.map((text) =>
    typeof text === 'string' ? text : { text: text.text, title: text.title, description: text.description },
  );
  return pool.run({ ...shared, texts: bare, top });
}

/** Answers consecutive shares of the texts, one on each thread. */
export function answerInShares(
  model: Model,
  texts: readonly TextInput[],
  top: number,
  threads: number,
): Promise<Answers[]> {
  const shareCount = Math.min(threads, Math.floor(texts.length / SMALLEST_SHARE));
  if (shareCount <= 1) return Promise.resolve([answerHere(model, texts, top)]);
  // A refusal on another thread would come back as a plain error.
  if (model.settings.input === 'VECTORS') texts.forEach(parseVector);
  const size = Math.ceil(texts.length / shareCount);
  return Promise.all(
    Array.from({ length: shareCount }, (_, share) =>
      answerOnWorker(model, texts.slice(share * size, (share + 1) * size), top),
    ),
  );
}
