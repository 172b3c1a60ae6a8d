import { GraphQLDateTime } from 'graphql-scalars';
import {
  Args,
  ArgsType,
  Ctx,
  Field,
  Float,
  ID,
  InputType,
  Int,
  ObjectType,
  Query,
  Resolver,
} from 'type-graphql';
import { checkLimit } from '../../../formats/base/limits.js';
import { MAX_PAGE_SIZE } from '../../../platform/base/limits.js';
import {
  CLAIM_MINUTES,
  claimListings,
  reviewQueue,
} from '../../../platform/use-cases/feedback/review-queue.js';
import { reviewerOf } from '../../../platform/use-cases/feedback/reviewers.js';
import type { Context } from '../../context/context.js';
import { Action, Input, Payload } from '../../conventions/action.js';
import { PageArgs, paginate } from '../../conventions/connection.js';
import { Cost, pageLength, WORK } from '../../conventions/cost.js';
import { idOf, optionalIdOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { SESSION } from '../../types/feedback.js';
import { ListingConnection, ListingType } from '../../types/listings.js';

@ArgsType()
@InputType()
abstract class QueueFields {
  @Field(() => ID, { nullable: true, description: 'Takes only the listings of the taxonomy with this id.' })
  taxonomyId?: string | null;

  @Field(() => Float, {
    nullable: true,
    description:
      'Takes only the listings whose first suggestion has at most this probability, from 0 to 1, and those with a `reviewReason`.',
  })
  maxProbability?: number | null;

  @Field(() => String, { nullable: true, description: SESSION })
  session?: string | null;
}

@ArgsType()
class ReviewQueueArgs extends QueueFields {}

@InputType({ description: 'The input of `claimListings`.' })
class ClaimListingsInput extends QueueFields {
  @Field(() => Int, {
    defaultValue: 10,
    description: `How many listings to claim, up to ${MAX_PAGE_SIZE}. With 0, earlier claims are only given up.`,
  })
  count!: number;

  @Field(() => [ID], { nullable: true, description: 'Takes only the listings with these ids.' })
  ids?: string[] | null;
}

@ObjectType({ description: 'The result of `claimListings`.' })
class ClaimListingsPayload extends Payload {
  @Field(() => [ListingType], {
    nullable: true,
    description:
      'The claimed listings, least confident first. There are fewer than `count` where no others are free.',
  })
  listings?: ListingType[];

  @Field(() => GraphQLDateTime, {
    nullable: true,
    description: 'When other reviewers can get the listings again.',
  })
  expiresAt?: Date;
}

const filterOf = ({ taxonomyId, maxProbability, session }: QueueFields, { viewer }: Context) => ({
  reviewer: reviewerOf(viewer, session),
  taxonomyId: optionalIdOf('Taxonomy', taxonomyId, 'taxonomyId'),
  maxProbability: maxProbability ?? undefined,
});

@Resolver()
export class ReviewQueue {
  @Requires('MANAGE')
  @Cost('REPORT')
  @Query(() => ListingConnection, {
    description:
      'The listings to review, least confident first: those with a `reviewReason`, those in retired categories, and those that no person or rule has filed. Listings that another reviewer has claimed are left out.',
  })
  reviewQueue(
    @Args(() => PageArgs) page: PageArgs,
    @Args(() => ReviewQueueArgs) args: ReviewQueueArgs,
    @Ctx() context: Context,
  ) {
    return paginate(reviewQueue(context.database.read, filterOf(args, context)), page);
  }

  @Requires('MANAGE')
  @Cost({
    points: WORK.SCAN,
    repeats: ({ input }: { input?: ClaimListingsInput }) => pageLength(input?.count),
  })
  @Action(() => ClaimListingsPayload, {
    description: `Gives a reviewer the head of the review queue, and keeps those listings from other reviewers for ${CLAIM_MINUTES} minutes. They replace the reviewer’s earlier claims.`,
  })
  claimListings(@Input(() => ClaimListingsInput) input: ClaimListingsInput, @Ctx() context: Context) {
    checkLimit('The request', input.ids?.length ?? 0, 'ids', MAX_PAGE_SIZE, 'ids');
    const ids = input.ids?.map((id) => idOf('Listing', id, 'ids'));
    return claimListings(context.database, { ...filterOf(input, context), ids }, input.count);
  }
}
