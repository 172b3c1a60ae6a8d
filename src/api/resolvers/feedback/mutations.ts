import { Ctx, Field, ID, InputType, ObjectType, Resolver } from 'type-graphql';
import {
  acceptFeedback,
  rejectFeedback,
  type FeedbackBatch,
} from '../../../platform/use-cases/feedback/feedback.js';
import { giveFeedback } from '../../../platform/use-cases/feedback/give-feedback.js';
import { MAX_BATCH_SIZE } from '../../../platform/base/limits.js';
import type { Context } from '../../context/context.js';
import { BatchCost } from '../../conventions/cost.js';
import { Action, Input, Payload, payloadOf } from '../../conventions/action.js';
import { rowIdOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { itemErrors } from '../../conventions/user-error.js';
import { FeedbackType, SESSION, WAITING } from '../../types/feedback.js';

const EFFECT =
  'With a MANAGE key, each listing is filed accordingly and copied to the model’s corpus, if the key may use that corpus. That is refused with CONFLICT where another reviewer has decided otherwise. Other feedback waits for `acceptFeedback`, and moves its listing meanwhile unless a reviewer or a rule has the say on it.';

@InputType()
abstract class SessionInput {
  @Field(() => String, { nullable: true, description: SESSION })
  session?: string | null;
}

@InputType({ description: 'The input of `confirmPredictions`.' })
class ConfirmPredictionsInput extends SessionInput {
  @Field(() => [ID], { description: `The ids of the predictions to confirm, up to ${MAX_BATCH_SIZE}.` })
  ids!: string[];
}

@InputType({ description: 'A correction of one prediction: the category where its listing belongs.' })
class CorrectionInput {
  @Field(() => ID, { description: 'The id of the prediction to correct.' })
  predictionId!: string;

  @Field(() => ID, { description: 'The id of the category where the listing belongs.' })
  categoryId!: string;

  @Field(() => [ID], {
    nullable: true,
    description: 'The ids of the listing’s further categories, for a multi-label model.',
  })
  otherCategoryIds?: string[] | null;
}

@InputType({ description: 'The input of `correctPredictions`.' })
class CorrectPredictionsInput extends SessionInput {
  @Field(() => [CorrectionInput], { description: `The corrections to make, up to ${MAX_BATCH_SIZE}.` })
  corrections!: CorrectionInput[];
}

@InputType()
abstract class DecisionInput {
  @Field(() => [ID], { description: `The ids of pending feedback, up to ${MAX_BATCH_SIZE}.` })
  ids!: string[];
}

@InputType({ description: 'The input of `acceptFeedback`.' })
class AcceptFeedbackInput extends DecisionInput {}

@InputType({ description: 'The input of `rejectFeedback`.' })
class RejectFeedbackInput extends DecisionInput {}

@ObjectType()
class FeedbackPayload extends Payload {
  @Field(() => [FeedbackType], {
    nullable: true,
    description:
      'The feedback for each valid item of the input. Each invalid item gets a user error with its index instead.',
  })
  feedback?: FeedbackType[];

  @Field(() => [String], { nullable: true, description: WAITING })
  warnings?: string[];
}

function FeedbackAction(name: string, description: string): MethodDecorator {
  const payload = payloadOf(name, FeedbackPayload);
  return Action(() => payload, { description });
}

async function shown(listField: string, work: Promise<FeedbackBatch>) {
  const { feedback, refusals, warnings = [] } = await work;
  return { feedback, warnings, userErrors: itemErrors(listField, refusals) };
}

const feedbackIds = ({ ids }: DecisionInput) => ids.map((id) => rowIdOf('Feedback', id));

@Resolver()
export class FeedbackMutations {
  @Requires('SUBMIT')
  @BatchCost('ids')
  @FeedbackAction(
    'confirmPredictions',
    `Confirms that predictions are correct. If the model abstained, its first suggestion is confirmed. ${EFFECT}`,
  )
  confirmPredictions(
    @Input(() => ConfirmPredictionsInput) input: ConfirmPredictionsInput,
    @Ctx() context: Context,
  ) {
    const items = input.ids.map((id) => ({ predictionId: rowIdOf('Prediction', id) }));
    return shown('ids', giveFeedback(context, context.viewer, items, input.session));
  }

  @Requires('SUBMIT')
  @BatchCost('corrections')
  @FeedbackAction('correctPredictions', `Corrects predictions by naming the correct categories. ${EFFECT}`)
  correctPredictions(
    @Input(() => CorrectPredictionsInput) input: CorrectPredictionsInput,
    @Ctx() context: Context,
  ) {
    const items = input.corrections.map(({ predictionId, categoryId, otherCategoryIds }) => ({
      predictionId: rowIdOf('Prediction', predictionId),
      categoryIds: [categoryId, ...(otherCategoryIds ?? [])].map((id) => rowIdOf('Category', id) ?? 0),
    }));
    return shown('corrections', giveFeedback(context, context.viewer, items, input.session));
  }

  @Requires('MANAGE')
  @BatchCost('ids')
  @FeedbackAction(
    'acceptFeedback',
    'Accepts pending feedback, which files each listing accordingly, as a reviewer’s decision, and copies it to the model’s corpus.',
  )
  acceptFeedback(@Input(() => AcceptFeedbackInput) input: AcceptFeedbackInput, @Ctx() context: Context) {
    return shown('ids', acceptFeedback(context, context.viewer, feedbackIds(input)));
  }

  @Requires('MANAGE')
  @BatchCost('ids')
  @FeedbackAction(
    'rejectFeedback',
    'Rejects pending feedback, which keeps the listing out of the corpus. A listing that the feedback has moved goes back to where it was.',
  )
  rejectFeedback(@Input(() => RejectFeedbackInput) input: RejectFeedbackInput, @Ctx() context: Context) {
    return shown('ids', rejectFeedback(context, feedbackIds(input)));
  }
}
