import type { LinearBank } from '../svm/linear-bank.js';

/** How categories are divided over experts. */
export interface Layout {
  /** Each group's categories. */
  readonly groups: readonly (readonly number[])[];
  /** How many rows each category was trained on. */
  readonly categorySizes: readonly number[];
}

/** The SVMs of a model. */
export interface Hierarchy extends Layout {
  /** One machine for each group. A lone group needs none. */
  readonly router: LinearBank | null;
  /** For each group: a machine for each pair of its categories, then one for each category if there are any. */
  readonly experts: readonly LinearBank[];
}

export function groupOfEachCategory({ groups, categorySizes }: Layout): Int32Array {
  const groupOf = new Int32Array(categorySizes.length);
  groups.forEach((members, group) => {
    for (const category of members) groupOf[category] = group;
  });
  return groupOf;
}
