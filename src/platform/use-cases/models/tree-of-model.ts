// The taxonomy for an uploaded model that names none.
import { pathKey, type CategoryPath } from '../../../engine/base.js';
import type { Model as EngineModel } from '../../../engine/model.js';
import { MAX_NAME_LENGTH, MAX_SYNONYMS } from '../../../formats/base/limits.js';
import type { CategoryRow } from '../../caches/category-row.js';

/**
 * Tells what a model knows of a category besides its path. One that answers by name reads the stored tree, and would
 * answer otherwise without its words, or with a parent that it did not have as an answer.
 */
export function detailsIn({ categories, names, parameters }: EngineModel, paths: readonly CategoryPath[]) {
  const positions = new Map(paths.map((path, at) => [pathKey(path), at]));
  const aboveLearnt = new Set(
    paths
      .filter((_, at) => parameters && categories[at].documentCount > 0)
      .flatMap((path) => path.map((_, depth) => pathKey(path.slice(0, depth)))),
  );
  return (path: CategoryPath): Partial<CategoryRow> => {
    const at = positions.get(pathKey(path));
    if (at === undefined) return { assignable: !names || aboveLearnt.has(pathKey(path)) };
    const words = names?.otherWords[at] ?? [];
    return {
      externalId: categories[at].externalId,
      synonyms: words.filter(({ length }) => length <= MAX_NAME_LENGTH).slice(0, MAX_SYNONYMS),
      description: words.find(({ length }) => length > MAX_NAME_LENGTH) ?? null,
    };
  };
}
