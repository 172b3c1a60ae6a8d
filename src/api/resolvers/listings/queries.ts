import { Args, ArgsType, Ctx, Field, FieldResolver, ID, Query, Resolver, Root } from 'type-graphql';
import { actsFor, may } from '../../../platform/access/scopes.js';
import type { Listing, ListingChange } from '../../../platform/database/generated/client.js';
import { listChanges } from '../../../platform/use-cases/listings/changes.js';
import { findListing, listListings } from '../../../platform/use-cases/listings/listings.js';
import { currentPrediction } from '../../../platform/use-cases/predictions/predictions.js';
import { searchWords } from '../../../platform/base/search-words.js';
import { AccountType } from '../../types/access.js';
import type { Context } from '../../context/context.js';
import { PageArgs, paginate } from '../../conventions/connection.js';
import { Cost, WORK } from '../../conventions/cost.js';
import { optionalIdOf, toGlobalId } from '../../conventions/global-id.js';
import { forbidden, Requires } from '../../conventions/requires.js';
import { loadOptional } from '../../context/batches.js';
import { PredictionConnection, PredictionType } from '../../types/predictions.js';
import { SearchArgs } from '../../arguments/categories.js';
import { branchOf } from '../../arguments/branch.js';
import { CategoryType, TaxonomyType } from '../../types/taxonomies.js';
import { namedAccount } from '../../arguments/account.js';
import {
  ListingChangeConnection,
  ListingChangeType,
  ListingConnection,
  ListingType,
} from '../../types/listings.js';

const OTHER_ACCOUNT =
  'The id of the account whose listings to read. The default is the key’s own account, and only a MANAGE key may name another account.';

@ArgsType()
class ListingsArgs extends SearchArgs {
  @Field(() => ID, { nullable: true, description: 'Lists only the listings of the taxonomy with this id.' })
  taxonomyId?: string | null;

  @Field(() => ID, {
    nullable: true,
    description: 'Lists only the listings filed in this category or one of its descendants.',
  })
  categoryId?: string | null;
}

@ArgsType()
class ListingArgs {
  @Field(() => String, { description: 'The listing’s id in your system.' })
  externalId!: string;

  @Field(() => ID, {
    nullable: true,
    description:
      'The id of the listing’s taxonomy. Needed only if the account has listings with this external id in several taxonomies.',
  })
  taxonomyId?: string | null;

  @Field(() => ID, { nullable: true, description: OTHER_ACCOUNT })
  accountId?: string | null;
}

@ArgsType()
class ListingChangesArgs extends PageArgs {
  @Field(() => ID, { nullable: true, description: OTHER_ACCOUNT })
  accountId?: string | null;
}

function requireOwner({ viewer }: Context, { accountId }: Listing): void {
  if (!actsFor(viewer, accountId)) throw forbidden('This listing belongs to another account.');
}

@Resolver(() => ListingType)
export class ListingQueries {
  @Requires('BROWSE', 'SUBMIT')
  @Cost({ points: ({ search }: ListingsArgs) => (search == null ? 0 : 2 * WORK.REPORT) })
  @Query(() => ListingConnection, {
    description:
      'Listings, newest first. A BROWSE key sees published listings, a SUBMIT key sees its own account’s listings, and a MANAGE key sees all listings.',
  })
  async listings(@Args(() => ListingsArgs) args: ListingsArgs, @Ctx() context: Context) {
    const { database, viewer, loaders } = context;
    const taxonomyId = optionalIdOf('Taxonomy', args.taxonomyId, 'taxonomyId');
    const [branch, words] = [await branchOf(context, args.categoryId), searchWords(args.search)];
    const isPublicPage =
      branch && !may(viewer, 'SUBMIT') && (taxonomyId ?? branch.taxonomyId) === branch.taxonomyId;
    const all = isPublicPage
      ? loaders.listingsOfBranch(branch.id, words)
      : await listListings(database, viewer, { taxonomyId, branch, words });
    return paginate(all, args);
  }

  @Requires('SUBMIT')
  @Query(() => ListingType, {
    nullable: true,
    description: 'The account’s listing with the given external id. Null if there is no such listing.',
  })
  listing(@Args(() => ListingArgs) args: ListingArgs, @Ctx() { database, viewer }: Context) {
    return findListing(database.read, {
      externalId: args.externalId,
      accountId: namedAccount(viewer, args.accountId) ?? viewer.accountId,
      taxonomyId: optionalIdOf('Taxonomy', args.taxonomyId, 'taxonomyId'),
    });
  }

  @Requires('SUBMIT')
  @Query(() => ListingChangeConnection, {
    description:
      'A feed of an account’s listings in the order of their latest change, erased listings included. To poll for changes, keep the last cursor and pass it as `after`.',
  })
  listingChanges(
    @Args(() => ListingChangesArgs) args: ListingChangesArgs,
    @Ctx() { database, viewer }: Context,
  ) {
    return paginate(listChanges(database, namedAccount(viewer, args.accountId) ?? viewer.accountId), args);
  }

  @FieldResolver(() => CategoryType, {
    nullable: true,
    description:
      'The category that the listing is filed in. Null if the model abstained and no person has filed the listing.',
  })
  category(@Root() { categoryId }: Listing, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.category, categoryId);
  }

  @Requires('BROWSE', 'ANALYZE')
  @FieldResolver(() => TaxonomyType, { description: 'The taxonomy that the listing is filed in.' })
  taxonomy(@Root() { taxonomyId }: Listing, @Ctx() { loaders }: Context) {
    return loaders.taxonomy.load(taxonomyId);
  }

  @Requires('MANAGE')
  @FieldResolver(() => AccountType, { description: 'The account that owns the listing.' })
  account(@Root() { accountId }: Listing, @Ctx() { loaders }: Context) {
    return loaders.account.load(accountId);
  }

  @Requires('SUBMIT')
  @FieldResolver(() => PredictionType, {
    nullable: true,
    description:
      'The prediction for the listing’s current text, which is the prediction to confirm or correct. Null if there is no such prediction. Only the listing’s account and MANAGE keys may read this field.',
  })
  async prediction(@Root() listing: Listing, @Ctx() context: Context) {
    requireOwner(context, listing);
    return currentPrediction(listing, await context.loaders.allPredictionsOfListing.load(listing.id));
  }

  @Requires('SUBMIT')
  @FieldResolver(() => PredictionConnection, {
    description:
      'All the listing’s predictions, newest first. Only the listing’s account and MANAGE keys may read this field.',
  })
  predictions(@Root() listing: Listing, @Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    requireOwner(context, listing);
    return paginate(context.loaders.predictionsOfListing(listing.id), page);
  }
}

@Resolver(() => ListingChangeType)
export class ListingChangeQueries {
  @FieldResolver(() => ListingType, {
    nullable: true,
    description: 'The listing that changed, in its current state. Null if the listing has been erased.',
  })
  listing(@Root() { listingId }: ListingChange, @Ctx() { loaders }: Context) {
    return loaders.listing.load(listingId);
  }

  @FieldResolver(() => ID, {
    description: 'The id of the listing that changed, even if the listing has been erased.',
  })
  listingId(@Root() { listingId }: ListingChange) {
    return toGlobalId('Listing', listingId);
  }
}
