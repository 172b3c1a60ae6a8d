import { checkPathDepth } from '../../formats/document-fields.js';
import { quote } from '../../formats/errors.js';
import { cleanName, nameKey } from '../../formats/names.js';
import { itemsOf } from '../database/collection.js';
import type { Database } from '../database/database.js';
import { found, PlatformError, refuseIfUsed } from '../errors.js';
import { markChanged } from './taxonomies.js';
import { categoryIn, readTree, type Tree, type TreeCategory } from './tree.js';

export function nextPosition(siblings: readonly TreeCategory[]): number {
  return (siblings.at(-1)?.position ?? -1) + 1;
}

export function listSiblings(siblings: readonly TreeCategory[]) {
  return itemsOf(siblings, ({ position }) => position);
}

/** By id, since a cursor into the tree's own order would not survive a change to the tree. */
export function listCategories(tree: Tree) {
  return itemsOf(
    [...tree.byId.values()].sort((a, b) => a.id - b.id),
    ({ id }) => id,
  );
}

/** Adds a category after its siblings. */
export function createCategory(
  database: Database,
  input: { taxonomyId: number; parentId?: number; name: string; assignable: boolean },
): Promise<TreeCategory> {
  const { taxonomyId, parentId, assignable } = input;
  const name = cleanName(input.name, 'name');
  return database.write(async (transaction) => {
    found(await transaction.taxonomy.findUnique({ where: { id: taxonomyId } }), 'taxonomy', 'taxonomyId');
    await markChanged(transaction, taxonomyId);
    const tree = await readTree(transaction, taxonomyId);
    const parent =
      parentId === undefined ? null : found(tree.byId.get(parentId), 'category in this taxonomy', 'parentId');
    checkPathDepth((parent?.path.length ?? 0) + 1, 'parentId');

    const siblings = parent?.children ?? tree.roots;
    const twin = siblings.find((sibling) => nameKey(sibling.name) === nameKey(name));
    if (twin)
      throw new PlatformError('ALREADY_EXISTS', `The category ${quote(twin.path)} already exists.`, 'name');

    const data = {
      taxonomyId,
      parentId,
      name,
      nameKey: nameKey(name),
      position: nextPosition(siblings),
      assignable,
    };
    const { id } = await transaction.category.create({ data });
    return categoryIn(await readTree(transaction, taxonomyId), id);
  });
}

export async function deleteCategory(database: Database, id: number): Promise<void> {
  await database.write(async (transaction) => {
    const { taxonomyId } = found(await transaction.category.findUnique({ where: { id } }), 'category');
    const where = { categoryId: id };
    refuseIfUsed('The category', {
      children: await transaction.category.findFirst({ where: { parentId: id } }),
      documents: await transaction.documentLabel.findFirst({ where }),
      models: await transaction.modelCategory.findFirst({ where }),
      listings: await transaction.listing.findFirst({ where }),
      predictions: await transaction.prediction.findFirst({ where }),
    });
    await markChanged(transaction, taxonomyId);
    await transaction.category.delete({ where: { id } });
  });
}
