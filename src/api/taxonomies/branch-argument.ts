import { found } from '../../platform/errors.js';
import type { TreeCategory } from '../../platform/taxonomies/tree.js';
import type { Context } from '../context.js';
import { idOf } from '../conventions/global-id.js';

/** The category that a list's optional argument narrows it to. */
export async function branchOf(
  { loaders }: Context,
  categoryId?: string | null,
  field = 'categoryId',
): Promise<TreeCategory | undefined> {
  if (categoryId == null) return undefined;
  return found(await loaders.category.load(idOf('Category', categoryId, field)), 'category', field);
}
