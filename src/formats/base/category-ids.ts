// Labels that give a category's id in place of its path.
import { pathKey, type CategoryPath } from '../../engine/base.js';
import { LabelIndex } from './label-index.js';

/** A line of Google's or Shopify's list, such as `3032 - Home > Lamps`, as people paste it into a cell. */
const ID_AND_NAME = /^(\d+) - |^(gid:\S+) : /;
const SHOPIFY_PREFIX = 'gid://shopify/TaxonomyCategory/';

/** The ids that a label may stand for. pandas writes 3032 as `3032.0`, and Shopify takes its ids without their prefix. */
export function idsInLabel([first, ...lower]: CategoryPath): string[] {
  const pasted = ID_AND_NAME.exec(first)?.slice(1).filter(Boolean) ?? [];
  return lower.length > 0 ? pasted : [first, first.replace(/\.0$/, ''), SHOPIFY_PREFIX + first, ...pasted];
}

export interface KnownCategory {
  readonly path: CategoryPath;
  readonly externalId?: string | null;
}

/** Finds the categories of a taxonomy or a model by their paths, and failing that by their ids. */
export class CategoryFinder {
  readonly #index: LabelIndex;
  readonly #keys: ReadonlySet<string>;
  readonly #byId: ReadonlyMap<unknown, CategoryPath>;

  constructor(categories: readonly KnownCategory[]) {
    this.#index = new LabelIndex(categories.map(({ path }) => path));
    this.#keys = new Set(categories.map(({ path }) => pathKey(path)));
    this.#byId = new Map(categories.map(({ externalId, path }) => [externalId, path]));
  }

  /** Whether the label is a category's whole path or its id. */
  readonly isCategory = (label: CategoryPath): boolean =>
    this.#keys.has(pathKey(label)) || this.#withId(label) !== undefined;

  /** Whether `find` would give a category. It throws for an ambiguous name too. */
  readonly knows = (label: CategoryPath): boolean => this.find(label) !== undefined;

  find(label: CategoryPath): CategoryPath | undefined {
    const withId = this.#withId(label);
    return this.#index.find(withId && !this.#keys.has(pathKey(label)) ? withId : label);
  }

  #withId(label: CategoryPath): CategoryPath | undefined {
    return idsInLabel(label)
      .map((id) => this.#byId.get(id))
      .find(Boolean);
  }
}
