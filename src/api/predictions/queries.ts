import { Args, ArgsType, Ctx, Field, FieldResolver, ID, Query, Resolver, Root } from 'type-graphql';
import { actsFor } from '../../platform/access/scopes.js';
import type { Listing, Prediction } from '../../platform/database/generated/client.js';
import { listListings } from '../../platform/predictions/listings.js';
import {
  listPredictions,
  suggestionsOf,
  type StoredSuggestion,
} from '../../platform/predictions/predictions.js';
import { AccountType } from '../access/types.js';
import { SuggestionType } from '../classification/types.js';
import type { Context } from '../context.js';
import { PageArgs, paginate } from '../conventions/connection.js';
import { optionalIdOf } from '../conventions/global-id.js';
import { forbidden, Requires } from '../conventions/requires.js';
import { loadOptional } from '../loaders/batches.js';
import { ModelType } from '../models/types.js';
import { branchOf } from '../taxonomies/branch-argument.js';
import { CategoryType, TaxonomyType } from '../taxonomies/types.js';
import { ListingConnection, ListingType, PredictionConnection, PredictionType } from './types.js';

@ArgsType()
class ListingsArgs extends PageArgs {
  @Field(() => ID, { nullable: true, description: 'Keeps the listings of this taxonomy.' })
  taxonomyId?: string | null;

  @Field(() => ID, { nullable: true, description: 'Keeps those filed in this category or in a descendant.' })
  categoryId?: string | null;
}

@Resolver(() => ListingType)
export class ListingQueries {
  @Requires('BROWSE', 'SUBMIT')
  @Query(() => ListingConnection, {
    description:
      'Listings, newest first: published ones for BROWSE, the account’s own for SUBMIT, and all for MANAGE.',
  })
  async listings(@Args(() => ListingsArgs) args: ListingsArgs, @Ctx() context: Context) {
    const taxonomyId = optionalIdOf('Taxonomy', args.taxonomyId, 'taxonomyId');
    const branch = await branchOf(context, args.categoryId);
    return paginate(listListings(context.database, context.viewer, { taxonomyId, branch }), args);
  }

  @FieldResolver(() => CategoryType, {
    nullable: true,
    description: 'Where it is filed. Null where the model abstained.',
  })
  category(@Root() { categoryId }: Listing, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.category, categoryId);
  }

  @Requires('BROWSE', 'ANALYZE')
  @FieldResolver(() => TaxonomyType, { description: 'The tree that it is filed in.' })
  taxonomy(@Root() { taxonomyId }: Listing, @Ctx() { loaders }: Context) {
    return loaders.taxonomy.load(taxonomyId);
  }

  @Requires('MANAGE')
  @FieldResolver(() => AccountType, { description: 'Its owner.' })
  account(@Root() { accountId }: Listing, @Ctx() { loaders }: Context) {
    return loaders.account.load(accountId);
  }

  @Requires('SUBMIT')
  @FieldResolver(() => PredictionConnection, { description: 'Its predictions, newest first. Never public.' })
  predictions(
    @Root() listing: Listing,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { loaders, viewer }: Context,
  ) {
    if (!actsFor(viewer, listing.accountId)) throw forbidden('These predictions belong to another account.');
    return paginate(loaders.predictionsOfListing(listing.id), page);
  }
}

@ArgsType()
class PredictionsArgs extends PageArgs {
  @Field(() => ID, { nullable: true, description: 'Keeps the predictions of this model version.' })
  modelId?: string | null;
}

async function withCategories({ loaders }: Context, stored: readonly StoredSuggestion[]) {
  const suggestions = await Promise.all(
    stored.map(async ({ categoryId, probability }) => ({
      category: await loaders.category.load(categoryId),
      probability,
    })),
  );
  return suggestions.filter(({ category }) => category);
}

@Resolver(() => PredictionType)
export class PredictionQueries {
  @Requires('SUBMIT')
  @Query(() => PredictionConnection, {
    description: 'Predictions, newest first: the account’s own, or all for MANAGE.',
  })
  predictions(@Args(() => PredictionsArgs) args: PredictionsArgs, @Ctx() { database, viewer }: Context) {
    return paginate(listPredictions(database, viewer, optionalIdOf('Model', args.modelId, 'modelId')), args);
  }

  @FieldResolver(() => ListingType, { description: 'The listing, as it is today.' })
  listing(@Root() { listingId }: Prediction, @Ctx() { loaders }: Context) {
    return loaders.listing.load(listingId);
  }

  @FieldResolver(() => String, { description: 'The listing’s id in the owner’s system.' })
  async externalId(@Root() { listingId }: Prediction, @Ctx() { loaders }: Context) {
    return (await loaders.listing.load(listingId))?.externalId;
  }

  @FieldResolver(() => ModelType, {
    nullable: true,
    description: 'The version that made it. Null once that is deleted.',
  })
  model(@Root() { modelId }: Prediction, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.model, modelId);
  }

  @FieldResolver(() => CategoryType, {
    nullable: true,
    description: 'The answer. Null where `abstention` gives a reason.',
  })
  category(@Root() { categoryId }: Prediction, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.category, categoryId);
  }

  @FieldResolver(() => [SuggestionType], {
    description: 'Up to three, most probable first, without deleted categories.',
  })
  suggestions(@Root() prediction: Prediction, @Ctx() context: Context) {
    return withCategories(context, suggestionsOf(prediction, 'suggestions'));
  }

  @FieldResolver(() => [SuggestionType], {
    description: 'Every category that was assigned, without deleted ones.',
  })
  categories(@Root() prediction: Prediction, @Ctx() context: Context) {
    return withCategories(context, suggestionsOf(prediction, 'categories'));
  }
}
