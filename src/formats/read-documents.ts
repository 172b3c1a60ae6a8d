import { readCsv } from './csv.js';
import { decodeText } from './decode-text.js';
import { FormatError } from './errors.js';
import { readJsonLines } from './json-lines.js';
import { peek } from './peek.js';
import type { FileDocument, ReadOptions } from './row.js';

/** Enough to hold a table's header and any title above it. */
const START_LENGTH = 16_384;

/** Streams the documents of a JSON Lines or CSV file, gzipped or not. The content tells which it is. */
export async function* readDocuments(
  bytes: AsyncIterable<Uint8Array>,
  options: ReadOptions,
): AsyncGenerator<FileDocument> {
  const { head, whole } = await peek(decodeText(bytes), (chunks) => chunks.join('').length >= START_LENGTH);
  const start = head.join('');
  if (start.startsWith('\0', 1) || start.startsWith('\0')) {
    throw new FormatError('INVALID_FILE', 'The file is not UTF-8 text. Save it with the UTF-8 encoding.');
  }
  yield* /^\s*(\{|\[\s*\{)/.test(start) ? readJsonLines(whole, options) : readCsv(whole, start, options);
}
