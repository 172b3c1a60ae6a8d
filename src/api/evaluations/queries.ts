import { Args, Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { itemsOf } from '../../platform/database/collection.js';
import type { Evaluation } from '../../platform/database/generated/client.js';
import {
  categoryMetricsOf,
  confusionsOf,
  type StoredCategoryMetrics,
  type StoredConfusion,
} from '../../platform/models/evaluations.js';
import type { Context } from '../context.js';
import { PageArgs, paginate } from '../conventions/connection.js';
import { CategoryType } from '../taxonomies/types.js';
import {
  CategoryMetricsConnection,
  CategoryMetricsType,
  ConfusionConnection,
  ConfusionType,
  EvaluationType,
} from './types.js';

@Resolver(() => EvaluationType)
export class EvaluationQueries {
  @FieldResolver(() => CategoryMetricsConnection, {
    description: 'The metrics of each of the model’s categories.',
  })
  categories(@Root() evaluation: Evaluation, @Args(() => PageArgs) page: PageArgs) {
    return paginate(itemsOf(categoryMetricsOf(evaluation)), page);
  }

  @FieldResolver(() => ConfusionConnection, { description: 'The mistakes, most frequent first.' })
  confusions(@Root() evaluation: Evaluation, @Args(() => PageArgs) page: PageArgs) {
    return paginate(itemsOf(confusionsOf(evaluation)), page);
  }
}

@Resolver(() => CategoryMetricsType)
export class CategoryMetricsQueries {
  @FieldResolver(() => CategoryType, { description: 'The category that was measured.' })
  category(@Root() { categoryId }: StoredCategoryMetrics, @Ctx() { loaders }: Context) {
    return loaders.category.load(categoryId);
  }
}

@Resolver(() => ConfusionType)
export class ConfusionQueries {
  @FieldResolver(() => CategoryType, { description: 'The documents’ label.' })
  actual(@Root() { actualId }: StoredConfusion, @Ctx() { loaders }: Context) {
    return loaders.category.load(actualId);
  }

  @FieldResolver(() => CategoryType, { description: 'The model’s answer.' })
  predicted(@Root() { predictedId }: StoredConfusion, @Ctx() { loaders }: Context) {
    return loaders.category.load(predictedId);
  }
}
