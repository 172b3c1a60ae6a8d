import { showPath } from '../../../engine/base.js';
import { quote } from '../../../formats/base/errors.js';
import { found, PlatformError } from '../../base/errors.js';
import type { Services } from '../../caches/services.js';
import { categoryIn } from '../../caches/tree.js';
import { WITH_LABELS } from '../corpora/corrections.js';
import { hasLabels, relabelWithin } from '../corpora/relabel.js';
import { openCategories } from '../taxonomies/open-categories.js';

export interface Labelling {
  readonly id: number;
  readonly categoryIds?: readonly number[];
  readonly skip: boolean;
}

/**
 * Gives an unlabelled document its first labels, or sets it aside. Returns its id, or that of the duplicate which it has
 * merged into. Sending the same decision again changes nothing.
 */
export function labelDocument(
  { database, trees }: Services,
  { id, categoryIds = [], skip }: Labelling,
): Promise<number> {
  if (skip === categoryIds.length > 0)
    throw new PlatformError('INVALID_INPUT', 'Give either categoryIds or skip: true.', 'categoryIds');
  return database.write(async (transaction) => {
    const include = { ...WITH_LABELS, corpus: true, pick: true };
    const document = found(await transaction.document.findUnique({ where: { id }, include }), 'document');
    const { corpusId, corpus, labels, pick } = document;
    const tree = await trees.tree(corpus.taxonomyId, transaction);
    if (labels.length > 0) {
      if (!skip && hasLabels(document, openCategories(tree, categoryIds))) return id;
      const label = quote(showPath(categoryIn(tree, labels[0].categoryId).path));
      throw new PlatformError(
        'ALREADY_EXISTS',
        `The document has been labelled ${label} meanwhile. To change that, use relabelDocument.`,
        'id',
      );
    }
    const labelledId = skip ? id : await relabelWithin(transaction, trees, id, categoryIds);
    if (labelledId !== id) return labelledId;
    const decision = { skipped: skip, labelledAt: skip ? null : new Date() };
    await transaction.documentPick.upsert({
      where: { documentId: id },
      create: { documentId: id, corpusId, reservedUntil: new Date(), ...decision },
      update: decision,
    });
    if (!skip && pick?.picked)
      await transaction.document.update({ where: { id }, data: { picked: pick.picked } });
    return id;
  });
}
