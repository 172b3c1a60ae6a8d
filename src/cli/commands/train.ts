import { isDeepStrictEqual } from 'node:util';
import { pathKey, type TaxonomyCategory } from '../../engine/base.js';
import type { Model } from '../../engine/model.js';
import { resolveSettings, type Settings } from '../../engine/settings.js';
import { FormatError } from '../../formats/base/errors.js';
import { listNames } from '../../formats/base/names.js';
import { save, train } from '../../formats/library.js';
import { readSettings } from '../../formats/read-settings.js';
import type { FileFlags } from '../flags/file-flags.js';
import { checkDestination } from '../steps/destination.js';
import { inputBytes } from '../steps/input-files.js';
import { readCategories } from '../steps/taxonomy-file.js';
import { dryRunTrainingFiles, readTrainingFiles } from '../steps/training-files.js';
import { displayCount, displayShare, printWarnings } from '../terminal/display.js';
import { withProgressBar } from '../terminal/progress-bar.js';

export interface TrainOptions extends FileFlags {
  readonly out?: string;
  readonly settings?: string;
  readonly taxonomy?: string;
  readonly encoder?: string;
}

/** Gives the model a warning of the taxonomy's leaves that it cannot answer with. */
function withEmptyWarning(taxonomy: readonly TaxonomyCategory[], model: Model): Model {
  const learntOrInner = new Set(
    [...model.categories.map(({ path }) => path), ...taxonomy.map(({ path }) => path.slice(0, -1))].map(
      pathKey,
    ),
  );
  const emptyCount = taxonomy.filter(
    ({ path, assignable }) => assignable !== false && !learntOrInner.has(pathKey(path)),
  ).length;
  const advice = model.settings.answerByName ? ' With an encoder, it would know them by name.' : '';
  const warning = `Categories of the taxonomy with no documents, which the model will never choose: ${emptyCount.toLocaleString('en')}.${advice}`;
  return emptyCount > 0 ? { ...model, warnings: [...model.warnings, warning] } : model;
}

/** Reports the settings that a tuning or cost search changed. */
function choices({ settings, parameters }: Model, started: Settings): string[] {
  if (!parameters || (!started.tune && !started.costSearch)) return [];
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

function encoderGain({ encoder, topics }: Model): string[] {
  if (!encoder?.heldOut) return [];
  const { scoreWithout, scoreWith, encodedShare } = encoder.heldOut;
  const scores = `${topics ? 'micro F1' : 'accuracy'} ${displayShare(scoreWith)} with it, and ${displayShare(scoreWithout)} without`;
  const use = encoder.isUsed
    ? `It was asked about ${displayShare(encodedShare)} of them.`
    : 'The model does without it.';
  return [`The encoder ${encoder.name}, on those documents: ${scores}. ${use}`];
}

function learntFrom({ documentCount, categories, names, encoder }: Model): string {
  const learntCount = categories.filter((category) => category.documentCount > 0).length;
  const counted = (count: number): string => displayCount(count, 'category', 'categories');
  if (!names?.memory)
    return `${displayCount(documentCount, 'document')} in ${counted(names ? learntCount : categories.length)}`;
  const { readings, corrections } = names.memory;
  const unlabelledCount = readings.vectors.scales.length - (corrections.start.length - 1);
  const labelled =
    documentCount > 0
      ? `${displayCount(documentCount, 'labelled document')} in ${learntCount.toLocaleString('en')} of them`
      : 'no labels';
  const means = encoder ? `the encoder ${encoder.name}` : 'letters only';
  return `the names of ${counted(categories.length)}, ${displayCount(unlabelledCount, 'unlabelled text')} and ${labelled}, with ${means}`;
}

function summarise(model: Model, out: string, started: Settings): string {
  const { evaluation, topics } = model;
  const lines = [
    `Trained on ${learntFrom(model)}, and saved the model as ${out}.`,
    ...choices(model, started),
  ];
  if (model.attributeNames.length > 0)
    lines.push(`It learnt from the attributes ${listNames(model.attributeNames)}.`);
  if (!evaluation) return lines.join('\n');
  const { accuracy, microF1, macroF1, macroRecall } = evaluation;
  const overall = topics ? `micro F1 ${displayShare(microF1)}` : `accuracy ${displayShare(accuracy)}`;
  const macro = `macro F1 ${displayShare(macroF1)}, macro recall ${displayShare(macroRecall)}`;
  return [
    ...lines,
    `On ${displayCount(evaluation.documentCount, 'held-out document')}: ${overall}, ${macro}.`,
    ...encoderGain(model),
  ].join('\n');
}

export async function trainCommand(files: readonly string[], options: TrainOptions): Promise<void> {
  const { out } = options;
  const taxonomy = await readCategories(options.taxonomy);
  if (files.length === 0 && (!taxonomy || options.dryRun))
    throw new FormatError(
      'INVALID_INPUT',
      `Name a file of documents${options.dryRun ? '' : ', or a taxonomy with --taxonomy'}.`,
    );
  if (options.dryRun) return dryRunTrainingFiles(files, options, taxonomy);
  if (out === undefined)
    throw new FormatError('INVALID_INPUT', 'Say where to write the model, with --out MODEL.');
  const inFile = options.settings ? await readSettings((await inputBytes(options.settings)).bytes) : {};
  const given = options.encoder === undefined ? inFile : { ...inFile, encoder: options.encoder };
  await checkDestination('--out', out, [files, options.settings ?? [], options.taxonomy ?? []].flat());

  const { documents, settings } = await readTrainingFiles(files, options, given, taxonomy);
  const trained = await withProgressBar((onProgress) => train(documents, settings, { onProgress, taxonomy }));
  const model = taxonomy ? withEmptyWarning(taxonomy, trained) : trained;
  await save(model, out);
  printWarnings(model.warnings);
  console.log(summarise(model, out, resolveSettings(settings)));
}
