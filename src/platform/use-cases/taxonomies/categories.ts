import { quote } from '../../../formats/base/errors.js';
import { itemsOf } from '../../database/collection.js';
import type { Database } from '../../database/database.js';
import { found, refuseIfUsed } from '../../base/errors.js';
import { readRules } from '../../rules/rule-book.js';
import { markTaxonomyChanged } from './taxonomies.js';
import type { Tree, TreeCategory } from '../../caches/tree.js';

export function listSiblings(siblings: readonly TreeCategory[], includeRetired?: boolean | null) {
  return itemsOf(
    siblings.filter(({ retired }) => includeRetired === true || !retired),
    ({ position }) => position,
  );
}

/** Lists by id, because a cursor into the tree's own order would not survive a change to the tree. */
export function listCategories({ categories }: Tree, includeRetired?: boolean | null) {
  return itemsOf(
    categories.filter(({ retired }) => includeRetired === true || !retired).sort((a, b) => a.id - b.id),
    ({ id }) => id,
  );
}

export async function deleteCategory(database: Database, id: number): Promise<void> {
  await database.write(async (transaction) => {
    const { taxonomyId, name } = found(
      await transaction.category.findUnique({ where: { id, successorId: null } }),
      'category',
    );
    const where = { categoryId: id };
    refuseIfUsed('The category', {
      children: await transaction.category.findFirst({ where: { parentId: id } }),
      'categories merged into it': await transaction.category.findFirst({
        where: { taxonomyId, successorId: id },
      }),
      documents: await transaction.documentLabel.findFirst({ where }),
      models: await transaction.modelCategory.findFirst({ where }),
      listings: await transaction.listing.findFirst({ where }),
      predictions: await transaction.prediction.findFirst({ where }),
      rules: (await readRules(transaction, taxonomyId)).some(
        ({ categoryId, conditions }) => categoryId === id || conditions.branchId === id,
      ),
      reclassifications: await transaction.move.findFirst({ where: { OR: [{ fromId: id }, { toId: id }] } }),
    });
    await markTaxonomyChanged(transaction, taxonomyId, `deleted ${quote(name)}`);
    await transaction.category.delete({ where: { id } });
  });
}
