import { classifyIn, encoderOf, explain, isMeasured } from '../../../engine/classify.js';
import type {
  Classification as PathClassification,
  Suggestion as PathSuggestion,
} from '../../../engine/library.js';
import { nameKey, type TextInput } from '../../../engine/base.js';
import { checkTextInput } from '../../../formats/base/document-fields.js';
import { checkLimit } from '../../../formats/base/limits.js';
import { checkBatchSize } from '../../base/batch.js';
import type { Model } from '../../database/generated/client.js';
import { found } from '../../base/errors.js';
import { MAX_BRANCHES, MAX_SUGGESTIONS } from '../../base/limits.js';
import { lineageOf, type Tree, type TreeCategory } from '../../caches/tree.js';
import type { Services } from '../../caches/services.js';
import type { RuleBook } from '../../rules/rule-book.js';
import { applyRules } from './apply-rules.js';
import type { Classification, TreeAnswerOptions, TreeSuggestion } from './classification.js';

export interface ClassifyOptions extends TreeAnswerOptions {
  readonly top: number;
  /** For the rules: the account of all the texts, or that of each. */
  readonly accountIds?: number | readonly number[];
  /** In place of the taxonomy's stored rules. */
  readonly book?: RuleBook;
}

function checkTexts(texts: readonly TextInput[]): void {
  checkBatchSize(texts, 'texts');
  for (const [index, text] of texts.entries()) {
    const subject = texts.length > 1 ? `The text at index ${index}` : undefined;
    checkTextInput(typeof text === 'string' ? { text } : text, subject);
  }
}

/** Answers in the order of the texts. This is the hot path: no query and no promise for each text. */
export async function classifyTexts(
  { models, trees, rules, openEncoder }: Services,
  model: Model,
  texts: readonly TextInput[],
  { accountIds, book: givenBook, ...options }: ClassifyOptions,
): Promise<{ answers: Classification[]; tree: Tree; book: RuleBook }> {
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

  const placed = ({ category, probability, basis = 'EXAMPLES' }: PathSuggestion): TreeSuggestion => ({
    category: byPath.get(category) as TreeCategory,
    probability,
    basis,
  });
  const inTree = (answer: PathClassification, text: TextInput): Classification => {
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
      rule: null,
      model,
      text,
    };
  };
  const ask = async (asked: readonly TextInput[], branches = within) => {
    const request = { ...options, within: branches, openEncoder, threads: 1 };
    return (await classifyIn(surroundings, trained, asked, request)).map((answer, at) =>
      inTree(answer, asked[at]),
    );
  };

  const [answers, book] = [await ask(texts), givenBook ?? (await rules.book(model.taxonomyId))];
  if (book.rules.length > 0) await applyRules(answers, { book, tree, accountIds, within, ask });
  return { answers, tree, book };
}

/** The attributes that can change an answer: those that the model has learnt, and those that rules ask about. */
export async function attributeNamesFor({ models, rules }: Services, model: Model): Promise<string[]> {
  const names = [
    ...(await rules.book(model.taxonomyId)).attributeNames,
    ...(await models.load(model.id)).trained.attributeNames,
  ];
  return [...new Map(names.map((name) => [nameKey(name), name])).values()];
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
