import type { CategoryPath, LabelledDocument } from '../engine/document.js';
import { onLine } from './errors.js';
import { repeatedRowsWarning, textIdentity } from './identity.js';
import { LabelIndex } from './label-index.js';
import { pathKey } from './names.js';
import { readDocuments } from './read-documents.js';
import type { FileDocument } from './row.js';

type OnWarning = (warning: string) => void;

/** The documents that importing the file into a new corpus would give, so that both train the same model. */
export async function readTrainingCorpus(
  bytes: AsyncIterable<Uint8Array>,
  onWarning: OnWarning,
): Promise<LabelledDocument[]> {
  const rows: FileDocument[] = [];
  for await (const row of readDocuments(bytes, { needsLabels: true, onWarning })) rows.push(row);
  const index = new LabelIndex();
  index.addNested(rows.flatMap(({ labels }) => labels));

  const documents = new Map<string, LabelledDocument>();
  for (const row of rows) {
    const labels = [...new Set(onLine(row.line, () => row.labels.map((label) => index.findOrAdd(label))))];
    const suffix = row.externalId === null ? JSON.stringify(labels.map(pathKey).sort()) : '';
    documents.set(textIdentity(row) + suffix, { ...row, labels });
  }
  if (documents.size < rows.length) onWarning(repeatedRowsWarning(rows.length - documents.size));
  return [...documents.values()];
}

/** Streams the documents with their labels spelt as in `categories`. Other labels stay as they are. */
export async function* readTestCorpus(
  bytes: AsyncIterable<Uint8Array>,
  categories: readonly CategoryPath[],
  onWarning: OnWarning,
  isMultiLabel = false,
): AsyncGenerator<FileDocument> {
  const index = new LabelIndex(categories);
  let unlabelledCount = 0;
  let unknownCount = 0;
  for await (const row of readDocuments(bytes, { needsLabels: true, onWarning })) {
    const known = onLine(row.line, () => row.labels.map((label) => index.find(label)));
    const counted = isMultiLabel ? known : known.slice(0, 1);
    if (known.length === 0 && !isMultiLabel) unlabelledCount++;
    else if (counted.includes(undefined)) unknownCount++;
    yield { ...row, labels: row.labels.map((label, position) => known[position] ?? label) };
  }
  if (unlabelledCount > 0) onWarning(`Documents with no label, which were left out: ${unlabelledCount}.`);
  if (unknownCount > 0) {
    onWarning(`Documents in categories that the model lacks, which count as errors: ${unknownCount}.`);
  }
}
