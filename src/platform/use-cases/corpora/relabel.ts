import type { Transaction } from '../../database/database.js';
import type { Document } from '../../database/generated/client.js';
import { chunksOf, insertRows, replacing } from '../../database/insert-rows.js';
import { found } from '../../base/errors.js';
import { groupBy } from '../../base/group-by.js';
import { openCategories } from '../taxonomies/open-categories.js';
import { markCorpusChanged, outdateLabelCheck } from './corpora.js';
import { recordCorrections, WITH_LABELS } from './corrections.js';
import { identitySuffix, isKnownByText, withoutLabels } from './document-identity.js';
import type { Services } from '../../caches/services.js';

export type Relabelling = Pick<Document, 'id' | 'corpusId' | 'identity'> & {
  readonly categoryIds: readonly number[];
};

function identityAfter({ identity, categoryIds }: Relabelling): string {
  return isKnownByText(identity) ? withoutLabels(identity) + identitySuffix(categoryIds) : identity;
}

/**
 * Replaces the labels of documents in one corpus. A document that thereby becomes a duplicate of another is deleted.
 * Returns each document's id, or for a deleted duplicate the id of the one that remains.
 */
export async function replaceLabels(
  transaction: Transaction,
  corpusId: number,
  documents: readonly Relabelling[],
): Promise<number[]> {
  const where = { corpusId, identity: { in: documents.map(identityAfter) } };
  const taken = await transaction.document.findMany({ where, select: { id: true, identity: true } });
  const owners = new Map(taken.map(({ id, identity }) => [identity, id]));
  for (const each of documents)
    if (!owners.has(identityAfter(each))) owners.set(identityAfter(each), each.id);
  const isKept = (document: Relabelling): boolean => owners.get(identityAfter(document)) === document.id;
  const kept = documents.filter(isKept);

  await markCorpusChanged(transaction, corpusId);
  const duplicates = new Map(
    documents.flatMap((each) => (isKept(each) ? [] : [[each.id, owners.get(identityAfter(each))]])),
  );
  const duplicateIds = { in: [...duplicates.keys()] };
  for (const { id, documentId } of await transaction.correction.findMany({
    where: { documentId: duplicateIds },
  }))
    await transaction.correction.update({ where: { id }, data: { documentId: duplicates.get(documentId) } });
  await transaction.document.deleteMany({ where: { id: duplicateIds } });
  const renamed = kept.filter((each) => identityAfter(each) !== each.identity);
  const identities = renamed.map((each) => ({ id: each.id, corpusId, identity: identityAfter(each) }));
  await insertRows(transaction, 'Document', identities, replacing(['id'], ['identity']));
  await transaction.documentLabel.deleteMany({ where: { documentId: { in: kept.map(({ id }) => id) } } });
  const labels = kept.flatMap(({ id: documentId, categoryIds }) =>
    categoryIds.map((categoryId, position) => ({ documentId, position, categoryId, corpusId })),
  );
  await insertRows(transaction, 'DocumentLabel', labels);
  return documents.map((each) => owners.get(identityAfter(each)) as number);
}

/** Moves the labels in merged categories to their successors. `merges` maps each merged id to its successor's. */
export async function relabelMerged(
  transaction: Transaction,
  merges: ReadonlyMap<number, number>,
): Promise<void> {
  for (const merged of chunksOf([...merges.keys()])) {
    await transaction.suspectLabel.deleteMany({ where: { likelierId: { in: merged } } });
    const labels = await transaction.documentLabel.findMany({ where: { categoryId: { in: merged } } });
    for (const ids of chunksOf([...new Set(labels.map(({ documentId }) => documentId))])) {
      const documents = await transaction.document.findMany({
        where: { id: { in: ids } },
        select: { id: true, corpusId: true, identity: true, labels: { orderBy: { position: 'asc' } } },
      });
      const relabelled = documents.map(({ labels: own, ...document }) => ({
        ...document,
        categoryIds: [...new Set(own.map(({ categoryId }) => merges.get(categoryId) ?? categoryId))],
      }));
      for (const [corpusId, part] of groupBy(relabelled, (each) => each.corpusId)) {
        await replaceLabels(transaction, corpusId, part);
        await outdateLabelCheck(transaction, corpusId);
      }
    }
  }
}

/** `labels` must be in the order of their positions. */
export function hasLabels(
  { labels }: { labels: readonly { categoryId: number }[] },
  categoryIds: readonly number[],
): boolean {
  return labels.map(({ categoryId }) => categoryId).join() === categoryIds.join();
}

/**
 * Replaces a document's labels or, if they stay the same, confirms them. Either removes it from the suspects. Returns
 * the document's id, or that of the duplicate which it has merged into.
 */
export async function relabelWithin(
  transaction: Transaction,
  trees: Services['trees'],
  id: number,
  wanted: readonly number[],
): Promise<number> {
  const document = found(
    await transaction.document.findUnique({ where: { id }, include: { corpus: true } }),
    'document',
  );
  const where = { documentId: id };
  const labels = await transaction.documentLabel.findMany({ where, orderBy: { position: 'asc' } });
  const tree = await trees.tree(document.corpus.taxonomyId, transaction);
  const categoryIds = openCategories(tree, wanted);
  if (hasLabels({ labels }, categoryIds)) {
    await transaction.suspectLabel.deleteMany({ where });
    await transaction.documentLabel.updateMany({
      where,
      data: { confirmedAt: new Date() },
    });
    return id;
  }
  const wasListed =
    (await transaction.suspectLabel.count({ where })) > 0 ||
    (await transaction.conflictingDocument.count({ where })) > 0;
  if (!wasListed) await outdateLabelCheck(transaction, document.corpusId);
  // If it merges into a duplicate, the one document stands for the rows of both.
  const identities = [document.identity, identityAfter({ ...document, categoryIds })];
  const concerned = await transaction.document.findMany({
    where: { corpusId: document.corpusId, identity: { in: identities } },
    include: WITH_LABELS,
  });
  await recordCorrections(transaction, tree, concerned);
  return (await replaceLabels(transaction, document.corpusId, [{ ...document, categoryIds }]))[0];
}

export function relabelDocument(
  { database, trees }: Services,
  id: number,
  wanted: readonly number[],
): Promise<number> {
  return database.write((transaction) => relabelWithin(transaction, trees, id, wanted));
}
