import {
  Args,
  ArgsType,
  Ctx,
  Field,
  FieldResolver,
  Float,
  ID,
  Int,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import { MAX_NAME_LENGTH } from '../../../formats/base/limits.js';
import { MAX_FILTERS } from '../../../platform/base/limits.js';
import { MAX_ID } from '../../../platform/database/collection.js';
import type { Position } from '../../../platform/use-cases/search/order.js';
import { categoriesOfQuery } from '../../../platform/use-cases/search/query-categories.js';
import {
  searchListings,
  type Search,
  type SearchRequest,
} from '../../../platform/use-cases/search/search-listings.js';
import type { Context } from '../../context/context.js';
import { DEFAULT_PAGE_SIZE, PageArgs, pageSize, paginateBy } from '../../conventions/connection.js';
import { Cost, pageLength, WORK } from '../../conventions/cost.js';
import { idOf, optionalIdOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { SuggestionType } from '../../types/classification.js';
import {
  AttributeFilterInput,
  CategoryCountType,
  ListingSearchConnection,
  ListingSortInput,
  ValueCountType,
} from '../../types/search.js';

@ArgsType()
class SearchListingsArgs extends PageArgs {
  @Field(() => ID, { description: 'The id of the taxonomy whose listings to search.' })
  taxonomyId!: string;

  @Field(() => ID, {
    nullable: true,
    description: 'Searches only the listings filed in this category or one of its descendants.',
  })
  categoryId?: string | null;

  @Field(() => String, {
    nullable: true,
    description: `Words that a listing must all have, in up to ${MAX_NAME_LENGTH} characters. Case, accents and plurals do not matter, and the last word may be unfinished. No character has a special meaning, and a query of only punctuation or emoji finds nothing.`,
  })
  query?: string | null;

  @Field(() => [AttributeFilterInput], {
    nullable: true,
    description: `Filters that a listing must all pass, up to ${MAX_FILTERS}.`,
  })
  filters?: AttributeFilterInput[] | null;

  @Field(() => ListingSortInput, {
    nullable: true,
    description: 'The order. The default is by relevance or, without a query, newest first.',
  })
  sort?: ListingSortInput | null;
}

@ArgsType()
class AttributeCountsArgs {
  @Field(() => String, { description: 'The attribute’s name, such as `brand`.' })
  attribute!: string;

  @Field(() => Int, { defaultValue: 10, description: 'The largest number of values to return.' })
  first!: number;

  @Field(() => Boolean, {
    defaultValue: false,
    description:
      'Counts as if the search had no filter on this attribute, for a list in which several values can be ticked.',
  })
  ignoreOwnFilter!: boolean;
}

@ArgsType()
class SuggestedCategoriesArgs {
  @Field(() => String, {
    nullable: true,
    description:
      'The model version to ask, such as `shop`. The default is the taxonomy’s newest version with the alias `production`.',
  })
  model?: string | null;

  @Field(() => Int, { defaultValue: 3, description: 'The largest number of categories to return.' })
  top!: number;

  @Field(() => Float, {
    defaultValue: 0.1,
    description: 'Leaves out the categories with a lower probability.',
  })
  minProbability!: number;
}

interface Result {
  readonly request: SearchRequest;
  readonly search: Search;
}

function readPosition(text: string): Position | undefined {
  const [, run, number, id] = (/^(\d),([-+.\de]+),(\d+)$/.exec(text) ?? []).map(Number);
  return Number.isFinite(number) && id <= MAX_ID ? [run, number, id] : undefined;
}

@Resolver(() => ListingSearchConnection)
export class SearchQueries {
  @Requires('BROWSE')
  @Cost({ points: 2 * WORK.REPORT })
  @Query(() => ListingSearchConnection, {
    description:
      'Searches, filters and sorts the published listings of a taxonomy or of one branch. By relevance, whole words come before parts of words, and titles before descriptions.',
  })
  async searchListings(@Args(() => SearchListingsArgs) args: SearchListingsArgs, @Ctx() context: Context) {
    const request = {
      taxonomyId: idOf('Taxonomy', args.taxonomyId, 'taxonomyId'),
      categoryId: optionalIdOf('Category', args.categoryId, 'categoryId'),
      query: args.query ?? '',
      filters: args.filters ?? [],
      sort: args.sort,
    };
    const search = await searchListings(context, request);
    return { ...(await paginateBy(search.listings, args, readPosition)), request, search };
  }

  @FieldResolver(() => String, {
    nullable: true,
    description:
      'What was searched for instead, if the query found nothing and a word of it was one typing mistake away from a listing’s. Otherwise null.',
  })
  correctedQuery(@Root() { search }: Result) {
    return search.correctedQuery;
  }

  @Cost({ repeats: () => DEFAULT_PAGE_SIZE, isPerPage: true })
  @FieldResolver(() => [CategoryCountType], {
    description:
      'How the listings of all pages divide over the children of `categoryId`, or over the top level. The categories are in their set order, and those with no listing are left out.',
  })
  categoryCounts(@Root() { search }: Result) {
    return search.counts.byChild;
  }

  @Cost({
    points: 2 * WORK.REPORT,
    repeats: ({ first }: AttributeCountsArgs) => pageLength(first),
    isPerPage: true,
  })
  @FieldResolver(() => [ValueCountType], {
    description: 'An attribute’s commonest values among the listings of all pages, commonest first.',
  })
  attributeCounts(@Root() { search }: Result, @Args(() => AttributeCountsArgs) args: AttributeCountsArgs) {
    return search.countValues(args.attribute, pageSize(args.first), args.ignoreOwnFilter);
  }

  @Requires('CLASSIFY')
  @Cost({
    points: WORK.SCAN,
    repeats: ({ top }: SuggestedCategoriesArgs) => pageLength(top),
    isPerPage: true,
  })
  @FieldResolver(() => [SuggestionType], {
    description:
      'The categories that the query is probably about, by a model, most probable first. Empty without a query or a model.',
  })
  suggestedCategories(
    @Root() { request, search }: Result,
    @Args(() => SuggestedCategoriesArgs) args: Readonly<SuggestedCategoriesArgs>,
    @Ctx() context: Context,
  ) {
    return categoriesOfQuery(context, {
      ...args,
      taxonomyId: request.taxonomyId,
      query: search.correctedQuery ?? request.query,
    });
  }
}
