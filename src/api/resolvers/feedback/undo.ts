import { Ctx, Field, ID, InputType, ObjectType, Resolver } from 'type-graphql';
import { undoFeedback } from '../../../platform/use-cases/feedback/undo.js';
import type { Context } from '../../context/context.js';
import { Action, Input, Payload } from '../../conventions/action.js';
import { idOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { ListingType } from '../../types/listings.js';

@InputType({ description: 'The input of `undoFeedback`.' })
class UndoFeedbackInput {
  @Field(() => ID, {
    description: 'The id of a reviewer’s feedback, or of a partner’s that has been accepted or rejected.',
  })
  id!: string;
}

@ObjectType({ description: 'The result of `undoFeedback`.' })
class UndoFeedbackPayload extends Payload {
  @Field(() => ListingType, {
    nullable: true,
    description: 'The listing, back where it was before the decision.',
  })
  listing?: ListingType;
}

@Resolver()
export class FeedbackUndoing {
  @Requires('MANAGE')
  @Action(() => UndoFeedbackPayload, {
    description:
      'Takes back a reviewer’s decision, and what it added to the corpus. A reviewer’s own feedback is deleted, and a partner’s is pending again. Refused with CONFLICT if the listing has a newer text or newer feedback.',
  })
  async undoFeedback(@Input(() => UndoFeedbackInput) input: UndoFeedbackInput, @Ctx() context: Context) {
    const id = await undoFeedback(context, context.viewer, idOf('Feedback', input.id, 'id'));
    return { listing: await context.database.read.listing.findUnique({ where: { id } }) };
  }
}
