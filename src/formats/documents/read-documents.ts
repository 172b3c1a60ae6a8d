// The one reader of users' files, for training, evaluating, classifying and importing.
import { columnKey } from '../base/column-key.js';
import { isBlank } from '../base/document-fields.js';
import { FormatError, quote } from '../base/errors.js';
import { openFile, type OpenOptions } from '../rows/open-file.js';
import type { RawFile } from '../rows/raw-row.js';
import { isExportTitle } from '../shops/known-exports.js';
import { placeVariants } from '../shops/variant-rows.js';
import { meaningOf } from './column-names.js';
import type { InputFile } from './input-file.js';
import { RowReader, type ReadRow } from './row-reader.js';
import type { FileDocument } from './row.js';
import { survey, type Survey } from './survey.js';

export type { FileOptions, InputFile } from './input-file.js';
export type { ReadRow } from './row-reader.js';

export interface OpenedRows {
  readonly file: Omit<RawFile, 'rows'>;
  readonly survey: Survey;
  readonly rows: AsyncGenerator<ReadRow>;
}

const HOPELESS_ROWS = 1000;

async function* readSurveyed(
  input: InputFile,
  surveyed: Survey,
  needsLabels: boolean,
): AsyncGenerator<ReadRow> {
  const { report } = input;
  const reader = new RowReader(input, surveyed, needsLabels);
  for await (const row of placeVariants(surveyed.rows, surveyed.shop?.entry ?? {})) {
    yield reader.read(row);
    // If none of the first rows can be used, refuse the file without reading the rest.
    if (report.skippedCount === report.rowCount && report.rowCount === HOPELESS_ROWS) report.checkUsable();
  }
  reader.finish();
  if (needsLabels || report.rowCount > 0) report.checkUsable();
}

/** Reads as far as it takes to know the file. Without `needsLabels`, only the text, the id and the attributes are read. */
export async function openRows(
  input: InputFile,
  needsLabels: boolean,
  onText?: OpenOptions['onText'],
): Promise<OpenedRows> {
  const { source, options, report, maxBytes } = input;
  const named = new Set(
    [options.text, options.label, options.id, options.itemGroup, options.attribute]
      .flat()
      .flatMap((name) => (name && !/^\d+$/.test(name) ? columnKey(name) : [])),
  );
  const file = await openFile(source, {
    ...options,
    maxBytes,
    onText,
    isKnown: (name) => meaningOf(name) !== undefined || named.has(columnKey(name)) || isExportTitle(name),
    onWarning: (warning) => report.notes.push(warning),
  });
  Object.assign(report, { format: file.format, delimiter: file.delimiter });
  const surveyed = await survey(file.rows, input, needsLabels);
  report.export = surveyed.shop?.name;
  report.notes.push(...surveyed.warnings);
  return { file, survey: surveyed, rows: readSurveyed(input, surveyed, needsLabels) };
}

/** Every row, in the file's order. */
export async function* readRows(input: InputFile, needsLabels: boolean): AsyncGenerator<ReadRow> {
  yield* (await openRows(input, needsLabels)).rows;
}

/**
 * The usable documents of a labelled file. Blank texts are skipped unless `keepsBlank`: training cannot use them, but a
 * test counts them as errors.
 */
export async function* readDocuments(
  input: InputFile,
  { keepsBlank = false } = {},
): AsyncGenerator<FileDocument> {
  const { report } = input;
  let labelledCount = 0;
  for await (const { document } of readRows(input, true)) {
    if (!document) continue;
    const { labels, line } = document;
    if (!keepsBlank && isBlank(document)) {
      report.skip(line, new FormatError('INVALID_FILE', 'It has no text.'));
      continue;
    }
    if (labels.length > 1) report.note('SEVERAL_LABELS', line);
    if (labels.length === 0 && !input.taxonomyHas) report.note('NO_LABEL', line);
    if (labels.length > 0) labelledCount++;
    yield document;
  }
  if (labelledCount === 0 && !input.taxonomyHas && report.columns?.label.length === 0) {
    const message = `No key is known to hold the category. The keys are ${report.names.map(quote).join(', ')}. Name it with --label.`;
    throw new FormatError('INVALID_FILE', message);
  }
}
