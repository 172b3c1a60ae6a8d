import { access, constants, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { save } from '../../engine/model-file.js';
import type { Model } from '../../engine/model.js';
import { train } from '../../engine/train.js';
import { FormatError } from '../../formats/errors.js';
import { readTrainingCorpus } from '../../formats/read-corpus.js';
import { readSettings } from '../../formats/read-settings.js';
import { withProgress } from '../../formats/sized-bytes.js';
import { displayCount, displayShare, printWarnings } from '../display.js';
import { inputFile } from '../input-files.js';
import { withProgressBar } from '../progress-bar.js';

export interface TrainOptions {
  readonly out: string;
  readonly settings?: string;
}

/** The part of the progress bar that reading the file gets. */
const READING_SHARE = 0.1;

/** Checked first, so that no training is wasted and no input is overwritten. */
async function checkDestination(out: string, inputs: readonly string[]): Promise<void> {
  await access(dirname(out), constants.W_OK);
  const existing = await stat(out).catch(() => null);
  if (!existing) return;
  if (!existing.isFile())
    throw new FormatError('INVALID_INPUT', `--out must name a file, but ${out} is not one.`);
  for (const input of inputs) {
    const { dev, ino } = await stat(input);
    if (dev === existing.dev && ino === existing.ino) {
      throw new FormatError(
        'INVALID_INPUT',
        `--out would overwrite ${input}. Give the model a name of its own.`,
      );
    }
  }
}

function summarise({ documentCount, categories, evaluation }: Model, out: string): string {
  const learnt = `${displayCount(documentCount, 'document')} in ${displayCount(categories.length, 'category', 'categories')}`;
  const saved = `Trained on ${learnt}, and saved the model as ${out}.`;
  if (!evaluation) return saved;
  const heldOut = displayCount(evaluation.documentCount, 'held-out document');
  return `${saved}\nOn ${heldOut}: accuracy ${displayShare(evaluation.accuracy)}, macro F1 ${displayShare(evaluation.macroF1)}.`;
}

export async function trainCommand(file: string, options: TrainOptions): Promise<void> {
  const source = await inputFile(file);
  const settings = options.settings ? await readSettings((await inputFile(options.settings)).bytes) : {};
  await checkDestination(options.out, [file, options.settings ?? []].flat());

  const warnings: string[] = [];
  const model = await withProgressBar(async (report) => {
    const bytes = withProgress(source, (read) =>
      report({ fraction: READING_SHARE * read, stage: 'Reading the file' }),
    );
    return train(await readTrainingCorpus(bytes, (warning) => warnings.push(warning)), settings, {
      onProgress: ({ fraction, stage }) =>
        report({ fraction: READING_SHARE + (1 - READING_SHARE) * fraction, stage }),
    });
  }).finally(() => printWarnings(warnings));
  await save(model, options.out);
  printWarnings(model.warnings);
  console.log(summarise(model, options.out));
}
