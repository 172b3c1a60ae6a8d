// What a caller asks of an answer, and what it gets.
import type { CategoryPath } from '../base/paths.js';

/** `Branch` is how the caller names a branch of the tree. */
export interface AnswerOptions<Branch = CategoryPath> {
  /** How many suggestions to give. 3 by default. */
  readonly top?: number;
  /** Answers only with categories in these branches. Their probabilities are not scaled up. */
  readonly within?: readonly Branch[];
  /** Abstains where the best category is less probable than this. */
  readonly minProbability?: number;
  /** Answers only from the probability at which held-out documents support this precision. */
  readonly targetPrecision?: number;
}

export type Abstention =
  | 'EMPTY_TEXT'
  | 'NO_KNOWN_TERMS'
  | 'LOW_PROBABILITY'
  | 'BELOW_TARGET_PRECISION'
  | 'UNSUPPORTED_PRECISION'
  | 'EXCLUDED_CATEGORY'
  | 'CLOSED_CATEGORY'
  | 'NO_TOPIC';

/** What a model knows a category by: labelled documents, or only its name and other words. */
export type AnswerBasis = 'EXAMPLES' | 'NAME';

export interface Suggestion {
  readonly category: CategoryPath;
  readonly probability: number | null;
  /** Only from a model that can answer by name. */
  readonly basis?: AnswerBasis;
}

export interface Classification {
  /** The first suggestion, or null where `abstention` says why there is no answer. */
  readonly category: CategoryPath | null;
  /** Null without an answer, and for a model that has no probabilities. */
  readonly probability: number | null;
  readonly abstention: Abstention | null;
  /** Only from a model that can answer by name: that of the first suggestion, or null where there is none. */
  readonly basis?: AnswerBasis | null;
  /**
   * Only from a model that can answer by name. False where no labelled documents have tested such a probability: it then
   * ranks answers, but is not the chance of being right.
   */
  readonly measured?: boolean;
  /** Where a threshold turned the answer down: the deepest branch above it that is safe. */
  readonly fallback: Suggestion | null;
  /** Most probable first. A model without probabilities suggests only its winner. */
  readonly suggestions: readonly Suggestion[];
  /** Only from a multi-label model: every assigned category, most probable first. These lead the suggestions. */
  readonly categories?: readonly Suggestion[];
  /** Only with the option `explain`: why the first suggestion was made. Null where there is no suggestion. */
  readonly explanation?: Explanation | null;
}

export interface WordWeight {
  /** A word of the text, or an attribute with its value, as in `brand: Lego`. */
  readonly word: string;
  /** Only for an attribute: its name. */
  readonly attribute?: string;
  /** What the word adds to the category's margins. Negative where it speaks against the category. */
  readonly weight: number;
}

export interface ExplainedGroup {
  /** The group's number, as in the model's `categories`. */
  readonly group: number;
  /** The router's margin for the group. */
  readonly margin: number;
  /** Whether the group's expert was asked. */
  readonly inPlay: boolean;
  readonly categories: readonly CategoryPath[];
}

/** What the encoder's reading of the whole text did for the category. */
export interface MeaningWeight {
  /** What it adds to the category's log odds. Negative where the meaning speaks against the category. */
  readonly weight: number;
  /** The category's probability from the words alone. Null where no term is known, or the model has no probabilities. */
  readonly probabilityFromWords: number | null;
  /** How close the text comes to the category's nearest training document, from 0 to 1. */
  readonly similarity: number;
}

export interface Explanation {
  /** The five groups with the highest router margins, best first. Empty for a model with no router. */
  readonly groups: readonly ExplainedGroup[];
  /** The words that speak for the category, strongest first. */
  readonly wordsFor: readonly WordWeight[];
  /** The words that speak against the category, strongest first. */
  readonly wordsAgainst: readonly WordWeight[];
  /** Only from a model that uses an encoder. Null where the answer comes from the words alone. */
  readonly meaning?: MeaningWeight | null;
}
