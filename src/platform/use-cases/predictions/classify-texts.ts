import { classifyIn, encoderOf, explain, isMeasured, type AnswerOptions } from '../../../engine/classify.js';
import type { Abstention, AnswerBasis, Suggestion as PathSuggestion } from '../../../engine/library.js';
import type { TextInput } from '../../../engine/base.js';
import { checkTextInput } from '../../../formats/base/document-fields.js';
import { checkLimit } from '../../../formats/base/limits.js';
import { checkBatchSize } from '../../base/batch.js';
import type { Model } from '../../database/generated/client.js';
import { found } from '../../base/errors.js';
import { MAX_BRANCHES, MAX_SUGGESTIONS } from '../../base/limits.js';
import { lineageOf, type Tree, type TreeCategory } from '../../caches/tree.js';
import type { Services } from '../../caches/services.js';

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
  readonly abstention: Abstention | null;
  readonly basis: AnswerBasis | null;
  readonly measured: boolean;
  readonly fallback: TreeSuggestion | null;
  readonly suggestions: readonly TreeSuggestion[];
  /** The one answered category, or all the categories that a multi-label model assigned. */
  readonly categories: readonly TreeSuggestion[];
  readonly model: Model;
  readonly text: TextInput;
}

/** What a caller asks of an answer. */
/** `within` holds category ids. `top` is left out, because each use case sets its own. */
export type TreeAnswerOptions = Omit<AnswerOptions<number>, 'top'>;

function checkTexts(texts: readonly TextInput[]): void {
  checkBatchSize(texts, 'texts');
  for (const [index, text] of texts.entries()) {
    const subject = texts.length > 1 ? `The text at index ${index}` : undefined;
    checkTextInput(typeof text === 'string' ? { text } : text, subject);
  }
}

/** Answers in the order of the texts. This is the hot path: no query and no promise for each text. */
export async function classifyTexts(
  { models, trees, openEncoder }: Services,
  model: Model,
  texts: readonly TextInput[],
  options: TreeAnswerOptions & { readonly top: number },
): Promise<{ answers: Classification[]; tree: Tree }> {
  checkTexts(texts);
  const { trained, placedIn, thread } = await models.load(model.id);
  // Without its encoder the model would answer some texts and fail on others.
  if (trained.encoder) await encoderOf(trained, openEncoder);
  const tree = await trees.tree(model.taxonomyId);
  const { placement, byPath } = placedIn(tree);
  const suggestionCount = texts.length * Math.min(options.top, placement.paths.length);
  checkLimit('The answer', suggestionCount, 'suggestions', MAX_SUGGESTIONS, 'top');
  checkLimit('within', options.within?.length ?? 0, 'branches', MAX_BRANCHES, 'within');
  const within = options.within?.map(
    (id) => found(tree.byId.get(id), 'category in the model’s taxonomy', 'within').path,
  );
  const fitted = options.targetPrecision === undefined ? undefined : await models.fittedEvidence(model.id);
  const surroundings = { placement, evidence: fitted ?? trained.evidence, thread };
  const raw = await classifyIn(surroundings, trained, texts, { ...options, within, openEncoder, threads: 1 });

  const placed = ({ category, probability, basis = 'EXAMPLES' }: PathSuggestion): TreeSuggestion => ({
    category: byPath.get(category) as TreeCategory,
    probability,
    basis,
  });
  const answers = raw.map((answer, at): Classification => {
    const { probability, abstention, fallback } = answer;
    const suggestions = answer.suggestions.map(placed);
    return {
      category: abstention ? null : suggestions[0].category,
      probability,
      abstention,
      basis: suggestions.at(0)?.basis ?? null,
      measured: answer.measured ?? isMeasured(trained, 'EXAMPLES'),
      fallback: fallback && {
        category: lineageOf(suggestions[0].category)[fallback.category.length - 1],
        probability: fallback.probability,
      },
      suggestions,
      categories: answer.categories?.map(placed) ?? (abstention ? [] : [suggestions[0]]),
      model,
      text: texts[at],
    };
  });
  return { answers, tree };
}

/** Why the model suggests this category for the text. Null if the model does not know the category. */
export async function explainSuggestion(
  { models, openEncoder }: Services,
  model: Model,
  tree: Tree,
  text: TextInput,
  id: number,
) {
  const { trained, placedIn } = await models.load(model.id);
  const { placement, categories } = placedIn(tree);
  const explanation = await explain(trained, text, tree.byId.get(id)?.path ?? [], { placement, openEncoder });
  return (
    explanation && {
      ...explanation,
      groups: explanation.groups.map((route) => {
        const members = [
          ...new Set(categories.filter((_, at) => trained.categories.at(at)?.group === route.group)),
        ];
        const branch = lineageOf(members[0]).findLast((each) =>
          members.every((one) => lineageOf(one).includes(each)),
        );
        return { ...route, categories: members, branch };
      }),
    }
  );
}
