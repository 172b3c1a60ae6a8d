import { GraphQLDateTime } from 'graphql-scalars';
import { Ctx, Field, ID, InputType, ObjectType, Resolver } from 'type-graphql';
import { refileListing, returnToQueue } from '../../../platform/use-cases/feedback/refile.js';
import type { Context } from '../../context/context.js';
import { Action, Input, payloadOf } from '../../conventions/action.js';
import { idOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { FeedbackType, SESSION, WAITING } from '../../types/feedback.js';
import { ListingPayload } from '../../types/listings.js';

@InputType()
abstract class TargetInput {
  @Field(() => ID, { description: 'The id of the listing.' })
  id!: string;

  @Field(() => GraphQLDateTime, {
    nullable: true,
    description:
      'The listing’s `updatedAt` as you saw it. If the listing has changed since, the mutation is refused with CONFLICT.',
  })
  expectedUpdatedAt?: Date | null;
}

@InputType({ description: 'The input of `refileListing`.' })
class RefileListingInput extends TargetInput {
  @Field(() => ID, { description: 'The id of the category where the listing belongs.' })
  categoryId!: string;

  @Field(() => [ID], {
    nullable: true,
    description: 'The ids of the listing’s further categories, for a multi-label model.',
  })
  otherCategoryIds?: string[] | null;

  @Field(() => String, { nullable: true, description: SESSION })
  session?: string | null;
}

@ObjectType({ description: 'The result of `refileListing`.' })
class RefileListingPayload extends ListingPayload {
  @Field(() => FeedbackType, { nullable: true, description: 'The feedback that records the choice.' })
  feedback?: FeedbackType;

  @Field(() => [String], { nullable: true, description: WAITING })
  warnings?: string[];
}

@InputType({ description: 'The input of `returnListingToQueue`.' })
class ReturnListingToQueueInput extends TargetInput {
  @Field(() => Boolean, {
    defaultValue: false,
    description: 'Also keeps the listing unpublished until a reviewer files it.',
  })
  hold!: boolean;
}

const ReturnListingToQueuePayload = payloadOf('returnListingToQueue', ListingPayload);

const listingWith = ({ database }: Context, id: number) =>
  database.read.listing.findUnique({ where: { id } });

@Resolver()
export class RefilingMutations {
  @Requires('SUBMIT')
  @Action(() => RefileListingPayload, {
    description:
      'Corrects a listing’s category as `correctPredictions` does, but needs no prediction. With a MANAGE key, it also replaces another reviewer’s decision.',
  })
  async refileListing(@Input(() => RefileListingInput) input: RefileListingInput, @Ctx() context: Context) {
    const id = idOf('Listing', input.id);
    const categoryIds = [input.categoryId, ...(input.otherCategoryIds ?? [])].map((each) =>
      idOf('Category', each, 'categoryId'),
    );
    const { expectedUpdatedAt, session } = input;
    const { feedback, warnings } = await refileListing(context, context.viewer, {
      id,
      categoryIds,
      expectedUpdatedAt,
      session,
    });
    return { listing: await listingWith(context, id), feedback: feedback[0], warnings };
  }

  @Requires('MANAGE')
  @Action(() => ReturnListingToQueuePayload, {
    description:
      'Puts a listing at the head of the review queue. It stays in its category until a reviewer files it. Its accepted feedback and its copies in corpora are deleted.',
  })
  async returnListingToQueue(
    @Input(() => ReturnListingToQueueInput) input: ReturnListingToQueueInput,
    @Ctx() context: Context,
  ) {
    const id = idOf('Listing', input.id);
    await returnToQueue(context, context.viewer, {
      id,
      hold: input.hold,
      expectedUpdatedAt: input.expectedUpdatedAt,
    });
    return { listing: await listingWith(context, id) };
  }
}
