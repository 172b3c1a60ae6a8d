import { Args, ArgsType, Ctx, Field, Float, Int, Query, Resolver } from 'type-graphql';
import type { TextInput } from '../../engine/document.js';
import { PlatformError } from '../../platform/errors.js';
import { MAX_BATCH_SIZE } from '../../platform/limits.js';
import { requireModel } from '../../platform/models/references.js';
import { classifyTexts } from '../../platform/predictions/classify-texts.js';
import type { Context } from '../context.js';
import { Requires } from '../conventions/requires.js';
import { TextFields } from '../conventions/text-fields.js';
import { MODEL_REFERENCE } from '../models/types.js';
import { ClassificationType } from './types.js';

const DEFAULT_TOP = 3;

@ArgsType()
class AnswerArgs {
  @Field(() => String, { description: MODEL_REFERENCE })
  model!: string;

  @Field(() => Int, {
    nullable: true,
    defaultValue: DEFAULT_TOP,
    description: 'How many suggestions to give.',
  })
  top?: number | null;

  @Field(() => Float, {
    nullable: true,
    description: 'Abstains under this probability. An error for a model without probabilities.',
  })
  minProbability?: number | null;
}

@ArgsType()
class BatchArgs extends AnswerArgs {
  @Field(() => [String], {
    nullable: true,
    description: `At most ${MAX_BATCH_SIZE} texts, each in one piece.`,
  })
  texts?: string[] | null;

  @Field(() => [TextFields], {
    nullable: true,
    description: 'In place of `texts`, where they have titles and descriptions.',
  })
  inputs?: TextFields[] | null;
}

async function answer(
  context: Context,
  texts: readonly TextInput[],
  { model, top, minProbability }: AnswerArgs,
) {
  const options = { top: top ?? DEFAULT_TOP, minProbability: minProbability ?? undefined };
  return classifyTexts(context, await requireModel(context.database.read, model), texts, options);
}

@Resolver()
export class ClassificationQueries {
  @Requires('CLASSIFY')
  @Query(() => ClassificationType, { description: 'Classifies one text, and stores nothing.' })
  async classify(
    @Args(() => AnswerArgs) args: AnswerArgs,
    @Args(() => TextFields) parts: TextFields,
    @Ctx() context: Context,
  ) {
    if ((parts.text ?? parts.title ?? parts.description) == null) {
      throw new PlatformError('INVALID_INPUT', 'Give a text, or a title and a description.', 'text');
    }
    return (await answer(context, [parts], args))[0];
  }

  @Requires('CLASSIFY')
  @Query(() => [ClassificationType], {
    description: 'Classifies many texts, in their order, and stores nothing.',
  })
  classifyBatch(@Args(() => BatchArgs) args: BatchArgs, @Ctx() context: Context) {
    const texts = args.texts ?? args.inputs;
    if (!texts || (args.texts && args.inputs)) {
      throw new PlatformError('INVALID_INPUT', 'Give either texts or inputs.', 'texts');
    }
    return answer(context, texts, args);
  }
}
