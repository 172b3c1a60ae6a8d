import type { Bank } from '../../../learners/banks.js';
import type { ServingConstants } from './serving-constants.js';

/** How categories are divided over experts, and how many of each a text is compared with. */
export interface GroupLayout {
  /** Each group's categories. */
  readonly groups: readonly (readonly number[])[];
  /** How many rows each category was trained on, or their mean where the settings balance them. */
  readonly categorySizes: readonly number[];
  readonly constants: ServingConstants;
}

/** The SVMs that tell one group's categories apart. */
export interface Expert {
  /**
   * One machine for each pair of categories. Null for a group of one category, and for ONE_VS_ALL. Beside `categories`,
   * a linear bank may lack a pair's machine, and the difference of the two categories' own margins stands in for it.
   */
  readonly pairs: Bank | null;
  /** Where the settings ask for them: an SVM for each category, then the machines of `likelihoods.ts`. */
  readonly categories: Bank | null;
  /** Each category's normalising term of its naive Bayes likelihood, which `likelihoods.ts` defines. */
  readonly logTotals: Float32Array | null;
}

/** The SVMs of a model. */
export interface Hierarchy extends GroupLayout {
  /** One machine for each group. Null for a model of one group. */
  readonly router: Bank | null;
  readonly experts: readonly Expert[];
}

/** The group of a category that had no documents to learn from. */
export const NO_GROUP = -1;

export function groupOfEachCategory({ groups, categorySizes }: GroupLayout): Int32Array {
  const groupOf = new Int32Array(categorySizes.length).fill(NO_GROUP);
  groups.forEach((members, group) => {
    for (const category of members) groupOf[category] = group;
  });
  return groupOf;
}
