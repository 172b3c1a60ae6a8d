import { Field, Float, ObjectType } from 'type-graphql';
import type { AnswerBasis } from '../../engine/library.js';
import type { TreeAbstention } from '../../platform/use-cases/predictions/classification.js';
import { SuggestionsCost } from '../conventions/cost.js';
import { describedEnum } from '../conventions/described-enum.js';
import { ModelType } from './models.js';
import { RuleType } from './rules.js';
import { CategoryType } from './taxonomies.js';

export const AbstentionEnum = describedEnum<TreeAbstention>(
  'Abstention',
  'The reason why a model abstained, that is, gave no category.',
  {
    EMPTY_TEXT: 'The text has no words.',
    NO_KNOWN_TERMS: 'The model knows none of the text’s terms.',
    LOW_PROBABILITY: 'The best category’s probability is below `minProbability`.',
    BELOW_TARGET_PRECISION:
      'The best category’s probability is below the threshold that `targetPrecision` requires.',
    UNSUPPORTED_PRECISION:
      'No probability threshold reaches `targetPrecision`: the target is too high, or there are too few held-out documents to show that it is reached.',
    EXCLUDED_CATEGORY:
      'Every category that the model could choose is retired, not assignable or outside `within`.',
    CLOSED_CATEGORY:
      'The text belongs in a category that is retired or not assignable, by the model or by a rule. A listing waits for review, unpublished.',
    HELD_BY_RULE:
      'A rule holds the text for review, and `rule` names it. A listing waits for review, unpublished.',
    NO_TOPIC: 'A multi-label model found that none of its topics (categories) applies to the text.',
  },
);

export const AnswerBasisEnum = describedEnum<AnswerBasis>(
  'AnswerBasis',
  'What a model knows a category by.',
  {
    EXAMPLES: 'The model has learnt from labelled documents of the category.',
    NAME: 'The model has seen no labelled document of the category. It goes by the name, the path, and any translations, synonyms and description.',
  },
);

export const BASIS = 'What the model knows its first suggestion by. Null if there is no suggestion.';

export const PROBABILITY =
  'The probability that `category` is correct, which is 1 where a rule filed the text. Null if the model abstained, or has no probabilities.';

export const FIRED_RULE = 'The rule that filed, limited or held the text. Null if none did.';

export const MEASURED =
  'Whether labelled documents have tested probabilities such as this one. If false, a probability ranks answers, but is not the chance of being right.';

export const FALLBACK =
  'A broader category to use when the answer fell below a threshold: the deepest branch that contains the first suggestion and is probable enough, with the probability of the whole branch. Null if the model answered, or no branch is probable enough.';

@ObjectType('Suggestion', { simpleResolvers: true, description: 'A category that a text may belong to.' })
export class SuggestionType {
  @Field(() => CategoryType, { description: 'The suggested category.' })
  category!: CategoryType;

  @Field(() => Float, {
    nullable: true,
    description:
      'The probability that the text belongs to the category, from 0 to 1. Null for a model without probabilities.',
  })
  probability!: number | null;

  @Field(() => AnswerBasisEnum, {
    nullable: true,
    description: 'What the model knows the category by. Null for a fallback.',
  })
  basis?: AnswerBasis;
}

/** A batch returns thousands of classifications, so each field must stay a plain property, with no resolver. */
@ObjectType('Classification', { simpleResolvers: true, description: 'A model’s answer for one text.' })
export class ClassificationType {
  @Field(() => CategoryType, {
    nullable: true,
    description:
      'The category that was answered: the model’s first suggestion, unless a rule filed the text. Null if the model abstained, and `abstention` then gives the reason.',
  })
  category!: CategoryType | null;

  @Field(() => Float, {
    nullable: true,
    description: PROBABILITY,
  })
  probability!: number | null;

  @Field(() => AbstentionEnum, {
    nullable: true,
    description: 'The reason why the model gave no category. Null if the model answered.',
  })
  abstention!: TreeAbstention | null;

  @Field(() => AnswerBasisEnum, { nullable: true, description: BASIS })
  basis!: AnswerBasis | null;

  @Field(() => Boolean, { description: MEASURED })
  measured!: boolean;

  @Field(() => SuggestionType, { nullable: true, description: FALLBACK })
  fallback!: SuggestionType | null;

  @SuggestionsCost()
  @Field(() => [SuggestionType], {
    description:
      'The categories that the text may belong to, most probable first. A model without probabilities suggests only one category.',
  })
  suggestions!: SuggestionType[];

  @SuggestionsCost()
  @Field(() => [SuggestionType], {
    description:
      'All the categories that the model assigned, most probable first. A multi-label model assigns any number of categories, each with its own probability, and lists them first in `suggestions`. Other models assign only `category`.',
  })
  categories!: SuggestionType[];

  @Field(() => RuleType, { nullable: true, description: FIRED_RULE })
  rule!: RuleType | null;

  @Field(() => ModelType, { description: 'The model version that answered.' })
  model!: ModelType;
}
