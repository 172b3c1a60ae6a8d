import { Args, ArgsType, Ctx, Field, FieldResolver, Int, Query, Resolver, Root } from 'type-graphql';
import { DEFAULT_TOP } from '../../../engine/classify.js';
import { PlatformError } from '../../../platform/base/errors.js';
import { MAX_BATCH_SIZE, MAX_SUGGESTIONS } from '../../../platform/base/limits.js';
import { withModel } from '../../../platform/use-cases/models/references.js';
import { classifyTexts, explainSuggestion } from '../../../platform/use-cases/predictions/classify-texts.js';
import type { Classification } from '../../../platform/use-cases/predictions/classification.js';
import { classifyTogether } from '../../context/classify-together.js';
import type { Context } from '../../context/context.js';
import { batchLength, clampedSize, Cost, explanationPoints, WORK } from '../../conventions/cost.js';
import { Requires } from '../../conventions/requires.js';
import { TextFields } from '../../conventions/text-fields.js';
import { MODEL_REFERENCE } from '../../types/models.js';
import { ExplanationType } from '../../types/explanations.js';
import { ClassificationType } from '../../types/classification.js';
import { AnswerOptionFields, answerOptionsOf } from '../../arguments/answer-options.js';

@ArgsType()
class AnswerArgs extends AnswerOptionFields {
  @Field(() => String, { description: MODEL_REFERENCE })
  model!: string;

  @Field(() => Int, {
    nullable: true,
    defaultValue: DEFAULT_TOP,
    description: 'The largest number of suggestions to return for each text.',
  })
  top?: number | null;
}

@ArgsType()
class BatchArgs extends AnswerArgs {
  @Field(() => [String], {
    nullable: true,
    description: `The texts to classify, each in one piece, up to ${MAX_BATCH_SIZE}. Give either \`texts\` or \`inputs\`.`,
  })
  texts?: string[] | null;

  @Field(() => [TextFields], {
    nullable: true,
    description: `The texts to classify, each of which may have a title and a description, up to ${MAX_BATCH_SIZE}. Give either \`texts\` or \`inputs\`.`,
  })
  inputs?: TextFields[] | null;
}

/** An answer's lists are costed at the usual number of suggestions, so a higher `top` counts as more answers. */
const answerRepeats = (textCount: number, { top }: AnswerArgs): number =>
  Math.max(textCount, Math.min(textCount * clampedSize(top, Infinity), MAX_SUGGESTIONS) / DEFAULT_TOP);

const optionsOf = (args: AnswerArgs, { viewer }: Context) => ({
  ...answerOptionsOf(args),
  top: args.top ?? DEFAULT_TOP,
  accountIds: viewer.accountId,
});

@Resolver(() => ClassificationType)
export class ClassificationQueries {
  @Cost({ points: WORK.EXPLANATION, measure: ({ text }: Classification) => explanationPoints(text) })
  @FieldResolver(() => ExplanationType, {
    nullable: true,
    description: 'Why the model made its first suggestion. Null if there is no suggestion.',
  })
  async explanation(@Root() { model, text, suggestions }: Classification, @Ctx() context: Context) {
    const tree = await context.loaders.treeOfTaxonomy.load(model.taxonomyId);
    return suggestions.length > 0
      ? explainSuggestion(context, model, tree, text, suggestions[0].category.id)
      : null;
  }

  @Requires('CLASSIFY')
  @Cost({ repeats: (args: AnswerArgs) => answerRepeats(1, args) })
  @Query(() => ClassificationType, { description: 'Classifies one text, and stores nothing.' })
  classify(
    @Args(() => AnswerArgs) args: AnswerArgs,
    @Args(() => TextFields) parts: TextFields,
    @Ctx() context: Context,
  ) {
    if ((parts.text ?? parts.title ?? parts.description) == null) {
      throw new PlatformError('INVALID_INPUT', 'Give a text, or a title and a description.', 'text');
    }
    const options = optionsOf(args, context);
    return withModel(context.database, args.model, (model) =>
      classifyTogether(context, model, parts, options),
    );
  }

  @Requires('CLASSIFY')
  @Cost({ repeats: (args: BatchArgs) => answerRepeats(batchLength(args.texts ?? args.inputs), args) })
  @Query(() => [ClassificationType], {
    description: 'Classifies many texts, and stores nothing. The answers are in the order of the texts.',
  })
  classifyBatch(@Args(() => BatchArgs) args: BatchArgs, @Ctx() context: Context) {
    const texts = args.texts ?? args.inputs;
    if (!texts || (args.texts && args.inputs)) {
      throw new PlatformError('INVALID_INPUT', 'Give either texts or inputs.', 'texts');
    }
    const options = optionsOf(args, context);
    return withModel(
      context.database,
      args.model,
      async (model) => (await classifyTexts(context, model, texts, options)).answers,
    );
  }
}
