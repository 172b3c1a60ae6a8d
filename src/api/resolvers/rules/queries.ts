import { Args, Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { itemsOf } from '../../../platform/database/collection.js';
import type { Taxonomy } from '../../../platform/database/generated/client.js';
import type { Rule, RuleConditions } from '../../../platform/database/rule-row.js';
import { describeRule } from '../../../platform/use-cases/rules/describe-rule.js';
import { loadOptional } from '../../context/batches.js';
import type { Context } from '../../context/context.js';
import { PageArgs, paginate } from '../../conventions/connection.js';
import { Cost } from '../../conventions/cost.js';
import { Requires } from '../../conventions/requires.js';
import { AccountType } from '../../types/access.js';
import { RuleConditionsType, RuleConnection, RuleType } from '../../types/rules.js';
import { CategoryType, TaxonomyType } from '../../types/taxonomies.js';

@Resolver(() => TaxonomyType)
export class TaxonomyRuleQueries {
  @Requires('MANAGE')
  @Cost('SCAN')
  @FieldResolver(() => RuleConnection, {
    description: 'The taxonomy’s rules, in the order in which they are tried.',
  })
  async rules(@Root() { id }: Taxonomy, @Args(() => PageArgs) page: PageArgs, @Ctx() { rules }: Context) {
    return paginate(
      itemsOf((await rules.book(id)).rules, ({ position }) => position),
      page,
    );
  }
}

@Resolver(() => RuleType)
export class RuleQueries {
  @Requires('MANAGE')
  @FieldResolver(() => RuleConditionsType, { description: 'When the rule fires.' })
  conditions(@Root() { conditions }: Rule) {
    return conditions;
  }

  @Requires('MANAGE')
  @FieldResolver(() => CategoryType, {
    nullable: true,
    description:
      'The category to file under, or the branch to limit the model to. Null for a rule that holds.',
  })
  category(@Root() { categoryId }: Rule, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.category, categoryId);
  }

  @Requires('MANAGE')
  @FieldResolver(() => String, {
    description: 'The rule’s conditions and action in one sentence, for people to read.',
  })
  async summary(@Root() rule: Rule, @Ctx() { loaders }: Context) {
    const [tree, account] = await Promise.all([
      loaders.treeOfTaxonomy.load(rule.taxonomyId),
      loadOptional(loaders.account, rule.conditions.accountId ?? null),
    ]);
    return describeRule(rule, tree, new Map(account && [[account.id, account.name]]));
  }
}

@Resolver(() => RuleConditionsType)
export class RuleConditionQueries {
  @FieldResolver(() => AccountType, {
    nullable: true,
    description: 'The account that the listing or the request must belong to. Null for any account.',
  })
  account(@Root() { accountId }: RuleConditions, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.account, accountId ?? null);
  }

  @FieldResolver(() => CategoryType, {
    nullable: true,
    description: 'The category that the model’s first suggestion must be, or lie under. Null for any answer.',
  })
  branch(@Root() { branchId }: RuleConditions, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.category, branchId ?? null);
  }
}
