import { isDeepStrictEqual } from 'node:util';
import { save } from '../../engine/model-file.js';
import type { Model } from '../../engine/model.js';
import { resolveSettings, type Settings } from '../../engine/settings.js';
import { train } from '../../engine/train.js';
import { readSettings } from '../../formats/read-settings.js';
import { withProgress } from '../../formats/sized-bytes.js';
import { checkDestination } from '../destination.js';
import { displayCount, displayShare, printWarnings } from '../display.js';
import { inputFile } from '../input-files.js';
import { readTrainingFile } from '../labelled-files.js';
import { withProgressBar } from '../progress-bar.js';

export interface TrainOptions {
  readonly out: string;
  readonly settings?: string;
}

/** The part of the progress bar that reading the file gets. */
const READING_SHARE = 0.1;

/** What a search chose in place of the settings that training started from. */
function choices({ settings }: Model, started: Settings): string[] {
  if (!started.tune && !started.costSearch) return [];
  const searched = Object.entries(settings).filter(([name]) => name !== 'tune' && name !== 'costSearch');
  const changed = searched.filter(
    ([name, value]) => !isDeepStrictEqual(value, started[name as keyof Settings]),
  );
  return [
    changed.length > 0
      ? `The search chose ${JSON.stringify(Object.fromEntries(changed))}.`
      : 'The search found no better settings.',
  ];
}

function summarise(model: Model, out: string, started: Settings): string {
  const { documentCount, categories, evaluation, topics } = model;
  const learnt = `${displayCount(documentCount, 'document')} in ${displayCount(categories.length, 'category', 'categories')}`;
  const lines = [`Trained on ${learnt}, and saved the model as ${out}.`, ...choices(model, started)];
  if (!evaluation) return lines.join('\n');
  const { accuracy, microF1, macroF1, macroRecall } = evaluation;
  const overall = topics ? `micro F1 ${displayShare(microF1)}` : `accuracy ${displayShare(accuracy)}`;
  const macro = `macro F1 ${displayShare(macroF1)}, macro recall ${displayShare(macroRecall)}`;
  return [
    ...lines,
    `On ${displayCount(evaluation.documentCount, 'held-out document')}: ${overall}, ${macro}.`,
  ].join('\n');
}

export async function trainCommand(file: string, options: TrainOptions): Promise<void> {
  const source = await inputFile(file);
  let settings = options.settings ? await readSettings((await inputFile(options.settings)).bytes) : {};
  await checkDestination('--out', options.out, [file, options.settings ?? []].flat());

  const warnings: string[] = [];
  const model = await withProgressBar(async (report) => {
    const bytes = withProgress(source, (read) =>
      report({ fraction: READING_SHARE * read, stage: 'Reading the file' }),
    );
    const read = await readTrainingFile(file, bytes, settings, (warning) => warnings.push(warning));
    ({ settings } = read);
    return train(read.documents, settings, {
      onProgress: ({ fraction, stage }) =>
        report({ fraction: READING_SHARE + (1 - READING_SHARE) * fraction, stage }),
    });
  }).finally(() => printWarnings(warnings));
  await save(model, options.out);
  printWarnings(model.warnings);
  console.log(summarise(model, options.out, resolveSettings(settings)));
}
