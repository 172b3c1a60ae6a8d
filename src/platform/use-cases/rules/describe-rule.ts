import { showPath } from '../../../engine/base.js';
import { quote } from '../../../formats/base/errors.js';
import { listNames } from '../../../formats/base/names.js';
import type { Tree } from '../../caches/tree.js';
import type { AttributeCondition } from '../../database/rule-row.js';
import type { AccountNames, RuleFields } from './check-rule.js';

function describeAttribute({ name, equals, startsWith, min, max }: AttributeCondition): string {
  if (equals !== undefined) return `${name} is ${quote(equals)}`;
  if (startsWith !== undefined) return `${name} starts with ${quote(startsWith)}`;
  if (min === undefined) return `${name} is at most ${max}`;
  return max === undefined ? `${name} is at least ${min}` : `${name} is from ${min} to ${max}`;
}

/** One sentence, for people and for the audit log. */
export function describeRule(
  { action, categoryId, conditions }: RuleFields,
  tree: Tree,
  accounts: AccountNames,
): string {
  const { accountId, attributes, words, branchId, minProbability, belowProbability } = conditions;
  const path = (id: number | null): string => showPath(tree.byId.get(id ?? 0)?.path ?? []);
  const tests = [
    accountId !== undefined && `the account is ${quote(accounts.get(accountId) ?? '')}`,
    ...attributes.map(describeAttribute),
    words.length > 0 && `the text has ${words.length > 1 ? 'one of ' : ''}${listNames(words)}`,
    branchId !== undefined && `the answer is in ${path(branchId)}`,
    minProbability !== undefined && `the probability is at least ${minProbability}`,
    belowProbability !== undefined && `the probability is under ${belowProbability}`,
  ].filter((test) => test !== false);
  const effect = {
    FILE: `file under ${path(categoryId)}`,
    LIMIT: `limit the model to ${path(categoryId)}`,
    HOLD: 'hold for review',
  }[action];
  return `${tests.length > 0 ? `If ${tests.join(' and ')},` : 'Always'} ${effect}.`;
}
