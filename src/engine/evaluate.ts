import { categoryKey, firstLabel, type Documents, type LabelledDocument } from './document.js';
import { EngineError } from './errors.js';
import { measure, NO_ANSWER, type Evaluation, type Outcome } from './evaluation/metrics.js';
import type { Model } from './model.js';
import { answerInShares } from './serving/batches.js';
import { resolveThreads } from './threads/task-runner.js';

const DOCUMENTS_PER_BATCH = 20_000;

/** Measures a model against each document's first label. A category that the model lacks counts against it. */
export async function evaluate(
  model: Model,
  documents: Documents,
  options: { readonly threads?: number } = {},
): Promise<Evaluation> {
  const threads = resolveThreads(options.threads);
  const paths = model.categories.map(({ path }) => path);
  const categories = new Map(paths.map((path, category) => [categoryKey(path), category]));
  const labels: number[] = [];
  const outcomes: Outcome[] = [];
  let batch: LabelledDocument[] = [];

  async function judgeBatch(): Promise<void> {
    for (const answers of await answerInShares(model, batch, 1, threads)) {
      answers.categories.forEach((predicted, text) => {
        const actual = labels[outcomes.length];
        const isAnswered = predicted >= 0;
        outcomes.push({
          actual,
          predicted: isAnswered ? predicted : NO_ANSWER,
          probability: isAnswered && model.supportsProbabilities ? answers.probabilities[text] : null,
          wasRoutedRight: model.hierarchy.router
            ? answers.groups[text] === model.categories.at(actual)?.group
            : null,
        });
      });
    }
    batch = [];
  }

  let position = 0;
  for await (const document of documents) {
    const path = firstLabel(document, ++position);
    if (!path) continue;
    const key = categoryKey(path);
    const category = categories.get(key) ?? paths.push(path) - 1;
    categories.set(key, category);
    labels.push(category);
    if (batch.push(document) === DOCUMENTS_PER_BATCH) await judgeBatch();
  }
  await judgeBatch();
  if (outcomes.length === 0)
    throw new EngineError('INVALID_INPUT', 'There are no labelled documents to evaluate on.');
  return measure(outcomes, paths);
}
