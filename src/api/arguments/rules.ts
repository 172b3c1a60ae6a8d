import { Field, ID, InputType } from 'type-graphql';
import type { RuleAction } from '../../platform/database/rule-row.js';
import type { RuleFields } from '../../platform/use-cases/rules/check-rule.js';
import { rowIdOf, type NodeKind } from '../conventions/global-id.js';
import {
  AttributeConditionType,
  ATTRIBUTES,
  ProbabilityConditions,
  RULE_ACTION,
  RULE_NAME,
  RuleActionEnum,
  WORDS,
} from '../types/rules.js';

@InputType({
  description: 'What a listing must meet for a rule to fire. All the conditions that are given must hold.',
})
class RuleConditionsInput extends ProbabilityConditions {
  @Field(() => ID, {
    nullable: true,
    description: 'The id of the account that the listing or the request must belong to.',
  })
  accountId?: string | null;

  @Field(() => [AttributeConditionType], { nullable: true, description: ATTRIBUTES })
  attributes?: AttributeConditionType[] | null;

  @Field(() => [String], { nullable: true, description: WORDS })
  words?: string[] | null;

  @Field(() => ID, {
    nullable: true,
    description: 'The id of a category that the model’s first suggestion must be, or lie under.',
  })
  branchId?: string | null;
}

@InputType({ description: 'A business rule.' })
export class RuleInput {
  @Field(() => String, { description: RULE_NAME })
  name!: string;

  @Field(() => RuleConditionsInput, {
    description: 'When the rule fires. With no condition, it always does.',
  })
  conditions!: RuleConditionsInput;

  @Field(() => RuleActionEnum, { description: RULE_ACTION })
  action!: RuleAction;

  @Field(() => ID, {
    nullable: true,
    description:
      'The id of the category to file under, or of the branch to limit the model to. HOLD takes none.',
  })
  categoryId?: string | null;
}

export const BEFORE_RULE = 'The id of the rule to come before. If omitted, the place is the end of the list.';

/** A malformed id becomes one that nothing has, and is refused with the rest of its rule. */
const givenId = (kind: NodeKind, id?: string | null) => (id == null ? undefined : (rowIdOf(kind, id) ?? 0));

export function ruleFieldsOf({ name, action, categoryId, conditions }: RuleInput): RuleFields {
  const attributes = (conditions.attributes ?? []).map(
    ({ name: attribute, equals, startsWith, min, max }) => ({
      name: attribute,
      equals: equals ?? undefined,
      startsWith: startsWith ?? undefined,
      min: min ?? undefined,
      max: max ?? undefined,
    }),
  );
  return {
    name,
    action,
    categoryId: givenId('Category', categoryId) ?? null,
    conditions: {
      accountId: givenId('Account', conditions.accountId),
      attributes,
      words: conditions.words ?? [],
      branchId: givenId('Category', conditions.branchId),
      minProbability: conditions.minProbability ?? undefined,
      belowProbability: conditions.belowProbability ?? undefined,
    },
  };
}
