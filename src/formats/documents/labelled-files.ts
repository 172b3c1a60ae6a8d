import {
  collect,
  pathKey,
  showPath,
  type CategoryPath,
  type LabelChoice,
  type LabelledDocument,
  type TaxonomyCategory,
} from '../../engine/base.js';
import { readDocuments, type InputFile } from './read-documents.js';
import type { FileDocument } from './row.js';
import { CategoryFinder, type KnownCategory } from '../base/category-ids.js';
import { FormatError, onLine, quote } from '../base/errors.js';
import { hashText, textIdentity } from '../base/identity.js';
import { LabelIndex } from '../base/label-index.js';

/** Labels make a tree of their own. */
async function readWithOwnTree(input: InputFile): Promise<FileDocument[]> {
  const rows = await collect(readDocuments(input));
  const index = new LabelIndex();
  index.addNested(rows.flatMap(({ labels }) => labels));
  return rows.map((row) => ({
    ...row,
    labels: onLine(row.line, () => row.labels.map((label) => index.findOrAdd(label))),
  }));
}

/** A row is left out where the taxonomy lacks one of its labels, or takes no documents there. */
async function readWithinTaxonomy(
  input: InputFile,
  taxonomy: readonly TaxonomyCategory[],
): Promise<FileDocument[]> {
  const finder = new CategoryFinder(taxonomy);
  const closed = new Set(
    taxonomy.filter(({ assignable }) => assignable === false).map(({ path }) => pathKey(path)),
  );
  const rows: FileDocument[] = [];
  for await (const row of readDocuments({
    ...input,
    isCategory: finder.isCategory,
    taxonomyHas: finder.knows,
  })) {
    const paths = onLine(row.line, () => row.labels.map((label) => finder.find(label)));
    const at = paths.findIndex((path) => !path || closed.has(pathKey(path)));
    if (at < 0) {
      rows.push({ ...row, labels: paths as CategoryPath[] });
    } else {
      const label = quote(showPath(row.labels[at]));
      const message = paths[at]
        ? `The category ${label} is not assignable.`
        : `The taxonomy has no category ${label}.`;
      input.report.skip(row.line, new FormatError('UNKNOWN_CATEGORY', message, 'labels'));
    }
  }
  input.report.checkUsable();
  return rows;
}

/** Reads the same documents that an import into a new corpus would store, so that both ways train the same model. */
export async function readDocumentsToTrain(
  input: InputFile,
  taxonomy?: readonly TaxonomyCategory[],
): Promise<(LabelledDocument & FileDocument)[]> {
  const rows = await (taxonomy ? readWithinTaxonomy(input, taxonomy) : readWithOwnTree(input));
  const documents = new Map<string, FileDocument>();
  for (const row of rows) {
    const labels = [...new Set(row.labels)];
    const suffix = row.externalId === null ? JSON.stringify(labels.map(pathKey).sort()) : '';
    documents.set(textIdentity(row) + suffix, { ...row, labels });
  }
  input.report.repeatedCount = rows.length - documents.size;
  return [...documents.values()];
}

/** Tells whether a document has the text of one of these rows, or the id of a picked one, whose text a spreadsheet may have changed. */
function sameAsAny(rows: readonly FileDocument[]): (document: FileDocument) => boolean {
  const texts = new Set(rows.map(hashText));
  const ids = new Set(rows.flatMap(({ picked, externalId }) => (picked && externalId) ?? []));
  return (document) =>
    rows.length > 0 &&
    ((document.externalId !== null && ids.has(document.externalId)) || texts.has(hashText(document)));
}

/**
 * The documents of several files. A labelled row replaces the same rows of earlier files. A picked row that was left
 * without a label marks them as picked.
 */
export function joinDocuments(files: readonly (readonly FileDocument[])[]): FileDocument[] {
  return files.reduce<FileDocument[]>((earlier, documents) => {
    const isEmptyPick = ({ labels, picked }: FileDocument): boolean => labels.length === 0 && Boolean(picked);
    const isReplaced = sameAsAny(documents.filter(({ labels }) => labels.length > 0));
    const isSkipped = sameAsAny(documents.filter(isEmptyPick));
    return [
      ...earlier
        .filter((document) => !isReplaced(document))
        .map((each): FileDocument =>
          each.labels.length === 0 && isSkipped(each) ? { ...each, picked: 'DOUBTFUL' } : each,
        ),
      ...documents.filter((document) => !isEmptyPick(document)),
    ];
  }, []);
}

/** Streams the documents with their labels spelt as in `categories`. Other labels stay as they are. */
export async function* readDocumentsToTest(
  input: InputFile,
  categories: readonly KnownCategory[],
  usedLabels: LabelChoice,
): AsyncGenerator<FileDocument> {
  const finder = new CategoryFinder(categories);
  let unknownCount = 0;
  for await (const row of readDocuments({ ...input, isCategory: finder.isCategory }, { keepsBlank: true })) {
    const known = onLine(row.line, () => row.labels.map((label) => finder.find(label)));
    if (usedLabels(known)?.includes(undefined)) unknownCount++;
    yield { ...row, labels: row.labels.map((label, position) => known[position] ?? label) };
  }
  if (unknownCount > 0)
    input.report.notes.push(
      `Documents in categories that the model lacks, which count as errors: ${unknownCount}.`,
    );
}
