import type { TextInput } from '../document.js';
import type { Model } from '../model.js';
import { unpack } from '../packing.js';
import { Classifier, type Answers } from './classifier.js';

export interface AnswerTask {
  readonly modelId: number;
  /** The packed model, in shared memory. */
  readonly model: Uint8Array;
  readonly texts: readonly TextInput[];
  readonly top: number;
}

/** A worker holds its own copy of each model's weights, so it keeps only the few it used last. */
const KEPT_MODELS = 4;
const classifiers = new Map<number, Classifier>();

export default function answer({ modelId, model, texts, top }: AnswerTask): Answers {
  const classifier = classifiers.get(modelId) ?? new Classifier(unpack(model) as Model);
  classifiers.delete(modelId);
  classifiers.set(modelId, classifier);
  const [oldest] = classifiers.keys();
  if (classifiers.size > KEPT_MODELS) classifiers.delete(oldest);
  return classifier.answer(texts, top);
}
