import { pipeline } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { chooseColumns, roleOf } from './columns.js';
import { FormatError, onLine, quote } from './errors.js';
import { MAX_ROW_LENGTH } from './limits.js';
import { LINE_END, rowTooLong } from './lines.js';
import { documentFromRow, type FileDocument, type ReadOptions } from './row.js';

const DELIMITERS = [',', ';', '\t'];
/** Exports may put a title and a few notes above the header. */
const HEADER_SEARCH_LINES = 20;

interface Layout {
  readonly delimiter: string;
  readonly headerLine: number;
}

/** The header is the first line with the most known column names, under the delimiter that shows them. */
function findLayout(start: string): Layout {
  const candidates = start.split(LINE_END, HEADER_SEARCH_LINES).flatMap((line, index) =>
    DELIMITERS.map((delimiter) => {
      const names = line.replaceAll('"', '').split(delimiter);
      const known = line.trim() === '' ? -1 : new Set(names.map(roleOf).filter(Boolean)).size;
      return { delimiter, headerLine: index + 1, known };
    }),
  );
  return candidates.reduce((best, candidate) => (candidate.known > best.known ? candidate : best));
}

function countLines(cells: readonly string[]): number {
  return cells.reduce((lines, cell) => lines + cell.split(LINE_END).length - 1, 1);
}

function explain(error: CsvError): FormatError {
  if (error.code === 'CSV_MAX_RECORD_SIZE') return rowTooLong();
  const cause = error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'A quote is opened and never closed.' : error.message;
  return new FormatError('INVALID_FILE', cause);
}

/** The rows from the header on. */
async function* readRows(text: AsyncIterable<string>, { delimiter, headerLine }: Layout) {
  let nextLine = 1;
  const parser = parse({
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    // Inch marks are common in listings, and people do not quote them.
    relax_quotes: true,
    relax_column_count: true,
    ltrim: true,
    max_record_size: MAX_ROW_LENGTH,
    // Counted while parsing, so that `nextLine` is also where a row that fails begins.
    on_record: (cells) => {
      const line = nextLine;
      nextLine += countLines(cells);
      return line >= headerLine ? Object.assign(cells, { line }) : null;
    },
  });
  try {
    yield* pipeline(text, parser, () => undefined) as AsyncIterable<string[] & { line: number }>;
  } catch (error) {
    throw error instanceof CsvError ? explain(error).atLine(nextLine) : error;
  }
}

/** A blank row, or the header again, as where files were joined end to end. */
function isFiller(cells: readonly string[], header: readonly string[]): boolean {
  return (
    cells.every((cell) => cell.trim() === '') ||
    header.every((name, index) => name.trim() === cells.at(index)?.trim())
  );
}

function checkWidth(cells: readonly string[], header: readonly string[], delimiter: string): void {
  const named = header.findLastIndex((name) => name.trim() !== '') + 1;
  const overflows = cells.slice(header.length).some((cell) => cell.trim() !== '');
  if (!overflows && cells.length >= named) return;
  throw new FormatError(
    'INVALID_FILE',
    `The header has ${named} columns, but this row has ${cells.length}: ${quote(cells)}. ` +
      `Put double quotes around a text that holds ${quote(delimiter)} or a line break.`,
  );
}

/** Reads a table with a header. `start` is its first few thousand characters. */
export async function* readCsv(
  text: AsyncIterable<string>,
  start: string,
  { needsLabels, onWarning }: ReadOptions,
): AsyncGenerator<FileDocument> {
  const layout = findLayout(start);
  const rows = readRows(text, layout);
  try {
    const { value: header } = await rows.next();
    if (!header) return;
    const columns = onLine(header.line, () => chooseColumns(header, needsLabels));
    const unread = header.filter((name) => name.trim() !== '' && !roleOf(name));
    if (unread.length > 0) onWarning?.(`These columns were not read: ${unread.map(quote).join(', ')}.`);

    for await (const cells of rows) {
      // In a single column every row is a text, whose answer must keep its place.
      if (header.length > 1 && isFiller(cells, header)) continue;
      yield onLine(cells.line, () => {
        checkWidth(cells, header, layout.delimiter);
        return documentFromRow(cells, columns, cells.line);
      });
    }
  } finally {
    await rows.return();
  }
}
