import { Args, ArgsType, Ctx, Field, FieldResolver, ID, Query, Resolver, Root } from 'type-graphql';
import type { Prediction } from '../../../platform/database/generated/client.js';
import { explainSuggestion } from '../../../platform/use-cases/predictions/classify-texts.js';
import {
  listPredictions,
  suggestionsOf,
  basisOf,
  fallbackOf,
} from '../../../platform/use-cases/predictions/predictions.js';
import { ExplanationType } from '../../types/explanations.js';
import { AnswerBasisEnum, BASIS, FALLBACK, FIRED_RULE, SuggestionType } from '../../types/classification.js';
import { RuleType } from '../../types/rules.js';
import type { Context } from '../../context/context.js';
import { PageArgs, paginate } from '../../conventions/connection.js';
import { Cost, explanationPoints, SuggestionsCost, WORK } from '../../conventions/cost.js';
import { optionalIdOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { ListingType } from '../../types/listings.js';
import { loadOptional } from '../../context/batches.js';
import { ModelType } from '../../types/models.js';
import { CategoryType } from '../../types/taxonomies.js';
import { PredictionConnection, PredictionType } from '../../types/predictions.js';
import type { StoredSuggestion } from '../../../platform/use-cases/predictions/stored-json.js';
import { withAttributes } from '../../../platform/database/attributes-column.js';

@ArgsType()
class PredictionsArgs extends PageArgs {
  @Field(() => ID, {
    nullable: true,
    description: 'Lists only the predictions of the model version with this id.',
  })
  modelId?: string | null;
}

/**
 * Loads the suggestions' categories. If two of them have since been merged, only the more probable suggestion is
 * kept.
 */
async function withCategories({ loaders }: Context, stored: readonly StoredSuggestion[]) {
  const categories = await Promise.all(stored.map(({ categoryId }) => loaders.category.load(categoryId)));
  return stored
    .map((each, at) => ({ category: categories[at], probability: each.probability, basis: basisOf(each) }))
    .filter(({ category }, at) => category && categories.indexOf(category) === at);
}

@Resolver(() => PredictionType)
export class PredictionQueries {
  @Requires('SUBMIT')
  @Query(() => PredictionConnection, {
    description:
      'Predictions, newest first. A SUBMIT key sees its own account’s predictions, and a MANAGE key sees all predictions.',
  })
  predictions(@Args(() => PredictionsArgs) args: PredictionsArgs, @Ctx() { database, viewer }: Context) {
    return paginate(listPredictions(database, viewer, optionalIdOf('Model', args.modelId, 'modelId')), args);
  }

  @FieldResolver(() => ListingType, { description: 'The listing that was classified, in its current state.' })
  listing(@Root() { listingId }: Prediction, @Ctx() { loaders }: Context) {
    return loaders.listing.load(listingId);
  }

  @FieldResolver(() => String, { description: 'The listing’s id in the owner’s system.' })
  async externalId(@Root() { listingId }: Prediction, @Ctx() { loaders }: Context) {
    return (await loaders.listing.load(listingId))?.externalId;
  }

  @FieldResolver(() => ModelType, {
    nullable: true,
    description: 'The model version that made the prediction. Null if the version has been deleted.',
  })
  model(@Root() { modelId }: Prediction, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.model, modelId);
  }

  @FieldResolver(() => CategoryType, {
    nullable: true,
    description:
      'The category that the model answered with. Null if the model abstained, and `abstention` then gives the reason.',
  })
  category(@Root() { categoryId }: Prediction, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.category, categoryId);
  }

  @FieldResolver(() => RuleType, {
    nullable: true,
    description: `${FIRED_RULE} Also null once the rule has been deleted.`,
  })
  rule(@Root() { ruleId }: Prediction, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.rule, ruleId);
  }

  @FieldResolver(() => AnswerBasisEnum, { nullable: true, description: BASIS })
  basis(@Root() prediction: Prediction) {
    return suggestionsOf(prediction, 'suggestions').map(basisOf).at(0);
  }

  @FieldResolver(() => SuggestionType, { nullable: true, description: FALLBACK })
  async fallback(@Root() prediction: Prediction, @Ctx() context: Context) {
    const fallback = fallbackOf(prediction);
    const found = (await withCategories(context, fallback ? [fallback] : [])).at(0);
    return found && { ...found, basis: null };
  }

  @Cost({
    points: WORK.EXPLANATION,
    measure: async ({ listingId }: Prediction, _, { loaders }) => {
      const listing = await loaders.listing.load(listingId);
      return listing ? explanationPoints(withAttributes(listing)) : 0;
    },
  })
  @FieldResolver(() => ExplanationType, {
    nullable: true,
    description:
      'Why the model made its first suggestion. Null if there is no suggestion, the listing’s text has changed, or the model version has been deleted.',
  })
  async explanation(@Root() prediction: Prediction, @Ctx() context: Context) {
    const { loaders } = context;
    const [listing, model] = await Promise.all([
      loaders.listing.load(prediction.listingId),
      loadOptional(loaders.model, prediction.modelId),
    ]);
    const first = suggestionsOf(prediction, 'suggestions').at(0);
    if (!model || !first || listing?.textHash !== prediction.textHash) return null;
    return explainSuggestion(
      context,
      model,
      await loaders.treeOfTaxonomy.load(model.taxonomyId),
      withAttributes(listing),
      first.categoryId,
    );
  }

  @SuggestionsCost()
  @FieldResolver(() => [SuggestionType], {
    description:
      'The model’s suggestions, up to three, most probable first. Deleted categories are left out.',
  })
  suggestions(@Root() prediction: Prediction, @Ctx() context: Context) {
    return withCategories(context, suggestionsOf(prediction, 'suggestions'));
  }

  @SuggestionsCost()
  @FieldResolver(() => [SuggestionType], {
    description:
      'All the categories that the model assigned, of which a multi-label model may give several. Deleted categories are left out.',
  })
  categories(@Root() prediction: Prediction, @Ctx() context: Context) {
    return withCategories(context, suggestionsOf(prediction, 'categories'));
  }
}
