import { type Abstention, classify } from '../../engine/classify.js';
import type { CategoryPath, TextInput } from '../../engine/document.js';
import { checkTextLength } from '../../formats/document-fields.js';
import { checkLimit } from '../../formats/limits.js';
import { checkBatchSize } from '../batch.js';
import type { Model } from '../database/generated/client.js';
import { found } from '../errors.js';
import { MAX_SUGGESTIONS } from '../limits.js';
import type { Platform } from '../platform.js';
import { categoryIn, type TreeCategory } from '../taxonomies/tree.js';

export interface Suggestion {
  readonly category: TreeCategory;
  readonly probability: number | null;
}

/** The engine's answer, with the categories as they are today. */
export interface Classification {
  readonly category: TreeCategory | null;
  readonly probability: number | null;
  readonly abstention: Abstention | null;
  readonly suggestions: readonly Suggestion[];
  /** The answer alone, or all that a multi-label model assigned. */
  readonly categories: readonly Suggestion[];
  readonly model: Model;
}

export interface AnswerOptions {
  readonly top: number;
  readonly minProbability?: number;
}

function checkTexts(texts: readonly TextInput[]): void {
  checkBatchSize(texts, 'texts');
  for (const [index, text] of texts.entries()) {
    const subject = texts.length > 1 ? `The text at index ${index}` : undefined;
    checkTextLength(typeof text === 'string' ? { text } : text, subject);
  }
}

/** Answers in the order of the texts. This is the hot path: no query and no promise for each text. */
export async function classifyTexts(
  { models, trees }: Platform,
  model: Model,
  texts: readonly TextInput[],
  options: AnswerOptions,
): Promise<Classification[]> {
  checkTexts(texts);
  const { classifier, categoryIds } = await models.load(model.id);
  const suggestionCount = texts.length * Math.min(options.top, classifier.categories.length);
  checkLimit('The answer', suggestionCount, 'suggestions', MAX_SUGGESTIONS, 'top');

  const tree = found((await trees.trees([model.taxonomyId])).get(model.taxonomyId), 'model', 'model');
  const categoryAt = (path: CategoryPath) => categoryIn(tree, categoryIds.get(path) as number);
  const answers = await classify(classifier, texts, options);
  const placed = (each: { category: CategoryPath; probability: number | null }): Suggestion => ({
    category: categoryAt(each.category),
    probability: each.probability,
  });
  return answers.map((answer) => {
    const { probability, abstention } = answer;
    const suggestions = answer.suggestions.map(placed);
    const categories = answer.categories?.map(placed) ?? (abstention ? [] : [suggestions[0]]);
    return {
      category: abstention ? null : suggestions[0].category,
      probability,
      abstention,
      suggestions,
      categories,
      model,
    };
  });
}
