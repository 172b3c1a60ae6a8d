import { ArgsType, Field, Float, ID, InputType } from 'type-graphql';
import type { AnswerOptions } from '../../engine/classify.js';
import type { TreeAnswerOptions } from '../../platform/use-cases/predictions/classification.js';
import { idOf } from '../conventions/global-id.js';

@ArgsType()
@InputType()
export abstract class ThresholdFields {
  @Field(() => Float, {
    nullable: true,
    description:
      'The precision that answers must reach, such as 0.95. The model abstains below the probability at which its held-out documents, or the corpus given to `fitThresholds`, show this precision. Refused for a model without probabilities.',
  })
  targetPrecision?: number | null;

  @Field(() => Float, {
    nullable: true,
    description:
      'The lowest probability, from 0 to 1, at which the model answers. Below that, the model abstains. Refused for a model without probabilities.',
  })
  minProbability?: number | null;
}

@ArgsType()
@InputType()
export abstract class AnswerOptionFields extends ThresholdFields {
  @Field(() => [ID], {
    nullable: true,
    description:
      'The ids of the categories to answer within, descendants included. Probabilities are not scaled up, so a text that belongs elsewhere gets a low probability.',
  })
  within?: string[] | null;
}

export function thresholdOptionsOf({
  targetPrecision,
  minProbability,
}: ThresholdFields): AnswerOptions<never> {
  return { targetPrecision: targetPrecision ?? undefined, minProbability: minProbability ?? undefined };
}

export function answerOptionsOf(fields: AnswerOptionFields): TreeAnswerOptions {
  return {
    ...thresholdOptionsOf(fields),
    within: fields.within?.map((id) => idOf('Category', id, 'within')),
  };
}
