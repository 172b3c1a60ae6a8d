import type { CategoryPath } from '../../engine/base.js';
import type { Model as EngineModel } from '../../engine/model.js';
import { placementOf, withNamedCategories, type ModelThread, type Placement } from '../../engine/classify.js';
import { categoryIn, isOpen, perTree, type Tree, type TreeCategory } from './tree.js';

/** A model's categories in one version of its tree. */
export interface PlacedModel {
  readonly placement: Placement;
  /** For each of the placement's paths, the category in this tree. */
  readonly categories: readonly TreeCategory[];
  /** Keyed by array identity. That works because answers hold the very same path arrays as the placement. */
  readonly byPath: ReadonlyMap<CategoryPath, TreeCategory>;
}

export interface LoadedModel {
  readonly trained: EngineModel;
  readonly categoryIds: readonly number[];
  readonly fileSize: number;
  readonly placedIn: (tree: Tree) => PlacedModel;
  /** Set where the model is too large to be run on the thread that loaded it. */
  readonly thread?: ModelThread;
}

/** Only the categories that the version was trained with. */
export function placeCategories(tree: Tree, categoryIds: readonly number[]): Omit<PlacedModel, 'byPath'> {
  const categories = categoryIds.map((id) => categoryIn(tree, id));
  const paths = categories.map(({ path }) => path);
  return { placement: placementOf(paths, (at) => isOpen(categories[at])), categories };
}

function placeModel(trained: EngineModel, tree: Tree, categoryIds: readonly number[]): PlacedModel {
  const own = categoryIds.map((id) => categoryIn(tree, id));
  const placed = withNamedCategories(trained, own, tree.categories, isOpen);
  return { ...placed, byPath: new Map(placed.categories.map((category) => [category.path, category])) };
}

export function loadedModel(
  trained: EngineModel,
  categoryIds: readonly number[],
  fileSize: number,
): LoadedModel {
  return {
    trained,
    categoryIds,
    fileSize,
    placedIn: perTree((tree) => placeModel(trained, tree, categoryIds)),
  };
}
