// Changes to a taxonomy's ordered list of rules.
import { quote } from '../../../formats/base/errors.js';
import { checkLimit } from '../../../formats/base/limits.js';
import { actorOf, audit } from '../../access/audit.js';
import { sift, type ItemRefusal } from '../../base/batch.js';
import { found } from '../../base/errors.js';
import { MAX_RULES } from '../../base/limits.js';
import type { Services } from '../../caches/services.js';
import type { Tree } from '../../caches/tree.js';
import type { Transaction } from '../../database/database.js';
import { insertRows } from '../../database/insert-rows.js';
import { jsonText } from '../../database/json-column.js';
import { parseRule, RULE_CONDITIONS, type Rule } from '../../database/rule-row.js';
import { checkRule, type AccountNames, type RuleFields } from './check-rule.js';
import { describeRule } from './describe-rule.js';

const summaryOf = (rule: RuleFields, tree: Tree, accounts: AccountNames): string =>
  `${quote(rule.name)}: ${describeRule(rule, tree, accounts)}`;

/** Every transaction that changes a rule must call this, or caches keep the old rules. */
async function markRulesChanged(transaction: Transaction, id: number): Promise<void> {
  const { rulesVersion } = found(
    await transaction.taxonomy.findUnique({ where: { id } }),
    'taxonomy',
    'taxonomyId',
  );
  await transaction.taxonomy.update({ where: { id }, data: { rulesVersion: (rulesVersion ?? 0) + 1 } });
}

export async function accountsAmong(
  transaction: Transaction,
  rules: readonly RuleFields[],
): Promise<AccountNames> {
  const where = { id: { in: [...new Set(rules.flatMap(({ conditions }) => conditions.accountId ?? []))] } };
  return new Map((await transaction.account.findMany({ where })).map(({ id, name }) => [id, name]));
}

/** The position of the rule with the id `beforeId`, or without it one after the last rule. */
export async function positionOf(
  transaction: Transaction,
  taxonomyId: number,
  beforeId?: number,
): Promise<number> {
  const rule = await transaction.rule.findFirst({
    where: { taxonomyId, id: beforeId },
    orderBy: { position: 'desc' },
  });
  if (beforeId === undefined) return (rule?.position ?? 0) + 1;
  return found(rule, 'rule in this taxonomy', 'beforeId').position;
}

/** Returns the first of `count` free positions. */
async function makeRoom(transaction: Transaction, taxonomyId: number, count: number, beforeId?: number) {
  const first = await positionOf(transaction, taxonomyId, beforeId);
  await transaction.rule.updateMany({
    where: { taxonomyId, position: { gte: first } },
    data: { position: { increment: count } },
  });
  return first;
}

/** Creates all the rules or, if any is refused, none: a list with a gap could publish what it was meant to hold. */
export function createRules(
  { database, trees }: Services,
  { taxonomyId, beforeId, rules }: { taxonomyId: number; beforeId?: number; rules: readonly RuleFields[] },
): Promise<{ rules: Rule[]; refusals: ItemRefusal[] }> {
  return database.write(async (transaction) => {
    found(await transaction.taxonomy.findUnique({ where: { id: taxonomyId } }), 'taxonomy', 'taxonomyId');
    const count = await transaction.rule.count({ where: { taxonomyId } });
    checkLimit('The taxonomy', count + rules.length, 'rules', MAX_RULES, 'rules');
    const tree = await trees.tree(taxonomyId, transaction);
    const accounts = await accountsAmong(transaction, rules);
    const { accepted, refusals } = sift(rules, (rule) => checkRule(rule, tree, accounts));
    if (refusals.length > 0) return { rules: [], refusals };

    const first = await makeRoom(transaction, taxonomyId, rules.length, beforeId);
    const rows = accepted.map((rule, at) => ({
      ...rule,
      taxonomyId,
      position: first + at,
      conditions: jsonText(RULE_CONDITIONS, rule.conditions),
    }));
    await insertRows(transaction, 'Rule', rows);
    await markRulesChanged(transaction, taxonomyId);
    const where = { taxonomyId, position: { gte: first, lt: first + rules.length } };
    const created = (await transaction.rule.findMany({ where, orderBy: { position: 'asc' } })).map(parseRule);
    const entry = { ...actorOf(transaction), action: 'RULE_CREATED', createdAt: new Date() };
    await insertRows(
      transaction,
      'AuditEntry',
      created.map((rule) => ({ ...entry, subjectId: rule.id, summary: summaryOf(rule, tree, accounts) })),
    );
    return { rules: created, refusals };
  });
}

function changeRule<Result>(
  { database, trees }: Services,
  id: number,
  change: (transaction: Transaction, rule: Rule, tree: Tree) => Promise<Result>,
): Promise<Result> {
  return database.write(async (transaction) => {
    const rule = parseRule(found(await transaction.rule.findUnique({ where: { id } }), 'rule'));
    const tree = await trees.tree(rule.taxonomyId, transaction);
    await markRulesChanged(transaction, rule.taxonomyId);
    return change(transaction, rule, tree);
  });
}

/** Replaces all that the rule says. It keeps its place. */
export function updateRule(services: Services, id: number, given: RuleFields): Promise<Rule> {
  return changeRule(services, id, async (transaction, before, tree) => {
    const accounts = await accountsAmong(transaction, [given, before]);
    const rule = checkRule(given, tree, accounts);
    await audit(
      transaction,
      'RULE_CHANGED',
      id,
      `${summaryOf(rule, tree, accounts)} It was ${summaryOf(before, tree, accounts)}`,
    );
    const data = { ...rule, conditions: RULE_CONDITIONS.write(rule.conditions) };
    return parseRule(await transaction.rule.update({ where: { id }, data }));
  });
}

/** Without `beforeId`, the rule becomes the last. */
export function moveRule(services: Services, id: number, beforeId?: number): Promise<Rule> {
  return changeRule(services, id, async (transaction, { taxonomyId, name }) => {
    const position = await makeRoom(transaction, taxonomyId, 1, beforeId);
    const moved = parseRule(await transaction.rule.update({ where: { id }, data: { position } }));
    const place = await transaction.rule.count({ where: { taxonomyId, position: { lte: position } } });
    await audit(transaction, 'RULE_CHANGED', id, `${quote(name)} is moved to place ${place}`);
    return moved;
  });
}

/** Listings stay where the rule has put them, until they are sent again or reclassified. */
export function deleteRule(services: Services, id: number): Promise<void> {
  return changeRule(services, id, async (transaction, rule, tree) => {
    await audit(
      transaction,
      'RULE_DELETED',
      id,
      summaryOf(rule, tree, await accountsAmong(transaction, [rule])),
    );
    await transaction.rule.delete({ where: { id } });
  });
}
