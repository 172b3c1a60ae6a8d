import { Ctx, Field, ID, InputType, ObjectType, Resolver } from 'type-graphql';
import { MAX_RULES } from '../../../platform/base/limits.js';
import { createRules, deleteRule, moveRule, updateRule } from '../../../platform/use-cases/rules/rules.js';
import { BEFORE_RULE, ruleFieldsOf, RuleInput } from '../../arguments/rules.js';
import type { Context } from '../../context/context.js';
import { Action, Input, Payload, payloadOf } from '../../conventions/action.js';
import { BatchCost } from '../../conventions/cost.js';
import { deletionOf } from '../../conventions/deletion.js';
import { idOf, optionalIdOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { itemErrors } from '../../conventions/user-error.js';
import { RuleType } from '../../types/rules.js';

const STORED_LISTINGS = 'Stored listings follow once they are sent again or reclassified.';

@InputType({ description: 'The input of `createRules`.' })
class CreateRulesInput {
  @Field(() => ID, { description: 'The id of the taxonomy to add the rules to.' })
  taxonomyId!: string;

  @Field(() => [RuleInput], {
    description: `The new rules, in their order. A taxonomy has at most ${MAX_RULES}.`,
  })
  rules!: RuleInput[];

  @Field(() => ID, { nullable: true, description: BEFORE_RULE })
  beforeId?: string | null;
}

@ObjectType({ description: 'The result of `createRules`.' })
class CreateRulesPayload extends Payload {
  @Field(() => [RuleType], {
    nullable: true,
    description: 'The new rules, in their order. Null if any was refused.',
  })
  rules?: RuleType[];
}

@InputType({ description: 'The input of `updateRule`.' })
class UpdateRuleInput extends RuleInput {
  @Field(() => ID, { description: 'The id of the rule to replace.' })
  id!: string;
}

@InputType({ description: 'The input of `moveRule`.' })
class MoveRuleInput {
  @Field(() => ID, { description: 'The id of the rule to move.' })
  id!: string;

  @Field(() => ID, { nullable: true, description: BEFORE_RULE })
  beforeId?: string | null;
}

@ObjectType()
class RulePayload extends Payload {
  @Field(() => RuleType, { nullable: true, description: 'The rule after the change.' })
  rule?: RuleType;
}

const [UpdateRulePayload, MoveRulePayload] = ['updateRule', 'moveRule'].map((name) =>
  payloadOf(name, RulePayload),
);

@Resolver()
export class RuleMutations {
  @Requires('MANAGE')
  @BatchCost('rules')
  @Action(() => CreateRulesPayload, {
    description: `Adds rules to a taxonomy, where they hold at once. If any is refused, none is added. ${STORED_LISTINGS}`,
  })
  async createRules(@Input(() => CreateRulesInput) input: CreateRulesInput, @Ctx() context: Context) {
    const { rules, refusals } = await createRules(context, {
      taxonomyId: idOf('Taxonomy', input.taxonomyId, 'taxonomyId'),
      beforeId: optionalIdOf('Rule', input.beforeId, 'beforeId'),
      rules: input.rules.map(ruleFieldsOf),
    });
    return refusals.length > 0 ? { userErrors: itemErrors('rules', refusals) } : { rules };
  }

  @Requires('MANAGE')
  @Action(() => UpdateRulePayload, {
    description: `Replaces a rule’s name, conditions and action. The rule keeps its place in the list. ${STORED_LISTINGS}`,
  })
  async updateRule(@Input(() => UpdateRuleInput) input: UpdateRuleInput, @Ctx() context: Context) {
    return { rule: await updateRule(context, idOf('Rule', input.id), ruleFieldsOf(input)) };
  }

  @Requires('MANAGE')
  @Action(() => MoveRulePayload, {
    description: `Moves a rule to another place in its taxonomy’s list. ${STORED_LISTINGS}`,
  })
  async moveRule(@Input(() => MoveRuleInput) input: MoveRuleInput, @Ctx() context: Context) {
    return {
      rule: await moveRule(context, idOf('Rule', input.id), optionalIdOf('Rule', input.beforeId, 'beforeId')),
    };
  }
}

export const RuleDeletion = deletionOf('Rule', {
  scope: 'MANAGE',
  description: `Deletes a rule. ${STORED_LISTINGS}`,
  remove: deleteRule,
});
