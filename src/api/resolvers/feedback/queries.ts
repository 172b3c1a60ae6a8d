import { Args, ArgsType, Ctx, Field, FieldResolver, Query, Resolver, Root } from 'type-graphql';
import type { Feedback, FeedbackStatus } from '../../../platform/database/generated/client.js';
import { listFeedback } from '../../../platform/use-cases/feedback/feedback.js';
import type { Author } from '../../../platform/use-cases/feedback/record-feedback.js';
import type { Context } from '../../context/context.js';
import { PageArgs, paginate } from '../../conventions/connection.js';
import { Requires } from '../../conventions/requires.js';
import { ListingType } from '../../types/listings.js';
import { loadExisting, loadOptional } from '../../context/batches.js';
import { PredictionType } from '../../types/predictions.js';
import { CategoryType } from '../../types/taxonomies.js';
import { AuthorEnum, FeedbackConnection, FeedbackStatusEnum, FeedbackType } from '../../types/feedback.js';
import { FEEDBACK_CATEGORY_IDS } from '../../../platform/use-cases/feedback/stored-json.js';

@ArgsType()
class FeedbackArgs extends PageArgs {
  @Field(() => FeedbackStatusEnum, {
    nullable: true,
    description: 'Lists only the feedback with this status.',
  })
  status?: FeedbackStatus | null;

  @Field(() => AuthorEnum, {
    nullable: true,
    description: 'Lists only the feedback of partners, or that of reviewers.',
  })
  author?: Author | null;
}

@Resolver(() => FeedbackType)
export class FeedbackQueries {
  @Requires('SUBMIT')
  @Query(() => FeedbackConnection, {
    description:
      'Feedback on predictions, oldest first. A SUBMIT key sees the feedback on its own account’s listings, and a MANAGE key sees all feedback.',
  })
  feedback(@Args(() => FeedbackArgs) args: FeedbackArgs, @Ctx() { database, viewer }: Context) {
    return paginate(
      listFeedback(database, viewer, { status: args.status ?? undefined, author: args.author ?? undefined }),
      args,
    );
  }

  @FieldResolver(() => ListingType, {
    description: 'The listing that the feedback is about, in its current state.',
  })
  listing(@Root() { listingId }: Feedback, @Ctx() { loaders }: Context) {
    return loaders.listing.load(listingId);
  }

  @FieldResolver(() => PredictionType, {
    nullable: true,
    description: 'The prediction that was confirmed or corrected. Null if the prediction has been erased.',
  })
  prediction(@Root() { predictionId }: Feedback, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.prediction, predictionId);
  }

  @FieldResolver(() => [CategoryType], {
    description:
      'The categories that the person confirmed or chose. The first is the one to file the listing in.',
  })
  async categories(@Root() { categoryIds }: Feedback, @Ctx() { loaders }: Context) {
    return [...new Set(await loadExisting(loaders.category, FEEDBACK_CATEGORY_IDS.read(categoryIds)))];
  }
}
