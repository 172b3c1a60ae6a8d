import type { TextInput } from '../../../engine/base.js';
import type { AnswerOptions } from '../../../engine/classify.js';
import type { Abstention, AnswerBasis } from '../../../engine/library.js';
import type { TreeCategory } from '../../caches/tree.js';
import type { Model } from '../../database/generated/client.js';
import type { Rule } from '../../database/rule-row.js';

export type TreeAbstention = Abstention | 'HELD_BY_RULE';

export interface TreeSuggestion {
  readonly category: TreeCategory;
  readonly probability: number | null;
  /** A fallback has none. */
  readonly basis?: AnswerBasis;
}

/** The engine's answer, with categories from the current tree in place of paths. */
export interface Classification {
  readonly category: TreeCategory | null;
  readonly probability: number | null;
  readonly abstention: TreeAbstention | null;
  readonly basis: AnswerBasis | null;
  readonly measured: boolean;
  readonly fallback: TreeSuggestion | null;
  readonly suggestions: readonly TreeSuggestion[];
  /** The one answered category, or all the categories that a multi-label model assigned. */
  readonly categories: readonly TreeSuggestion[];
  /** The rule that filed, limited or held the text. */
  readonly rule: Rule | null;
  readonly model: Model;
  readonly text: TextInput;
}

/** What a caller asks of an answer. `within` holds category ids. `top` is left out, because each use case sets its own. */
export type TreeAnswerOptions = Omit<AnswerOptions<number>, 'top'>;
