import type { LabelledDocument } from '../base/document.js';
import type { WithEncoders } from '../base/encoder.js';
import { indices } from '../base/number-lists.js';
import { pathKey, type CategoryPath } from '../base/paths.js';
import { deviation, mean } from '../base/statistics.js';
import { resolveThreads } from '../base/threads.js';
import { measure, METRIC_NAMES, type Evaluation, type Metrics } from '../evaluation/metrics.js';
import { kindOf } from '../kinds/choose-kind.js';
import { curvesOnSplit, type TopicCurve } from '../kinds/multi-label/stability.js';
import { modelToBytes } from '../model/model-file.js';
import type { Topic } from '../model/model.js';
import { judge } from '../serving/evaluate.js';
import { encoderNameIn, type Settings } from '../settings/fields.js';
import { resolveSettings, type TrainingSettings } from '../settings/resolve.js';
import { encodeTrainingInput } from '../training-set/encoded-set.js';
import { scanDocuments, scanKey, type Scan } from '../training-set/scan.js';
import { cutTrainingInput, type TrainingInput } from '../training-set/training-set.js';
import { buildModel, settingsForTasks } from '../training/build-model.js';
import { startTaskRunner, type TaskRunner } from '../training/task-runner.js';
import {
  drawSample,
  narrowSplits,
  splitDocuments,
  type DatedDocument,
  type Split,
  type TrialSample,
  type Validation,
} from './validation.js';

export interface Spread {
  readonly mean: number;
  /** The standard deviation over the folds. Null where there is only one. */
  readonly deviation: number | null;
}

/** What a trial measured. Each figure is a mean over the folds. */
export interface TrialFigures {
  readonly metrics: Readonly<Record<keyof Metrics, Spread | null>>;
  readonly trainingDocumentCount: number;
  /** The time to train, without the tokenising and encoding that trials share. */
  readonly trainingSeconds: number;
  /** The time to classify the test documents, on one thread. */
  readonly classifyingSeconds: number;
  readonly testDocumentCount: number;
  readonly modelBytes: number;
  /** Each topic's score. Empty for a single-label model. */
  readonly topics: readonly TopicScore[];
}

/** The j and the curve are those of the first fold that learnt the topic, since each fold tries its own values. */
interface TopicScore extends Partial<Pick<Topic, 'costRatio' | 'curve'>> {
  readonly path: CategoryPath;
  /** How many test documents have the topic, in all folds together. */
  readonly support: number;
  readonly f1: number;
}

export interface TrialData {
  readonly documents: readonly DatedDocument[];
  /** With test documents, the validation's method does not apply. */
  readonly testDocuments?: readonly LabelledDocument[];
  readonly validation: Validation;
}

function spreadOf(values: readonly (number | null)[]): Spread | null {
  const known = values.filter((value) => value !== null);
  const centre = mean(known);
  // Bessel's correction: the folds are a sample of all the folds that could be drawn.
  const correction = Math.sqrt(known.length / (known.length - 1));
  return centre === null
    ? null
    : { mean: centre, deviation: known.length > 1 ? correction * deviation(known) : null };
}

function topicFigures(evaluations: readonly Evaluation[], learnt: readonly Topic[]): TopicScore[] {
  const choices = new Map(
    learnt.toReversed().map(({ path, costRatio, curve }) => [pathKey(path), { costRatio, curve }]),
  );
  const topics = new Map<string, { path: CategoryPath; support: number; scores: number[] }>();
  for (const { path, support, f1 } of evaluations.flatMap(({ categories }) => categories)) {
    if (f1 === null) continue;
    const earlier = topics.get(pathKey(path));
    topics.set(pathKey(path), {
      path,
      support: support + (earlier?.support ?? 0),
      scores: [...(earlier?.scores ?? []), f1],
    });
  }
  return [...topics.values()]
    .map(({ scores, ...topic }) => ({
      ...topic,
      ...choices.get(pathKey(topic.path)),
      f1: mean(scores) ?? 0,
    }))
    .sort((a, b) => b.support - a.support);
}

/** Keeps the value for the last key. */
class Latest<Value> {
  private entry?: { readonly key: string; readonly value: Value };

  get(key: string, make: () => Value): Value {
    if (this.entry?.key !== key) this.entry = { key, value: make() };
    return this.entry.value;
  }
}

/** Runs trials on the same documents and folds. A trial that reads text as the previous one did reuses its scan. */
export class TrialRunner {
  /** The sample, and then any test documents. */
  private readonly documents: readonly LabelledDocument[];
  private readonly sample: readonly LabelledDocument[];
  private readonly splits: readonly Split[];
  private readonly runner: TaskRunner;
  private readonly scans = new Latest<Promise<Scan>>();
  private readonly inputs = new Latest<TrainingInput[]>();

  constructor(
    { documents, testDocuments, validation }: TrialData,
    private readonly options: WithEncoders & {
      readonly threads?: number;
      readonly signal?: AbortSignal;
      readonly mostSplits?: number;
    },
  ) {
    const sample = (this.sample = drawSample(documents, validation));
    this.documents = [...sample, ...(testDocuments ?? [])];
    const all = [...indices(this.documents.length)];
    this.splits = testDocuments
      ? [{ training: all.slice(0, sample.length), test: all.slice(sample.length) }]
      : splitDocuments(sample, validation).slice(0, options.mostSplits);
    this.runner = startTaskRunner(resolveThreads(options.threads), options.signal);
  }

  /** Trains without each fold in turn, and judges the fold. Its outcomes are positions in `tested`. */
  async *folds(given: TrainingSettings, sample: TrialSample = {}) {
    const settings = resolveSettings(given);
    const splits = narrowSplits(
      this.documents,
      this.sample.length,
      this.splits,
      sample,
      kindOf(settings).usedLabels,
    );
    const inputs = await this.read(
      settings,
      sample,
      splits.map(({ training }) => training),
    );
    const { openEncoder, signal } = this.options;
    for (const [at, { test }] of splits.entries()) {
      const name = encoderNameIn(settings);
      const encoder = name === null ? null : await openEncoder({ name }, { signal });
      const encoded = encoder ? await encodeTrainingInput(inputs[at], encoder, { signal }) : undefined;
      const start = performance.now();
      const { model } = await buildModel(inputs[at], settings, {
        run: this.runner.run,
        advance: () => undefined,
        skipsEvaluation: true,
        encoded,
      });
      const trained = performance.now();
      const tested = test.map((document) => this.documents[document]);
      const judgement = await judge(model, tested, { threads: 1, openEncoder });
      const classifyingSeconds = (performance.now() - trained) / 1000;
      yield { model, tested, judgement, trainingSeconds: (trained - start) / 1000, classifyingSeconds };
    }
  }

  async measure(given: TrainingSettings, sample: TrialSample = {}): Promise<TrialFigures> {
    const folds: (Omit<TrialFigures, 'metrics' | 'topics'> & { evaluation: Evaluation })[] = [];
    const learnt: Topic[] = [];
    for await (const { model, judgement, trainingSeconds, classifyingSeconds } of this.folds(given, sample)) {
      learnt.push(...(model.topics ?? []));
      const evaluation = measure(judgement);
      folds.push({
        evaluation,
        trainingDocumentCount: model.documentCount,
        trainingSeconds,
        classifyingSeconds,
        testDocumentCount: evaluation.documentCount,
        modelBytes: modelToBytes(model).length,
      });
    }
    const evaluations = folds.map(({ evaluation }) => evaluation);
    const average = (name: Exclude<keyof TrialFigures, 'metrics' | 'topics'>): number =>
      mean(folds.map((fold) => fold[name])) ?? 0;
    const metrics = METRIC_NAMES.map(
      (name) => [name, spreadOf(evaluations.map((each) => each[name]))] as const,
    );
    return {
      metrics: Object.fromEntries(metrics) as TrialFigures['metrics'],
      trainingDocumentCount: Math.round(average('trainingDocumentCount')),
      trainingSeconds: average('trainingSeconds'),
      classifyingSeconds: average('classifyingSeconds'),
      testDocumentCount: Math.round(average('testDocumentCount')),
      modelBytes: Math.round(average('modelBytes')),
      topics: learnt.length > 0 ? topicFigures(evaluations, learnt) : [],
    };
  }

  async curves(given: TrainingSettings, split: number): Promise<TopicCurve[]> {
    const settings = resolveSettings(given);
    const [{ trainingSet }] = await this.read(settings, 'whole', [[...this.sample.keys()]]);
    return curvesOnSplit(
      {
        trainingSet,
        settings: settingsForTasks(trainingSet, settings),
        run: this.runner.run,
        advance: () => undefined,
      },
      split,
    );
  }

  close(): Promise<void> {
    return this.runner.close();
  }

  /** A training set for each part, with the terms and statistics of that part alone. `name` is the cache key of the parts. */
  private async read(
    settings: Settings,
    name: unknown,
    parts: readonly (readonly number[])[],
  ): Promise<TrainingInput[]> {
    const key = scanKey(settings);
    const scan = await this.scans.get(key, () =>
      scanDocuments(this.sample, settings, kindOf(settings).usedLabels, this.options.signal),
    );
    return this.inputs.get(JSON.stringify([key, settings.minPhraseFrequency, name]), () =>
      parts.map((part) => {
        const isChosen = new Uint8Array(this.sample.length);
        for (const document of part) isChosen[document] = 1;
        return cutTrainingInput(scan, settings, isChosen);
      }),
    );
  }
}
