// Which corpus feedback goes to, and its acceptance there.
import { may, type Viewer } from '../../access/scopes.js';
import type { TreeCache } from '../../caches/tree-cache.js';
import type { Tree } from '../../caches/tree.js';
import type { Transaction } from '../../database/database.js';
import type { Corpus, Feedback, Listing } from '../../database/generated/client.js';
import { copyToCorpora, type ReviewedListing } from './copy-to-corpus.js';

type OfListing = { readonly listing: Listing };

export async function treesOf(trees: TreeCache, transaction: Transaction, rows: readonly OfListing[]) {
  const all = await trees.trees([...new Set(rows.map(({ listing }) => listing.taxonomyId))], transaction);
  return ({ listing }: OfListing): Tree =>
    all.find(({ taxonomyId }) => taxonomyId === listing.taxonomyId) as Tree;
}

/**
 * Finds the corpus that each feedback goes to: that of the model version which made the prediction. If that version is
 * deleted or has no corpus, it is that of the taxonomy's newest version which has one.
 */
export async function destinationsOf(transaction: Transaction, rows: readonly OfListing[]) {
  const models = await transaction.model.findMany({
    where: {
      taxonomyId: { in: [...new Set(rows.map(({ listing }) => listing.taxonomyId))] },
      corpusId: { not: null },
    },
    select: { id: true, taxonomyId: true, corpus: true },
    orderBy: { id: 'desc' },
  });
  return ({ modelId, listing }: OfListing & { modelId: number | null }): Corpus | null =>
    (
      models.find(({ id }) => id === modelId) ??
      models.find(({ taxonomyId }) => taxonomyId === listing.taxonomyId)
    )?.corpus ?? null;
}

export function mayAddTo(viewer: Viewer, corpus: Corpus | null): corpus is Corpus {
  return corpus !== null && may(viewer, 'MANAGE') && (viewer.limits?.corpora.includes(corpus.name) ?? true);
}

/** Without a corpus, nothing is copied. */
export async function acceptInto(
  transaction: Transaction,
  entries: readonly (Omit<ReviewedListing, 'corpusId'> & { feedback: Feedback; corpusId: number | null })[],
): Promise<void> {
  await copyToCorpora(
    transaction,
    entries.flatMap(({ corpusId, ...entry }) => (corpusId === null ? [] : { ...entry, corpusId })),
  );
  const predictionIds = entries.flatMap(({ feedback }) => feedback.predictionId ?? []);
  await transaction.feedback.deleteMany({
    where: { predictionId: { in: predictionIds }, status: 'ACCEPTED' },
  });
  const where = { id: { in: entries.map(({ feedback }) => feedback.id) } };
  await transaction.feedback.updateMany({ where, data: { status: 'ACCEPTED' } });
}
