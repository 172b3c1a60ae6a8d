import { wholeText } from '../../../engine/base.js';
import { plainWords } from '../../../formats/base/names.js';
import { cleanDocument, type DocumentFields } from '../../../formats/base/document-fields.js';
import { checkBatchSize, requireText, sift, type ItemRefusal } from '../../base/batch.js';
import { filterItems, rowsOf } from '../../database/collection.js';
import type { Database } from '../../database/database.js';
import type { Corpus, Document, Prisma } from '../../database/generated/client.js';
import { found } from '../../base/errors.js';
import type { TreeCategory } from '../../caches/tree.js';
import { inBranch } from '../taxonomies/branch-condition.js';
import { markCorpusChanged } from './corpora.js';
import { resolveLabels } from './resolve-labels.js';
import { growthNoter, publishStage, stageDocuments } from './staging.js';

/** Adds or replaces the documents that can be used, and tells why the others cannot. */
export function addDocuments(
  database: Database,
  corpusId: number,
  documents: readonly DocumentFields[],
): Promise<{ corpus: Corpus; keptCorrectionCount: number; refusals: ItemRefusal[] }> {
  checkBatchSize(documents, 'documents');
  const { accepted, refusals } = sift(documents, (fields, position) => {
    const document = cleanDocument(fields);
    requireText(document);
    return { document, position };
  });

  return database.write(async (transaction) => {
    const corpus = found(
      await transaction.corpus.findUnique({ where: { id: corpusId } }),
      'corpus',
      'corpusId',
    );
    const labels = await resolveLabels(
      transaction,
      corpus,
      accepted.map(({ document }) => document.labels),
    );
    const staged = accepted
      .map((entry, labelSet) => ({ ...entry, labelSet }))
      .filter(({ labelSet }) => labels.categoryIds.has(labelSet));

    const stage = await transaction.stage.create({ data: {} });
    await stageDocuments(transaction, stage.id, staged);
    const onGrowth = growthNoter(database, transaction, staged.length);
    const { corrections } = await publishStage(
      transaction,
      stage.id,
      corpus.id,
      labels.categoryIds,
      onGrowth,
    );
    await transaction.stage.delete({ where: { id: stage.id } });

    const badLabels = labels.refusals.map(({ index, error }) => ({ index: accepted[index].position, error }));
    return {
      corpus,
      keptCorrectionCount: corrections.keptCount,
      refusals: [...refusals, ...badLabels].sort((a, b) => a.index - b.index),
    };
  });
}

export function listDocuments(
  database: Database,
  filter: { corpusId?: number; branch?: TreeCategory; words?: readonly string[] },
) {
  const { corpusId, branch, words = [] } = filter;
  const labels = branch && { some: inBranch(branch) };
  const all = rowsOf<Document, Prisma.DocumentWhereInput>(
    database.read.document,
    { corpusId, labels },
    'asc',
  );
  function hasWords(document: Document): boolean {
    const text = plainWords(`${wholeText(document)} ${document.externalId ?? ''}`).join(' ');
    return words.every((word) => text.includes(word));
  }
  return words.length > 0 ? filterItems(all, hasWords) : all;
}

export async function deleteDocument(database: Database, id: number): Promise<void> {
  await database.write(async (transaction) => {
    const { corpusId } = found(await transaction.document.findUnique({ where: { id } }), 'document');
    await markCorpusChanged(transaction, corpusId);
    await transaction.document.delete({ where: { id } });
  });
}
