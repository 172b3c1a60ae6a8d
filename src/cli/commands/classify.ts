import { pipeline } from 'node:stream';
import { createGzip } from 'node:zlib';
import type { Classification, Explanation } from '../../engine/library.js';
import { classify, type ClassifyOptions } from '../../formats/library.js';
import type { AnswerOptions } from '../../engine/classify.js';
import type { CategoryPath, TaxonomyCategory, TextParts } from '../../engine/base.js';
import type { Model } from '../../engine/model.js';
import type { Bytes } from '../../formats/streams/decode-text.js';
import { classifiedRows, UNREADABLE_ROW } from '../../formats/documents/classified-rows.js';
import {
  filledFile,
  fillOptionsOf,
  withFillThreshold,
  type FillFlags,
} from '../../formats/fill/fill-file.js';
import { FormatError, quote } from '../../formats/base/errors.js';
import { LabelIndex } from '../../formats/base/label-index.js';
import { pathFromCell } from '../../formats/base/label-values.js';
import { readVectorLines } from '../../formats/libsvm/reader.js';
import { readTextLines, readTextRows } from '../../formats/documents/read-texts.js';
import { answeringModel, categoriesOf } from '../steps/answering-model.js';
import { writeOutput } from '../steps/destination.js';
import { displayPath, displayShare } from '../terminal/display.js';
import type { FileFlags } from '../flags/file-flags.js';
import { loadModel, openInputFile } from '../steps/input-files.js';
import { readCategories } from '../steps/taxonomy-file.js';
import { withProgressBar } from '../terminal/progress-bar.js';
import { dryRun, printDryRun, printReport } from '../terminal/read-reports.js';

export interface ClassifyFlags extends FileFlags, FillFlags, AnswerOptions<string> {
  readonly json?: boolean;
  readonly explain?: boolean;
  readonly taxonomy?: string;
  readonly out?: string;
}

type Answer = Omit<Classification, 'abstention'> & {
  abstention: string | null;
};

const PLAIN_TEXT_FILE = /\.txt(\.gz)?$/i;
const UNANSWERED: Answer = {
  category: null,
  probability: null,
  abstention: UNREADABLE_ROW,
  fallback: null,
  suggestions: [],
};

function jsonLine({
  category,
  probability,
  suggestions,
  categories,
  abstention,
  fallback,
  explanation,
  basis,
  measured,
}: Answer): string {
  const reasons = { abstention: abstention ?? undefined, fallback: fallback ?? undefined, explanation };
  return JSON.stringify({ category, probability, basis, measured, suggestions, categories, ...reasons });
}

/** In brackets, which no word has. */
const meaningOf = ({ meaning }: Explanation): string[] =>
  meaning ? [`${meaning.weight < 0 ? '-' : '+'}(meaning)`] : [];

function plainLine({
  suggestions,
  categories,
  abstention,
  fallback,
  explanation,
  basis,
  measured,
}: Answer): string {
  const assigned = abstention ? (fallback ? [fallback] : []) : (categories ?? suggestions.slice(0, 1));
  const words = (sign: string, list: Explanation['wordsFor'] = []) => list.map(({ word }) => sign + word);
  return [
    ...(abstention ? [`(${abstention})`, '-'] : []),
    ...assigned.flatMap(({ category, probability }) => [displayPath(category), displayShare(probability)]),
    ...(basis ? [`(by ${basis.toLowerCase()}${measured ? '' : ', unmeasured'})`] : []),
    ...(explanation
      ? [
          [
            ...meaningOf(explanation),
            ...words('+', explanation.wordsFor),
            ...words('-', explanation.wordsAgainst),
          ].join(' '),
        ]
      : []),
  ].join('\t');
}

function branchesOf(
  categories: readonly TaxonomyCategory[],
  given?: readonly string[],
): CategoryPath[] | undefined {
  const index = new LabelIndex(categories.map(({ path }) => path));
  return given?.map((cell) => {
    const path = index.find(pathFromCell(cell));
    if (path) return path;
    throw new FormatError(
      'UNKNOWN_CATEGORY',
      `--within names ${quote(cell)}, which the model does not know.`,
    );
  });
}

async function* answerLines(
  model: Model,
  batches: AsyncIterable<(TextParts | null)[]>,
  options: ClassifyOptions,
  flags: ClassifyFlags,
) {
  for await (const texts of batches) {
    const answers = (
      await classify(
        model,
        texts.map((text) => text ?? ''),
        { ...options, explain: flags.explain },
      )
    ).map((answer, at) => (texts[at] ? answer : UNANSWERED));
    yield `${answers.map(flags.json ? jsonLine : plainLine).join('\n')}\n`;
  }
}

export async function classifyCommand(
  modelFile: string,
  file: string | undefined,
  flags: ClassifyFlags,
): Promise<void> {
  const fill = fillOptionsOf(flags);
  const model = await loadModel(modelFile);
  const { targetPrecision, minProbability, out, encoding } = flags;
  const taxonomy = await readCategories(flags.taxonomy);
  const within = branchesOf(categoriesOf(model, { taxonomy }), flags.within);
  const options = withFillThreshold(fill, { targetPrecision, minProbability, within, taxonomy });
  // Classifying no texts checks the options, so that bad ones are refused before any input is read.
  await classify(model, [], options);
  const readsVectors = model.settings.input === 'VECTORS';
  if (readsVectors && fill)
    throw new FormatError(
      'INVALID_INPUT',
      'The model reads LIBSVM vectors, which have no column for --fill.',
    );
  const linesOf = (bytes: Bytes) =>
    answerLines(
      model,
      readsVectors ? readVectorLines(bytes) : readTextLines(bytes, encoding),
      options,
      flags,
    );
  const namesColumns =
    flags.text !== undefined || flags.header === false || fill !== undefined || flags.attribute !== undefined;
  const readsLines = readsVectors || (!namesColumns && (file === undefined || PLAIN_TEXT_FILE.test(file)));
  const write = (text: AsyncIterable<string | Uint8Array>) =>
    writeOutput(out, text, [modelFile, file ?? [], flags.taxonomy ?? []].flat());
  if (readsLines && file === undefined && process.stdin.isTTY)
    console.error('Type one text a line. End with Ctrl-D.');

  const report = await withProgressBar(async (onProgress) => {
    // On a terminal the answers show the progress themselves, and a bar would garble them.
    const showsBar = !process.stdout.isTTY || (out ?? '-') !== '-';
    const opened = await openInputFile(
      file,
      flags,
      (fraction) => showsBar && onProgress({ fraction, stage: 'Classifying' }),
    );
    const input = { ...opened, learntAttributes: model.attributeNames };
    const { source } = input;
    if (readsLines && !('folder' in source)) {
      if (flags.dryRun)
        throw new FormatError(
          'INVALID_INPUT',
          'Each line is read as one text, so --dry-run has nothing to show.',
        );
      await write(linesOf(source));
    } else if (fill) {
      const filled = filledFile(input, fill, answeringModel(model, options));
      if (flags.dryRun) {
        while (!(await filled.next()).done);
        return printDryRun(input.report);
      }
      // The callback can ignore errors: the pipeline also passes them to its reader.
      await write(out?.endsWith('.gz') ? pipeline(filled, createGzip(), () => undefined) : filled);
    } else if (flags.dryRun) return dryRun(input, false);
    else if (out === undefined) await write(answerLines(model, readTextRows(input), options, flags));
    else await write(classifiedRows(input, answeringModel(model, options)));
    return input.report;
  });
  if (report) printReport(report);
}
