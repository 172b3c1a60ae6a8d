import type { TextInput } from '../../../engine/base.js';
import { found } from '../../base/errors.js';
import type { Services } from '../../caches/services.js';
import type { Tree } from '../../caches/tree.js';
import type { Transaction, Write } from '../../database/database.js';
import type { Model } from '../../database/generated/client.js';
import type { Rule } from '../../database/rule-row.js';
import type { RuleBook } from '../../rules/rule-book.js';
import {
  FULL_CERTAINTY,
  placed,
  UNFILED,
  type ListingState,
  type ReviewReason,
} from '../listings/listing-state.js';
import { confidenceOf } from './apply-rules.js';
import type { Classification } from './classification.js';
import { classifyTexts, type ClassifyOptions } from './classify-texts.js';
import { STORED_SUGGESTIONS } from './predictions.js';

/** Why the answer keeps its listing unpublished until a reviewer has filed it, if it does. */
export function holdOf({ abstention }: Classification): ReviewReason | null {
  return abstention === 'HELD_BY_RULE' || abstention === 'CLOSED_CATEGORY' ? abstention : null;
}

/** The listing's state as the model and the rules would have it. A listing that waits for a reviewer goes on waiting. */
export function filedByAnswer(listing: ListingState, answer: Classification): ListingState {
  const { category, rule, model } = answer;
  if (listing.reviewReason === 'RETURNED' && !holdOf(answer)) return { ...listing, modelId: model.id };
  const reviewReason = holdOf(answer) ?? (listing.reviewReason === 'TEXT_CHANGED' ? 'TEXT_CHANGED' : null);
  const filer = category && (rule?.action === 'FILE' ? 'RULE' : 'MODEL');
  const certainty = filer === 'RULE' ? null : Math.round(FULL_CERTAINTY * confidenceOf(answer));
  return placed(
    { ...listing, modelId: model.id },
    {
      ...UNFILED,
      categoryId: category?.id ?? null,
      filer,
      certainty: reviewReason ? 0 : certainty,
      ruleId: rule?.id ?? null,
      reviewReason,
      isHeld: holdOf(answer) !== null,
    },
  );
}

interface Request {
  readonly model: Model;
  readonly texts: readonly TextInput[];
  readonly options: Omit<ClassifyOptions, 'top' | 'book'>;
  readonly draftRule?: Rule;
  readonly write: Write;
}

export interface Answers {
  readonly answers: readonly Classification[];
  readonly tree: Tree;
  readonly book: RuleBook;
}

/** Classifies outside the write lock, and stores inside it. Where the tree or a rule changed in between, it starts again. */
export async function classifyAndStore<Result>(
  services: Services,
  { model, texts, options, draftRule, write }: Request,
  store: (transaction: Transaction, answers: Answers) => Promise<Result>,
): Promise<Result> {
  for (;;) {
    const book = draftRule && (await services.rules.book(model.taxonomyId)).with(draftRule);
    const answers = await classifyTexts(services, model, texts, {
      ...options,
      book,
      top: STORED_SUGGESTIONS,
    });
    const stored = await write(async (transaction) => {
      const current = await transaction.model.findUnique({
        where: { id: model.id },
        select: { taxonomy: true },
      });
      const { version, rulesVersion } = found(current, 'model', 'model').taxonomy;
      if (version !== answers.tree.version || rulesVersion !== answers.book.version) return null;
      return { result: await store(transaction, answers) };
    });
    if (stored) return stored.result;
  }
}
