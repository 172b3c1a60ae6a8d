// Gives a file back as it came, with the category written into a column of its own.
import type { TextParts } from '../../engine/base.js';
import { FormatError, quote } from '../base/errors.js';
import type { Separators } from '../base/label-values.js';
import { inRowBatches } from '../documents/classified-rows.js';
import { meaningOf } from '../documents/column-names.js';
import { openRows, type InputFile, type OpenedRows } from '../documents/read-documents.js';
import { DOUBTFUL_BELOW, type FillReport, type ReadReport } from '../documents/read-report.js';
import type { AnsweringModel } from '../documents/row-answers.js';
import { FILE_FORMATS, type OpenSheet, type RawRow } from '../rows/raw-row.js';
import { categoryLevels, wholeCategory, type CellValues, type FillValue } from './cell-values.js';
import { encodeText } from './encode-text.js';
import { findFillColumns, type CellEdit, type FillColumn } from './fill-columns.js';
import { countFilled, keepLeastSure, noFills } from './fill-counts.js';
import { outdatedTest } from './kept-labels.js';
import { OriginalText } from './original-text.js';
import { feedEditor, jsonEditor, tableEditor } from './text-editors.js';
import { variantAnswers, variantColumnOf } from './variant-answers.js';
import { editedWorkbook } from './workbook-editor.js';

export interface FillOptions {
  /** The column to fill, by header or number. Several are the levels of the path, from the top down. */
  readonly columns: readonly string[];
  /** Whether to replace the categories that the file has. */
  readonly overwrite?: boolean;
  /** By default, whichever the column has or the format wants. */
  readonly value?: FillValue;
  /** Where a threshold turns an answer down, writes the branch that is safe, if that is assignable. */
  readonly parents?: boolean;
}

interface EditedRow {
  readonly raw: RawRow;
  readonly edits: readonly CellEdit[];
}

/** The flags of `classify`, and the parameters of its route, that concern filling. */
export interface FillFlags extends Separators {
  readonly fill?: readonly string[];
  readonly fillWith?: FillValue;
  readonly fillParents?: boolean;
  readonly overwrite?: boolean;
}

export function fillOptionsOf(flags: FillFlags): FillOptions | undefined {
  const { fill, fillWith, fillParents, overwrite, levelSeparator, labelSeparator } = flags;
  if (fill) return { columns: fill, value: fillWith, overwrite, parents: fillParents };
  const given = {
    'fill-with': fillWith,
    'fill-parents': fillParents,
    overwrite,
    'level-separator': levelSeparator,
    'label-separator': labelSeparator,
  };
  const stray = Object.entries(given).find(([, value]) => value)?.[0];
  if (stray)
    throw new FormatError(
      'INVALID_INPUT',
      `--${stray} needs --fill, which names the column to fill.`,
      'fill',
    );
  return undefined;
}

/** Only a threshold makes a model fall back on a parent, so filling in parents brings one if none is given. */
export function withFillThreshold<Options extends { minProbability?: number; targetPrecision?: number }>(
  fill: FillOptions | undefined,
  options: Options,
): Options {
  const needsOne = fill?.parents && (options.minProbability ?? options.targetPrecision) === undefined;
  return needsOne ? { ...options, minProbability: DOUBTFUL_BELOW } : options;
}

/** Refuses what can be refused before the file is read. */
export function checkFillOptions({ columns, value }: FillOptions, ownIds: ReadonlySet<string>): void {
  if (value !== 'ID') return;
  const refusal = (message: string) => new FormatError('INVALID_INPUT', message, 'fillWith');
  if (columns.length > 1)
    throw refusal('An id goes into one column, so give --fill once with --fill-with id.');
  if (ownIds.size === 0)
    throw refusal(
      'The model’s categories have no ids of their own. Train it against a taxonomy that has ids, or fill in paths.',
    );
}

async function* editRows(
  { rows, survey }: OpenedRows,
  columns: readonly FillColumn[],
  values: CellValues,
  { overwrite: overwrites, parents }: FillOptions,
  model: AnsweringModel,
  report: ReadReport,
): AsyncGenerator<EditedRow[]> {
  const counts = report.fill as FillReport;
  const [shareAnswers, isOutdated] = [
    variantAnswers(report.variantColumn),
    outdatedTest(columns, survey, model),
  ];
  for await (const batch of inRowBatches(rows)) {
    // A shop takes the category from the product's row, so variant rows stay as they are.
    const products = batch.filter(({ product }) => product === undefined);
    const asked = products.filter(({ raw, document }) => document && (overwrites || !values.isFilled(raw)));
    const answers = shareAnswers(
      asked.map(({ raw }) => raw),
      await model.answer(asked.map(({ document }) => document as TextParts)),
    );
    const answered = new Map(
      asked.map(({ raw }, at) => {
        const { categories, fallback } = answers[at];
        const written = parents && fallback?.assignable ? [fallback] : categories;
        return [
          raw,
          { answer: answers[at], edits: written.length > 0 ? values.editsFor(raw, written) : null },
        ];
      }),
    );
    for (const { raw, document } of products) {
      const own = answered.get(raw);
      if (document && own?.edits?.length) countFilled(counts, document, own.answer);
      else if (own?.edits || (!raw.error && values.isFilled(raw))) {
        counts.keptCount++;
        if (isOutdated(raw)) report.note('KEPT_UNKNOWN', raw.line);
      } else counts.unansweredCount++;
    }
    keepLeastSure(counts);
    yield batch.map(({ raw }) => ({ raw, edits: answered.get(raw)?.edits ?? [] }));
  }
}

async function* filledText(
  { file }: OpenedRows,
  original: OriginalText,
  columns: readonly FillColumn[],
  batches: AsyncIterable<EditedRow[]>,
): AsyncGenerator<string> {
  const edit =
    file.format === 'CSV'
      ? tableEditor(original, file, columns)
      : file.format === 'XML'
        ? feedEditor(original, file)
        : jsonEditor(original);
  for await (const rows of batches) yield rows.map(({ raw, edits }) => edit(raw, edits)).join('');
  yield original.takeRest();
}

async function* filledWorkbook(
  sheet: OpenSheet,
  headerLine: number | null | undefined,
  columns: readonly FillColumn[],
  batches: AsyncIterable<EditedRow[]>,
  report: ReadReport,
): AsyncGenerator<Uint8Array> {
  const titles = columns.filter(({ isNew }) => isNew).map((column) => ({ column, value: column.name }));
  const byLine = new Map<number, readonly CellEdit[]>(
    headerLine && titles.length > 0 ? [[headerLine, titles]] : [],
  );
  for await (const rows of batches)
    for (const { raw, edits } of rows) if (edits.length > 0) byLine.set(raw.line, edits);
  yield* editedWorkbook(sheet, byLine, (line) => {
    report.note('CELL_TAKEN', line);
    if (!report.fill || line === headerLine) return;
    report.fill.filledCount--;
    report.fill.keptCount++;
  });
}

/** Warns where a whole path would go into one of several columns for levels. */
function levelWarnings(columns: readonly FillColumn[], { survey }: OpenedRows): string[] {
  const levels = survey.head[0].names.filter(
    (name) => meaningOf(name)?.role === 'label' && !meaningOf(name)?.isLoose,
  );
  if (survey.shop || columns.length > 1 || new Set(levels.map((name) => meaningOf(name)?.level)).size < 2)
    return [];
  if (!levels.includes(columns[0].name)) return [];
  return [
    `Whole paths were written into ${quote(columns[0].name)}. To fill a column for each level, repeat --fill: ${levels.map(quote).join(', ')}.`,
  ];
}

export async function* filledFile(
  input: InputFile,
  fill: FillOptions,
  model: AnsweringModel,
): AsyncGenerator<Uint8Array> {
  checkFillOptions(fill, model.ownIds);
  const { report } = input;
  const original = new OriginalText();
  const opened = await openRows(input, false, original.add);
  const { file, survey } = opened;
  if (file.format === 'FASTTEXT' || file.format === 'FOLDER')
    throw new FormatError(
      'INVALID_FILE',
      `The input is ${FILE_FORMATS[file.format]}, which has no column to fill. Leave --fill out.`,
      'fill',
    );
  if (survey.head.length === 0) throw new FormatError('INVALID_FILE', 'The file holds no rows to fill.');

  const overwrites = fill.overwrite ?? false;
  const columns = findFillColumns(fill.columns, survey);
  const values =
    columns.length > 1
      ? categoryLevels(columns, survey, model, overwrites)
      : wholeCategory(columns[0], survey, model, fill.value, report);
  const shown = columns.map(
    ({ name, at, isNew }) =>
      `${isNew ? 'the new column ' : name ? '' : 'column '}${name ? quote(name) : at + 1}`,
  );
  report.fill = {
    target: `${values.writes === 'ID' ? 'ids' : 'paths'} into ${shown.join(' and ')}`,
    ...noFills(),
    encoding: file.encoding?.name,
    delimiter: file.delimiter,
  };
  report.variantColumn = variantColumnOf(survey.head);
  report.notes.push(...levelWarnings(columns, opened));
  const batches = editRows(opened, columns, values, fill, model, report);
  if (file.sheet) yield* filledWorkbook(file.sheet, file.headerLine, columns, batches, report);
  else if (file.encoding) yield* encodeText(filledText(opened, original, columns, batches), file.encoding);
}
