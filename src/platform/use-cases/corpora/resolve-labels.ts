import { pathKey, showPath, type CategoryPath } from '../../../engine/base.js';
import { idsInLabel } from '../../../formats/base/category-ids.js';
import { checkPathDepth } from '../../../formats/base/document-fields.js';
import { FormatError, quote } from '../../../formats/base/errors.js';
import { LabelIndex } from '../../../formats/base/label-index.js';
import { sift, type ItemRefusal } from '../../base/batch.js';
import type { Transaction } from '../../database/database.js';
import type { Corpus } from '../../database/generated/client.js';
import { growTree } from '../taxonomies/grow-tree.js';
import { findByExternalId, findByPath, todaysPath } from '../taxonomies/look-up.js';
import { requireOpen } from '../taxonomies/open-categories.js';
import { readTree, type Tree } from '../../caches/tree.js';

export type LabelSet = readonly CategoryPath[];

/** The current path for a label, which may be a former path or a category's external id. */
function spelledToday(tree: Tree, label: CategoryPath): CategoryPath {
  const ids = findByPath(tree, label) ? [] : idsInLabel(label);
  const byId = ids.map((id) => findByExternalId(tree, id)).find(Boolean);
  return byId?.path ?? todaysPath(tree, label);
}

/** Tells whether a label means a category of the tree. */
export function labelTest(tree: Tree): (label: CategoryPath) => boolean {
  const index = new LabelIndex(tree.categories.map(({ path }) => path));
  return (label) => index.find(spelledToday(tree, label)) !== undefined;
}

/** Matches each label set to paths in the tree, or to new paths if the tree `grows`. Stores nothing. */
export function matchLabels(tree: Tree, grows: boolean, given: readonly LabelSet[]) {
  const labelSets = given.map((labels) => labels.map((label) => spelledToday(tree, label)));
  const index = new LabelIndex(tree.categories.map(({ path }) => path));
  if (grows) index.addNested(labelSets.flat());

  function resolve(label: CategoryPath): CategoryPath {
    checkPathDepth(label.length, 'labels');
    const path = grows ? index.findOrAdd(label) : index.find(label);
    if (!path) {
      const message = `The corpus's taxonomy has no category ${quote(showPath(label))}.`;
      throw new FormatError('UNKNOWN_CATEGORY', message, 'labels');
    }
    for (let depth = path.length; depth > 0; depth--) {
      const known = findByPath(tree, path.slice(0, depth));
      if (known && (depth === path.length || known.retired)) requireOpen(known, 'labels');
      if (known) break;
    }
    return path;
  }
  return sift(labelSets, (labels, set) => ({ set, paths: [...new Set(labels.map(resolve))] }));
}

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
  const { accepted, refusals } = matchLabels(tree, corpus.growsTaxonomy, labelSets);
  const ids = await growTree(transaction, tree, [...new Set(accepted.flatMap(({ paths }) => paths))]);
  const idsOf = (paths: CategoryPath[]) => paths.map((path) => ids.get(pathKey(path)) as number);
  return { categoryIds: new Map(accepted.map(({ set, paths }) => [set, idsOf(paths)])), refusals };
}
