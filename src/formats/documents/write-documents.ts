import { inBatches } from '../../engine/base.js';
import type { CleanDocument } from '../base/document-fields.js';
import { labelsInCell } from '../base/label-values.js';
import { BYTE_ORDER_MARK, csvLines } from '../tables/table.js';
import { ATTRIBUTES_NAME } from './attribute-columns.js';
import { PICKED_NAME } from './columns.js';
import { EXPORTED_NAME } from './item-group-names.js';

export const CORPUS_FORMATS = ['jsonl', 'csv'] as const;
export type CorpusFormat = (typeof CORPUS_FORMATS)[number];

const DOCUMENTS_PER_BATCH = 1000;

function jsonLine(document: CleanDocument): string {
  const { externalId: id, text, title, description, date, labels, itemGroup, attributes, picked } = document;
  const fields = { id, text, title, description, date, labels, itemGroup, attributes, picked };
  return `${JSON.stringify(fields, (_, value: unknown) => value ?? undefined)}\n`;
}

const CSV_HEADER = [
  'id',
  'text',
  'title',
  'description',
  'date',
  'labels',
  EXPORTED_NAME,
  ATTRIBUTES_NAME,
  PICKED_NAME,
];

function csvRow({
  externalId,
  text,
  title,
  description,
  date,
  labels,
  itemGroup,
  attributes,
  picked,
}: CleanDocument) {
  const [day, object] = [date?.toISOString() ?? null, attributes ? JSON.stringify(attributes) : null];
  return [
    externalId,
    text,
    title,
    description,
    day,
    labelsInCell(labels),
    itemGroup,
    object,
    picked?.toLowerCase() ?? null,
  ];
}

/** Writes documents in a form that an import reads back unchanged. */
export async function* writeDocuments(
  documents: AsyncIterable<CleanDocument>,
  format: CorpusFormat,
): AsyncGenerator<string> {
  if (format === 'csv') yield BYTE_ORDER_MARK + csvLines([CSV_HEADER]);
  for await (const batch of inBatches(documents, DOCUMENTS_PER_BATCH))
    yield format === 'csv' ? csvLines(batch.map(csvRow)) : batch.map(jsonLine).join('');
}
