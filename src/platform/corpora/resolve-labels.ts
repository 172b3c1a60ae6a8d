import type { CategoryPath } from '../../engine/document.js';
import { FormatError, quote } from '../../formats/errors.js';
import { LabelIndex } from '../../formats/label-index.js';
import { pathKey, showPath } from '../../formats/names.js';
import { type ItemRefusal, sift } from '../batch.js';
import type { Transaction } from '../database/database.js';
import type { Corpus } from '../database/generated/client.js';
import { growTree } from '../taxonomies/grow-tree.js';
import { readTree } from '../taxonomies/tree.js';

export type LabelSet = readonly CategoryPath[];

/**
 * Turns each set of labels into category ids, by the set's index. Where the corpus grows its taxonomy,
 * the missing categories are created, but only for the sets that are not refused.
 */
export async function resolveLabels(
  transaction: Transaction,
  corpus: Corpus,
  labelSets: readonly LabelSet[],
): Promise<{ categoryIds: Map<number, number[]>; refusals: ItemRefusal[] }> {
  const tree = await readTree(transaction, corpus.taxonomyId);
  const categories = [...tree.byId.values()];
  const unassignable = new Set(
    categories.filter(({ assignable }) => !assignable).map(({ path }) => pathKey(path)),
  );
  const index = new LabelIndex(categories.map(({ path }) => path));
  if (corpus.growsTaxonomy) index.addNested(labelSets.flat());

  function resolve(label: CategoryPath): CategoryPath {
    const path = corpus.growsTaxonomy ? index.findOrAdd(label) : index.find(label);
    if (!path) {
      const message = `The corpus's taxonomy has no category ${quote(showPath(label))}.`;
      throw new FormatError('UNKNOWN_CATEGORY', message, 'labels');
    }
    if (unassignable.has(pathKey(path))) {
      throw new FormatError(
        'INVALID_INPUT',
        `The category ${quote(showPath(path))} is not assignable.`,
        'labels',
      );
    }
    return path;
  }

  const { accepted, refusals } = sift(labelSets, (labels, set) => ({
    set,
    paths: [...new Set(labels.map(resolve))],
  }));
  const ids = await growTree(transaction, corpus.taxonomyId, tree, [
    ...new Set(accepted.flatMap(({ paths }) => paths)),
  ]);
  const idsOf = (paths: CategoryPath[]) => paths.map((path) => ids.get(pathKey(path)) as number);
  return { categoryIds: new Map(accepted.map(({ set, paths }) => [set, idsOf(paths)])), refusals };
}
