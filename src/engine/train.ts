import { setImmediate } from 'node:timers/promises';
import type { Documents } from './document.js';
import { measure } from './evaluation/metrics.js';
import type { FeatureMatrix } from './features/sparse.js';
import { fitHierarchy } from './hierarchy/fit.js';
import { groupOfEachCategory } from './hierarchy/hierarchy.js';
import type { Model } from './model.js';
import { tally } from './number-lists.js';
import { resolveSettings, type Settings, type TrainingSettings } from './settings.js';
import { TOKENIZER_VERSION } from './text/tokenizer.js';
import { resolveThreads, startTaskRunner } from './threads/task-runner.js';
import type { RunTask } from './threads/tasks.js';
import { checkFeaturesRemain } from './training/checks.js';
import { readCorpus, type Reading } from './training/corpus.js';
import { observeFold, planFolds, type Fold } from './training/held-out.js';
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
/** Fitting side by side keeps the threads busy. In a larger corpus the memory of a second matrix counts for more. */
const MOST_WORDS_FOR_TWO_FITS = 10_000_000;

/** Trains a model on all the documents, and measures and calibrates it on SVMs trained without some of them. */
export async function train(
  documents: Documents,
  settings?: TrainingSettings,
  options: TrainOptions = {},
): Promise<Model> {
  const resolved = resolveSettings(settings);
  const { signal } = options;
  const report = (fraction: number, stage: string): void => options.onProgress?.({ fraction, stage });
  signal?.throwIfAborted();
  // Started first, so that the threads are ready by the time the documents are read.
  const runner = startTaskRunner(resolveThreads(options.threads), signal);
  try {
    report(0, 'Reading documents');
    const reading = await readCorpus(documents, resolved, () => setImmediate(undefined, { signal }));
    checkFeaturesRemain(reading.corpus, resolved);
    let fitted = 0;
    report(READING_SHARE, 'Training SVMs');
    const model = await buildModel(reading, resolved, runner.run, (share) => {
      fitted += share;
      report(READING_SHARE + FITTING_SHARE * fitted, 'Training SVMs');
    });
    report(1, 'Done');
    return model;
  } finally {
    await runner.close();
  }
}

async function buildModel(
  reading: Reading,
  settings: Settings,
  run: RunTask,
  advance: (share: number) => void,
): Promise<Model> {
  const { corpus } = reading;
  const { paths, documents } = corpus;
  const folds = planFolds(corpus, settings.seed);

  async function fitWithout(heldOut: Int32Array, spare?: FeatureMatrix) {
    const { termWeights, matrix, labels } = await run('buildFeatures', corpus, heldOut, settings, spare);
    const advanceFit = (share: number): void => advance(share / (folds.length + 1));
    return {
      termWeights,
      matrix,
      ...(await fitHierarchy({ matrix, labels, paths, settings, run, advance: advanceFit })),
    };
  }

  const served = fitWithout(new Int32Array(0));

  async function observe(fold: Fold): Promise<ReturnType<typeof observeFold>> {
    const mustWait = folds.length === 1 && corpus.texts.words.length > MOST_WORDS_FOR_TWO_FITS;
    const spare = mustWait ? (await served).matrix : undefined;
    const { termWeights, hierarchy } = await fitWithout(fold.documents, spare);
    return run('observeFold', corpus, fold, termWeights, hierarchy, settings);
  }

  async function calibrateAndJudge() {
    const heldOut = await Promise.all(folds.map(observe));
    return Promise.all([
      run('calibrate', heldOut, settings),
      run('judgeHalf', heldOut, settings, 0),
      run('judgeHalf', heldOut, settings, 1),
    ]);
  }

  const [[calibration, ...judged], { termWeights, hierarchy, unconvergedCount }, termTable] =
    await Promise.all([calibrateAndJudge(), served, reading.termTable]);

  const outcomes = judged.flat();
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
    supportsProbabilities: settings.multiclass !== 'DAG',
    warnings: trainingWarnings({ ...reading, categories, unconvergedCount, wasEvaluated }, settings),
    evaluation: wasEvaluated ? measure(outcomes, paths) : null,
    tokenizerVersion: TOKENIZER_VERSION,
    vocabulary: {
      ...termTable,
      kinds: corpus.termKinds,
      weights: termWeights,
      documentFrequencies: corpus.documentFrequencies,
    },
    hierarchy,
    calibration,
    textFingerprints: corpus.textFingerprints,
  };
}
