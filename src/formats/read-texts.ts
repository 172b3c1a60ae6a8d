import type { TextParts } from '../engine/document.js';
import { decodeText } from './decode-text.js';
import { cleanText } from './document-fields.js';
import { onLine } from './errors.js';
import { readLines } from './lines.js';
import { readDocuments } from './read-documents.js';

const ROWS_PER_BATCH = 5000;

/** One text a line, blank ones too. A batch is whatever has arrived, so that typed lines are answered at once. */
export async function* readTextLines(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<TextParts[]> {
  let line = 0;
  for await (const lines of readLines(decodeText(bytes))) {
    yield lines.map((text) => onLine(++line, () => cleanText({ text })));
  }
}

/** The texts of a JSON Lines or CSV file, in batches. */
export async function* readTextRows(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<TextParts[]> {
  let batch: TextParts[] = [];
  for await (const document of readDocuments(bytes, { needsLabels: false })) {
    if (batch.push(document) < ROWS_PER_BATCH) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}
