import { tidyName } from '../../../engine/base.js';
import { quote } from '../../../formats/base/errors.js';
import { checkLimit } from '../../../formats/base/limits.js';
import { cleanName } from '../../../formats/base/names.js';
import { found, PlatformError } from '../../base/errors.js';
import { MAX_RULE_ATTRIBUTES, MAX_RULE_WORDS } from '../../base/limits.js';
import { wholeWordsOf } from '../../base/whole-words.js';
import type { Tree } from '../../caches/tree.js';
import type { AttributeCondition, Rule, RuleConditions } from '../../database/rule-row.js';
import { requireOpen } from '../taxonomies/open-categories.js';

/** What a person says of a rule. */
export type RuleFields = Pick<Rule, 'name' | 'action' | 'categoryId' | 'conditions'>;

const refusal = (message: string, field: string) => new PlatformError('INVALID_INPUT', message, field);

/** By id. */
export type AccountNames = ReadonlyMap<number, string>;

function cleanValue(value: string, field: string): string {
  if (tidyName(value) === '') throw refusal('A condition’s word or value cannot be blank.', field);
  return cleanName(value, field);
}

function checkAttribute(
  { name, equals, startsWith, min, max }: AttributeCondition,
  field: string,
): AttributeCondition {
  if ([equals, startsWith, min ?? max].filter((test) => test !== undefined).length !== 1)
    throw refusal('Give one of equals, startsWith and a range with min or max.', field);
  if ((min ?? -Infinity) > (max ?? Infinity)) throw refusal('min is above max.', `${field}.min`);
  const cleaned = (value: string | undefined, part: string) =>
    value === undefined ? value : cleanValue(value, `${field}.${part}`);
  return {
    name: cleanName(name, `${field}.name`),
    equals: cleaned(equals, 'equals'),
    startsWith: cleaned(startsWith, 'startsWith'),
    min,
    max,
  };
}

function checkPhrase(given: string, field: string): string {
  const phrase = cleanValue(given, field);
  if (wholeWordsOf(phrase).length > 0) return phrase;
  throw refusal(`${quote(phrase)} has no letter or digit. Rules match whole words, not patterns.`, field);
}

function checkConditions(conditions: RuleConditions, tree: Tree, accounts: AccountNames): RuleConditions {
  const { accountId, attributes, words, branchId, minProbability, belowProbability } = conditions;
  const field = (name: keyof RuleConditions, at?: number): string =>
    ['conditions', name, at ?? []].flat().join('.');
  if (accountId !== undefined) found(accounts.get(accountId), 'account', field('accountId'));
  if (branchId !== undefined) found(tree.byId.get(branchId), 'category in this taxonomy', field('branchId'));
  for (const name of ['minProbability', 'belowProbability'] as const) {
    const probability = conditions[name] ?? 0;
    if (probability < 0 || probability > 1)
      throw refusal(`${name} must be from 0 to 1, but is ${probability}.`, field(name));
  }
  if ((minProbability ?? 0) >= (belowProbability ?? Infinity))
    throw refusal(
      `belowProbability must be above ${minProbability ? 'minProbability' : 0}, or the rule could never fire.`,
      field('belowProbability'),
    );
  checkLimit('A rule', attributes.length, 'attributes', MAX_RULE_ATTRIBUTES, field('attributes'));
  checkLimit('A rule', words.length, 'words', MAX_RULE_WORDS, field('words'));
  return {
    ...conditions,
    attributes: attributes.map((each, at) => checkAttribute(each, field('attributes', at))),
    words: words.map((each, at) => checkPhrase(each, field('words', at))),
  };
}

function checkTarget({ action, categoryId }: RuleFields, tree: Tree): number | null {
  if (action === 'HOLD') {
    if (categoryId === null) return null;
    throw refusal(
      'A rule that holds files nothing. To hold a branch, give conditions.branchId.',
      'categoryId',
    );
  }
  if (categoryId === null) throw refusal(`The action ${action} needs a category.`, 'categoryId');
  const category = found(tree.byId.get(categoryId), 'category in this taxonomy', 'categoryId');
  return (action === 'FILE' || category.retired ? requireOpen(category, 'categoryId') : category).id;
}

/** `accounts` has at least the account that the rule names, if that exists. */
export function checkRule(given: RuleFields, tree: Tree, accounts: AccountNames): RuleFields {
  return {
    name: cleanName(given.name, 'name'),
    action: given.action,
    categoryId: checkTarget(given, tree),
    conditions: checkConditions(given.conditions, tree, accounts),
  };
}
