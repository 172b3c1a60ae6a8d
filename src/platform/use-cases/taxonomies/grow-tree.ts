import { pathKey, type CategoryPath } from '../../../engine/base.js';
import type { Transaction } from '../../database/database.js';
import { Draft } from './draft.js';
import { saveDraft } from './save-draft.js';
import type { CategoryRow } from '../../caches/category-row.js';
import type { Tree } from '../../caches/tree.js';

/** Creates the categories that these paths lack. Returns every category's id by path key. */
export async function growTree(
  transaction: Transaction,
  tree: Tree,
  paths: readonly CategoryPath[],
  detailsOf?: (path: CategoryPath) => Partial<CategoryRow>,
): Promise<Map<string, number>> {
  const ids = new Map(tree.categories.map(({ id, path }) => [pathKey(path), id]));
  let missing = paths.filter((path) => !ids.has(pathKey(path)));
  if (missing.length === 0) return ids;

  const draft = new Draft(tree);
  // Add a level at a time, so that of two categories with the same name the higher one gets the shorter slug.
  for (let depth = 1; missing.length > 0; missing = missing.filter((path) => path.length >= depth)) {
    for (const path of missing) {
      const key = pathKey(path.slice(0, depth));
      const parentId = ids.get(pathKey(path.slice(0, depth - 1))) ?? null;
      if (!ids.has(key))
        ids.set(key, draft.add({ ...detailsOf?.(path.slice(0, depth)), parentId, name: path[depth - 1] }));
    }
    depth++;
  }
  const { idOf } = await saveDraft(transaction, draft);
  return new Map([...ids].map(([key, id]) => [key, idOf(id)]));
}
