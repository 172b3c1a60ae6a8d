import { save } from '../../engine/model-file.js';
import type { Model } from '../../engine/model.js';
import { resolveSettings } from '../../engine/settings.js';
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

function summarise(
  { documentCount, categories, evaluation, settings }: Model,
  out: string,
  hasSearched: boolean,
): string {
  const learnt = `${displayCount(documentCount, 'document')} in ${displayCount(categories.length, 'category', 'categories')}`;
  const saved = `Trained on ${learnt}, and saved the model as ${out}.`;
  if (!evaluation) return saved;
  const cost = hasSearched ? `\nThe search chose C = ${settings.cost}.` : '';
  const heldOut = displayCount(evaluation.documentCount, 'held-out document');
  return `${saved}${cost}\nOn ${heldOut}: accuracy ${displayShare(evaluation.accuracy)}, macro F1 ${displayShare(evaluation.macroF1)}, macro recall ${displayShare(evaluation.macroRecall)}.`;
}

export async function trainCommand(file: string, options: TrainOptions): Promise<void> {
  const source = await inputFile(file);
  const settings = options.settings ? await readSettings((await inputFile(options.settings)).bytes) : {};
  await checkDestination('--out', options.out, [file, options.settings ?? []].flat());

  const warnings: string[] = [];
  const model = await withProgressBar(async (report) => {
    const bytes = withProgress(source, (read) =>
      report({ fraction: READING_SHARE * read, stage: 'Reading the file' }),
    );
    const read = await readTrainingFile(file, bytes, settings, (warning) => warnings.push(warning));
    return train(read.documents, read.settings, {
      onProgress: ({ fraction, stage }) =>
        report({ fraction: READING_SHARE + (1 - READING_SHARE) * fraction, stage }),
    });
  }).finally(() => printWarnings(warnings));
  await save(model, options.out);
  printWarnings(model.warnings);
  console.log(summarise(model, options.out, resolveSettings(settings).costSearch));
}
