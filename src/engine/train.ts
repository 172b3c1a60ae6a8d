import { setImmediate } from 'node:timers/promises';
import type { Documents } from './document.js';
import { measure } from './evaluation/metrics.js';
import type { TermStatistics } from './features/term-list.js';
import { groupOfEachCategory } from './hierarchy/hierarchy.js';
import { checkCorpusSize } from './hierarchy/sizes.js';
import type { Model } from './model.js';
import { tally } from './number-lists.js';
import { resolveSettings, type Settings, type TrainingSettings } from './settings.js';
import { TOKENIZER_VERSION } from './text/tokenizer.js';
import { resolveThreads, startTaskRunner } from './threads/task-runner.js';
import { checkFeaturesRemain } from './training/checks.js';
import { readCorpus, type Reading } from './training/corpus.js';
import { Fitting } from './training/fitting.js';
import { countTerms } from './training/term-weights.js';
import { trainingWarnings } from './training/warnings.js';

export interface TrainingProgress {
  /** Rises from 0 to 1. */
  readonly fraction: number;
  readonly stage: string;
}

export interface TrainOptions {
  /** One for each core by default. The model does not depend on it. */
  readonly threads?: number;
  /** Stops the training, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: TrainingProgress) => void;
}

/** Rough shares of the time, for the progress report only. */
const READING_SHARE = 0.1;
const FITTING_SHARE = 0.85;

/** Trains a model on all the documents, and measures and calibrates it on SVMs trained without some of them. */
export async function train(
  documents: Documents,
  settings?: TrainingSettings,
  options?: TrainOptions,
): Promise<Model> {
  return (await trainWithStatistics(documents, settings, options)).model;
}

/** The statistics take another pass over the documents, so they are made only on request. */
export async function trainWithStatistics(
  documents: Documents,
  settings?: TrainingSettings,
  options: TrainOptions = {},
): Promise<{ model: Model; statistics: () => TermStatistics }> {
  const resolved = resolveSettings(settings);
  const { signal } = options;
  const report = (fraction: number, stage: string): void => options.onProgress?.({ fraction, stage });
  signal?.throwIfAborted();
  // Started first, so that the threads are ready by the time the documents are read.
  const runner = startTaskRunner(resolveThreads(options.threads), signal);
  try {
    report(0, 'Reading documents');
    const reading = await readCorpus(documents, resolved, () => setImmediate(undefined, { signal }));
    const { corpus } = reading;
    checkFeaturesRemain(corpus, resolved);
    checkCorpusSize(corpus.documents.rows.length, corpus.paths.length, resolved);
    let done = 0;
    report(READING_SHARE, 'Training');
    const fitted = await new Fitting(corpus, resolved, runner.run, (share) => {
      done = Math.min(done + share, 1);
      report(READING_SHARE + FITTING_SHARE * done, 'Training');
    }).fitAll();
    const model = await assembleModel(reading, resolved, fitted);
    report(1, 'Done');
    const { kept } = fitted;
    return {
      model,
      statistics: () => ({ ...countTerms(corpus, corpus.documents, new Int32Array(0), true), kept }),
    };
  } finally {
    await runner.close();
  }
}

async function assembleModel(
  reading: Reading,
  given: Settings,
  fitted: Awaited<ReturnType<Fitting['fitAll']>>,
): Promise<Model> {
  const { corpus } = reading;
  const { paths, documents } = corpus;
  const { space, hierarchy, calibration, outcomes, unconvergedCount, cost } = fitted;
  const settings = { ...given, cost, costSearch: false };
  const wasEvaluated = outcomes.length > 0;
  const sizes = tally(documents.labels, paths.length);
  const groupOf = groupOfEachCategory(hierarchy);
  const categories = paths.map((path, category) => ({
    path,
    documentCount: sizes[category],
    group: groupOf[category],
  }));
  return {
    settings,
    documentCount: documents.rows.length,
    categories,
    supportsProbabilities: settings.probabilities,
    warnings: trainingWarnings({ ...reading, categories, unconvergedCount, wasEvaluated }, settings),
    evaluation: wasEvaluated ? measure(outcomes, paths) : null,
    tokenizerVersion: TOKENIZER_VERSION,
    vocabulary: {
      ...(await reading.termTable),
      ...space,
      kinds: corpus.termKinds,
      documentFrequencies: corpus.documentFrequencies,
    },
    hierarchy,
    calibration,
    textFingerprints: corpus.textFingerprints,
  };
}
