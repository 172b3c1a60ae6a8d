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

/** What ties a version to its tree. */
interface Links {
  readonly categoryIds: readonly number[];
  readonly lastCategoryId: number;
}

function placeModel(trained: EngineModel, tree: Tree, { categoryIds, lastCategoryId }: Links): PlacedModel {
  const own = categoryIds.map((id) => categoryIn(tree, id));
  const [ownIds, successors] = [new Set(categoryIds), new Set(own)];
  const alsoNamed = tree.categories.filter((category) => {
    const isNew = category.id > lastCategoryId;
    // What was merged into it keeps its old name, so the successor needs a place for its own.
    if (successors.has(category)) return !ownIds.has(category.id) && (isNew || !trained.parameters);
    // It was an answer until it was closed, and its listings must not go to the next best.
    return isNew && !isOpen(category) && category.children.length === 0;
  });
  const placed = withNamedCategories(trained, own, tree.categories, isOpen, alsoNamed);
  return { ...placed, byPath: new Map(placed.categories.map((category) => [category.path, category])) };
}

export function loadedModel(trained: EngineModel, links: Links, fileSize: number): LoadedModel {
  const placedIn = perTree((tree) => placeModel(trained, tree, links));
  return { trained, categoryIds: links.categoryIds, fileSize, placedIn };
}
