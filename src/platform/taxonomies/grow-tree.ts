import type { CategoryPath } from '../../engine/document.js';
import { nameKey, pathKey } from '../../formats/names.js';
import type { Transaction } from '../database/database.js';
import { nextPosition } from './categories.js';
import { markChanged } from './taxonomies.js';
import type { Tree } from './tree.js';

/** Creates the categories that these paths lack, a level at a time. Returns every category's id by path key. */
export async function growTree(
  transaction: Transaction,
  taxonomyId: number,
  tree: Tree,
  paths: readonly CategoryPath[],
): Promise<Map<string, number>> {
  const categories = [...tree.byId.values()];
  const ids = new Map(categories.map(({ id, path }) => [pathKey(path), id]));
  let missing = paths.filter((path) => !ids.has(pathKey(path)));
  if (missing.length > 0) await markChanged(transaction, taxonomyId);

  const nextPositions = new Map<number | null, number>(
    categories.map(({ id, children }) => [id, nextPosition(children)]),
  ).set(null, nextPosition(tree.roots));

  for (let depth = 1; missing.length > 0; depth++) {
    const level = new Map(missing.map((path) => [pathKey(path.slice(0, depth)), path.slice(0, depth)]));
    const keysByPlace = new Map<string, string>();
    const data = [...level]
      .filter(([key]) => !ids.has(key))
      .map(([key, path]) => {
        const parentId = ids.get(pathKey(path.slice(0, -1))) ?? null;
        const position = nextPositions.get(parentId) ?? 0;
        nextPositions.set(parentId, position + 1);
        keysByPlace.set([parentId, position].join(), key);
        return { taxonomyId, parentId, position, name: path[depth - 1], nameKey: nameKey(path[depth - 1]) };
      });
    // Rows may come back in any order.
    for (const { id, parentId, position } of await transaction.category.createManyAndReturn({ data })) {
      ids.set(keysByPlace.get([parentId, position].join()) as string, id);
    }
    missing = missing.filter((path) => path.length > depth);
  }
  return ids;
}
