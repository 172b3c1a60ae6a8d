// What the readers of taxonomy files give, before it is checked to be a tree.
import type { CategoryPath, CategoryWording } from '../../engine/base.js';
import { FormatError } from '../base/errors.js';

/** What a file says about a category, apart from its position in the tree. */
export interface Traits extends CategoryWording {
  /** Where the file has the category, as in `line 3`. JSON has `category 3`. */
  readonly place: string;
  readonly id: string | null;
  readonly assignable?: boolean;
}

export interface PathRow extends Traits {
  readonly path: CategoryPath;
}

export interface ChildRow extends Traits {
  readonly name: string;
  /** Another key by which children may name it, such as a slug. */
  readonly code?: string | null;
  /** The row that it is nested in, or its parent's id, code, name or path. */
  readonly parent: ChildRow | string | null;
}

export type TaxonomyRows =
  { readonly paths: readonly PathRow[] } | { readonly children: readonly ChildRow[] };

/** Runs `read`, and adds the place to any `FormatError` that it throws. */
export function atPlace<Result>(place: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw new FormatError(
      error.code,
      `${place[0].toUpperCase()}${place.slice(1)}: ${error.message}`,
      error.field,
    );
  }
}

/** Without any other fields that the row has. */
export function traitsOf({
  id,
  assignable,
  translations,
  description,
  synonyms,
}: Omit<Traits, 'place'>): Omit<Traits, 'place'> {
  return { id, assignable, translations, ...(description && { description }), ...(synonyms && { synonyms }) };
}
