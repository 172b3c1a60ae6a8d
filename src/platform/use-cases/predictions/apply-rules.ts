// Lets a taxonomy's rules have their say on a model's answers. docs/rules.md has the order in which they do.
import { startsWith, type CategoryPath, type TextInput } from '../../../engine/base.js';
import { groupBy } from '../../base/group-by.js';
import { categoryIn, isOpen, lineageOf, type Tree, type TreeCategory } from '../../caches/tree.js';
import { withAttributes } from '../../database/attributes-column.js';
import type { Rule } from '../../database/rule-row.js';
import type { AnswerFacts, ListingFacts } from '../../rules/facts.js';
import type { RuleBook } from '../../rules/rule-book.js';
import type { ListingState } from '../listings/listing-state.js';
import type { Classification, TreeAbstention } from './classification.js';

interface Setting {
  readonly book: RuleBook;
  readonly tree: Tree;
  readonly accountIds?: number | readonly number[];
  /** The caller's own branches. */
  readonly within?: readonly CategoryPath[];
  readonly ask: (texts: readonly TextInput[], within: CategoryPath[]) => Promise<Classification[]>;
}

const branchIdsByCategory = new WeakMap<TreeCategory, number[]>();

function branchIdsOf(category: TreeCategory): number[] {
  let ids = branchIdsByCategory.get(category);
  if (!ids)
    branchIdsByCategory.set(
      category,
      (ids = lineageOf(category).flatMap(({ id, mergedIds }) => [id, ...mergedIds])),
    );
  return ids;
}

/** The probability of the first suggestion. A model without probabilities counts as certain. */
export function confidenceOf({ suggestions }: Classification): number {
  return suggestions.length === 0 ? 0 : (suggestions[0].probability ?? 1);
}

function factsOf(answer: Classification): AnswerFacts {
  const { suggestions, categories, abstention } = answer;
  // The suggestions are then only what is left without the model's real answer.
  if (abstention === 'CLOSED_CATEGORY') return { branchIds: [], probability: null };
  const branchIds =
    categories.length > 1
      ? categories.flatMap(({ category }) => branchIdsOf(category))
      : suggestions.length > 0
        ? branchIdsOf(suggestions[0].category)
        : [];
  return { branchIds, probability: confidenceOf(answer) };
}

const chosen = (category: TreeCategory): AnswerFacts => ({
  branchIds: branchIdsOf(category),
  probability: 1,
});

const targetOf = ({ categoryId }: Rule, tree: Tree): TreeCategory => categoryIn(tree, categoryId as number);

function withheld(
  answer: Classification,
  rule: Rule,
  abstention: TreeAbstention = 'HELD_BY_RULE',
): Classification {
  return { ...answer, category: null, probability: null, abstention, fallback: null, categories: [], rule };
}

/** For a rule that files or holds. The suggestions stay the model's own. */
function decided(
  answer: Classification,
  rule: Rule,
  listing: ListingFacts,
  { book, tree }: Setting,
): Classification {
  if (rule.action === 'HOLD') return withheld(answer, rule);
  const category = targetOf(rule, tree);
  if (!isOpen(category)) return withheld(answer, rule, 'CLOSED_CATEGORY');
  const guard = book.guardAgainst(listing, chosen(category));
  if (guard) return withheld(answer, guard);
  const categories = [{ category, probability: 1 }];
  return {
    ...answer,
    category,
    probability: 1,
    abstention: null,
    measured: false,
    fallback: null,
    categories,
    rule,
  };
}

function limited(
  answer: Classification,
  limit: Rule,
  listing: ListingFacts,
  setting: Setting,
): Classification {
  const facts = factsOf(answer);
  const rule = setting.book.firstAfter(limit, listing, facts) ?? setting.book.guardAgainst(listing, facts);
  return rule ? decided(answer, rule, listing, setting) : { ...answer, rule: limit };
}

/** The caller's branches count where they lie within the rule's. */
function branchesWithin({ path }: TreeCategory, callers: readonly CategoryPath[] = []): CategoryPath[] {
  const narrower = callers.filter((branch) => startsWith(branch, path));
  return narrower.length > 0 ? narrower : [path];
}

/** In place. */
export async function applyRules(answers: Classification[], setting: Setting): Promise<void> {
  const { book, tree, accountIds, within, ask } = setting;
  const read = book.factsReader();
  const toAskAgain: { at: number; rule: Rule; listing: ListingFacts }[] = [];
  answers.forEach((answer, at) => {
    const listing = read(answer.text, typeof accountIds === 'object' ? accountIds[at] : accountIds);
    const rule = book.first(listing, factsOf(answer));
    if (!rule) return;
    if (rule.action !== 'LIMIT') return void (answers[at] = decided(answer, rule, listing, setting));
    const { id } = targetOf(rule, tree);
    const isInside = ({ category }: { category: TreeCategory }): boolean =>
      branchIdsOf(category).includes(id);
    if (!answer.category || !answer.categories.every(isInside))
      return void toAskAgain.push({ at, rule, listing });
    answers[at] = limited(
      { ...answer, suggestions: answer.suggestions.filter(isInside) },
      rule,
      listing,
      setting,
    );
  });
  for (const [branch, cases] of groupBy(toAskAgain, ({ rule }) => targetOf(rule, tree))) {
    const again = await ask(
      cases.map(({ at }) => answers[at].text),
      branchesWithin(branch, within),
    );
    cases.forEach(
      ({ at, rule, listing }, row) => (answers[at] = limited(again[row], rule, listing, setting)),
    );
  }
}

/** Whether the rules leave a partner free to file a listing in these categories. */
export function rulesAllow(
  book: RuleBook,
  tree: Tree,
  listing: ListingFacts,
  categories: readonly TreeCategory[],
): boolean {
  return categories.every((category) => {
    const facts = chosen(category);
    const first = book.first(listing, facts);
    const isLimit = first?.action === 'LIMIT';
    if (isLimit && !facts.branchIds.includes(targetOf(first, tree).id)) return false;
    const rule = isLimit ? book.firstAfter(first, listing, facts) : first;
    const isAgreed = !rule || (rule.action === 'FILE' && targetOf(rule, tree) === category);
    return isAgreed && !book.guardAgainst(listing, facts);
  });
}

/** The same for the category that a partner has filed a stored listing under. */
export function rulesLetStand(
  listing: ListingState,
  { book, tree }: Pick<Setting, 'book' | 'tree'>,
): boolean {
  if (book.rules.length === 0) return true;
  const facts = book.factsReader()(withAttributes(listing), listing.accountId);
  return rulesAllow(book, tree, facts, [categoryIn(tree, listing.categoryId as number)]);
}
