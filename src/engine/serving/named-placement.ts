// Lets a model answer by name in a tree that has changed since it was trained.
import { EngineError } from '../base/errors.js';
import { pathKey, type CategoryPath } from '../base/paths.js';
import { checkedCategories, type Taxonomy, type TaxonomyCategory } from '../base/taxonomy.js';
import { placementOf, type Placement } from '../evaluation/placement.js';
import { machineCategoryCount, type Model } from '../model/model.js';
import { namedCategoryOf, unlearntAmong } from '../names/wordings.js';

export interface NamedPlacement<Category> {
  readonly placement: Placement;
  /** One for each of the placement's paths. */
  readonly categories: readonly Category[];
}

/**
 * `own` is today's category for each of the model's. Those of `tree` that are open and new to the model are added, and so
 * are all of `alsoNamed`.
 */
export function withNamedCategories<Category extends TaxonomyCategory>(
  model: Model,
  own: readonly Category[],
  tree: readonly Category[],
  isOpen: (category: Category) => boolean,
  alsoNamed: readonly Category[] = [],
): NamedPlacement<Category> {
  const known = new Set(own);
  const learnt = own.slice(0, machineCategoryCount(model)).map(({ path }) => path);
  const isNew = (category: Category): boolean => isOpen(category) && !known.has(category);
  const added = model.names ? [...unlearntAmong(tree.filter(isNew), learnt), ...alsoNamed] : [];
  const categories = [...own, ...added];
  const placement = placementOf(
    categories.map(({ path }) => path),
    (at) => isOpen(categories[at]),
  );
  if (!model.names) return { placement, categories };
  const otherWords = categories.map((each) => namedCategoryOf(each, model.settings.language).otherWords);
  return { placement: { ...placement, otherWords }, categories };
}

const placed = new WeakMap<Taxonomy, WeakMap<object, NamedPlacement<TaxonomyCategory>>>();

/** Finds each of the model's categories by its id, or else by its path. One that the taxonomy lacks is closed. */
export function placeInTaxonomy(model: Model, taxonomy: Taxonomy): NamedPlacement<TaxonomyCategory> {
  const known = placed.get(taxonomy)?.get(model.categories);
  if (known) return known;
  const tree = checkedCategories(taxonomy);
  const byId = new Map(tree.flatMap((each) => (each.externalId ? [[each.externalId, each]] : [])));
  const byPath = new Map(tree.map((each) => [pathKey(each.path), each]));
  const find = (path: CategoryPath, id: string | null) => byId.get(id ?? '') ?? byPath.get(pathKey(path));
  if (!model.categories.some(({ path, externalId }) => find(path, externalId)))
    throw new EngineError(
      'INVALID_INPUT',
      'The taxonomy has none of the model’s categories, by id or by path.',
      'taxonomy',
    );
  const own = model.categories.map(
    ({ path, externalId }) => find(path, externalId) ?? { path, externalId, assignable: false },
  );
  const result = withNamedCategories(model, own, tree, ({ assignable }) => assignable !== false);
  placed.set(
    taxonomy,
    (placed.get(taxonomy) ?? new WeakMap<object, typeof result>()).set(model.categories, result),
  );
  return result;
}
