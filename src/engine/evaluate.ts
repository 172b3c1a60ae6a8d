import { labelsOf, type CategoryPath, type Documents, type LabelledDocument } from './document.js';
import { EngineError } from './errors.js';
import { measure, type Evaluation } from './evaluation/metrics.js';
import type { Case, Judgement, Outcome } from './evaluation/outcome.js';
import { ListNumbering } from './lists.js';
import type { Model } from './model.js';
import { judgeInShares } from './serving/batches.js';
import { resolveThreads } from './threads/task-runner.js';

const DOCUMENTS_PER_BATCH = 20_000;

/**
 * Measures a model against each document's first label or, for a multi-label model, all its labels.
 * A category that the model lacks counts against it.
 */
export async function evaluate(
  model: Model,
  documents: Documents,
  options: { readonly threads?: number } = {},
): Promise<Evaluation> {
  return measure(await judge(model, documents, { threads: options.threads }));
}

/** Outcomes name their documents by position. `paths` says what the model's categories are called, if not as it learnt. */
export async function judge(
  model: Model,
  documents: Documents,
  options: { readonly threads?: number; readonly paths?: readonly CategoryPath[] } = {},
): Promise<Judgement> {
  const threads = resolveThreads(options.threads);
  const paths = new ListNumbering(options.paths ?? model.categories.map(({ path }) => path));
  const outcomes: Outcome[][] = [];
  let texts: LabelledDocument[] = [];
  let cases: Case[] = [];

  async function judgeBatch(): Promise<void> {
    if (texts.length > 0) outcomes.push(...(await judgeInShares(model, texts, cases, threads)));
    [texts, cases] = [[], []];
  }

  let count = 0;
  for await (const document of documents) {
    const labels = labelsOf(document, ++count, model.settings.multiLabel);
    if (!labels) continue;
    cases.push({ document: count - 1, actual: [...new Set(labels.map((path) => paths.of(path)))] });
    if (texts.push(document) === DOCUMENTS_PER_BATCH) await judgeBatch();
  }
  await judgeBatch();
  if (outcomes.length === 0)
    throw new EngineError('INVALID_INPUT', 'There are no labelled documents to evaluate on.');
  const categories = paths.lists.map((path, at) => ({ path, group: model.categories.at(at)?.group ?? null }));
  return { categories, outcomes: outcomes.flat() };
}
