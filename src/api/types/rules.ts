import { Field, Float, InputType, ObjectType } from 'type-graphql';
import type { RuleAction } from '../../platform/database/rule-row.js';
import { connectionOf } from '../conventions/connection.js';
import { describedEnum } from '../conventions/described-enum.js';
import { NodeType } from '../conventions/node.js';

export const RuleActionEnum = describedEnum<RuleAction>(
  'RuleAction',
  'What a rule does with a listing that meets its conditions.',
  {
    FILE: 'Files the listing under the rule’s category.',
    LIMIT: 'Limits the model to the rule’s category and its descendants.',
    HOLD: 'Holds the listing for review. It has no category, and is not published until a reviewer files it.',
  },
);

export const RULE_NAME = 'The rule’s name. Whoever gets an answer can read it.';
export const RULE_ACTION = 'What the rule does.';

const ATTRIBUTE_CONDITION =
  'A condition on one attribute, with one of `equals`, `startsWith` and a range. Case and spacing do not matter.';

@ObjectType('AttributeCondition', { simpleResolvers: true, description: ATTRIBUTE_CONDITION })
@InputType('AttributeConditionInput', { description: ATTRIBUTE_CONDITION })
export class AttributeConditionType {
  @Field(() => String, { description: 'The attribute’s name, such as `brand`.' })
  name!: string;

  @Field(() => String, { nullable: true, description: 'The value that the attribute must have.' })
  equals?: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'The text that the attribute’s value must start with.',
  })
  startsWith?: string | null;

  @Field(() => Float, { nullable: true, description: 'The lowest number that the attribute may be.' })
  min?: number | null;

  @Field(() => Float, { nullable: true, description: 'The highest number that the attribute may be.' })
  max?: number | null;
}

export const WORDS =
  'Words or phrases, of which the text must hold at least one. They match whole words, without case and accents. If there are none, any text matches.';
export const ATTRIBUTES = 'Conditions on the listing’s attributes, which must all hold.';

@ObjectType()
@InputType()
export abstract class ProbabilityConditions {
  @Field(() => Float, {
    nullable: true,
    description: 'The lowest probability that the model’s first suggestion may have.',
  })
  minProbability?: number | null;

  @Field(() => Float, {
    nullable: true,
    description:
      'The probability that the model’s first suggestion must stay under. A text with no suggestion counts as 0.',
  })
  belowProbability?: number | null;
}

@ObjectType('RuleConditions', {
  simpleResolvers: true,
  description: 'What a listing must meet for a rule to fire. All the conditions must hold.',
})
export class RuleConditionsType extends ProbabilityConditions {
  @Field(() => [AttributeConditionType], { description: ATTRIBUTES })
  attributes!: AttributeConditionType[];

  @Field(() => [String], { description: WORDS })
  words!: string[];
}

@ObjectType('Rule', {
  implements: NodeType,
  simpleResolvers: true,
  description:
    'A business rule of a taxonomy, which overrules the model. The first rule that matches decides.',
})
export class RuleType {
  @Field(() => String, { description: RULE_NAME })
  name!: string;

  @Field(() => RuleActionEnum, { description: RULE_ACTION })
  action!: RuleAction;
}

export const RuleConnection = connectionOf('Rule', RuleType);
