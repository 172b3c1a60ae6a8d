import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { classify, evaluate, load, save, train, type TrainingSettings } from '../../dist/index.js';
import { readPart, wholeText } from './data-set.js';
import { batches, peakMegabytes, rate, timed } from './timing.js';

/** Enough for V8 to compile the hot code, as it has in a server that has run for a second. */
export const WARM_UP_TEXTS = 20_000;
export const REQUEST_SIZE = 1000;

export interface TrainingRun {
  readonly folder: string;
  readonly settings: TrainingSettings;
  readonly threads?: number;
  readonly modelFile: string;
}

/** Times what the peers' runner times: training from text in memory, then at once the test texts on one thread. */
export async function measureTraining({ folder, settings, threads, modelFile }: TrainingRun) {
  const [training, test] = [await readPart(folder, 'train'), await readPart(folder, 'test')];
  const texts = test.map(wholeText);
  const [trainSeconds, model] = await timed(() => train(training, settings, { threads }));
  const firstBatchPerSecond = await rate(texts.length, () => classify(model, texts, { threads: 1 }));
  const peak = peakMegabytes();
  const { accuracy, macroF1, calibrationError } = await evaluate(model, test, { threads: 1 });
  await save(model, modelFile);
  return {
    accuracy: 100 * accuracy,
    macroF1: 100 * macroF1,
    calibrationError,
    trainSeconds,
    firstBatchPerSecond,
    modelMegabytes: (await stat(modelFile)).size / 1e6,
    peakMegabytes: peak,
  };
}

export interface ServingRun {
  readonly folder: string;
  readonly modelFile: string;
  readonly threads?: number;
  /** All texts in one call, without it. */
  readonly batchSize?: number;
}

/** Classifies each test text once, top three with probabilities, after a warm-up on training texts. */
export async function measureServing({ folder, modelFile, threads, batchSize }: ServingRun): Promise<number> {
  const warmUp = (await readPart(folder, 'train')).slice(0, WARM_UP_TEXTS).map(wholeText);
  const texts = (await readPart(folder, 'test')).map(wholeText);
  const model = await load(modelFile);
  for (const batch of batches(warmUp, REQUEST_SIZE)) await classify(model, batch, { threads });
  return rate(texts.length, async () => {
    for (const batch of batches(texts, batchSize ?? texts.length)) await classify(model, batch, { threads });
  });
}

export async function measureLoading(modelFile: string) {
  const [readSeconds] = await timed(async () =>
    createHash('sha256')
      .update(await readFile(modelFile))
      .digest(),
  );
  const [loadSeconds] = await timed(() => load(modelFile));
  return { readSeconds, loadSeconds };
}
