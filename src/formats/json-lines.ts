import { chooseColumns } from './columns.js';
import { FormatError, onLine, quote } from './errors.js';
import { readLines } from './lines.js';
import { documentFromRow, type FileDocument, type ReadOptions } from './row.js';

function parseObject(json: string): object {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    const message = `${quote(json)} is not valid JSON. JSON Lines has one whole object on each line.`;
    throw new FormatError('INVALID_FILE', message);
  }
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
  throw new FormatError(
    'INVALID_FILE',
    `Expected an object such as {"text": "…"}, but found ${quote(value)}.`,
  );
}

export async function* readJsonLines(
  text: AsyncIterable<string>,
  { needsLabels }: ReadOptions,
): AsyncGenerator<FileDocument> {
  let line = 0;
  for await (const lines of readLines(text)) {
    for (const untrimmed of lines) {
      line++;
      const json = untrimmed.trim();
      if (json === '') continue;
      yield onLine(line, () => {
        const object = parseObject(json);
        return documentFromRow(Object.values(object), chooseColumns(Object.keys(object), needsLabels), line);
      });
    }
  }
}
