// What the writers of classified files need of a model, on the command line and on the server alike.
import type { CategoryPath, TextParts } from '../../engine/base.js';

export interface AnsweredCategory {
  readonly path: CategoryPath;
  /** The category's own id, such as `3032` in Google's taxonomy. */
  readonly externalId: string | null;
}

export interface RowAnswer {
  readonly category: AnsweredCategory | null;
  /** The one answered category, or all that a multi-label model assigned. None where the model abstains. */
  readonly categories: readonly AnsweredCategory[];
  readonly probability: number | null;
  readonly abstention: string | null;
  readonly fallback: (AnsweredCategory & { readonly assignable: boolean }) | null;
  readonly basis?: string | null;
  readonly measured?: boolean;
  /** The name of the rule that decided, on a server. */
  readonly rule?: string | null;
}

export interface AnsweringModel {
  readonly hasTopics: boolean;
  readonly answersByName: boolean;
  readonly hasRules?: boolean;
  /** The own ids of the categories that can be answered. */
  readonly ownIds: ReadonlySet<string>;
  /** Whether a label means one of the model's categories. It throws for an ambiguous name. */
  readonly knows: (label: CategoryPath) => boolean;
  readonly answer: (texts: TextParts[]) => Promise<RowAnswer[]>;
}
