import { GraphQLDateTime } from 'graphql-scalars';
import { Field, ObjectType } from 'type-graphql';
import type { ReclassificationStage } from '../../platform/database/generated/client.js';
import { connectionOf } from '../conventions/connection.js';
import { describedEnum } from '../conventions/described-enum.js';
import { Count, OptionalFigure } from '../conventions/fields.js';
import { NodeType } from '../conventions/node.js';
import { CategoryType } from './taxonomies.js';

const StageEnum = describedEnum<ReclassificationStage>(
  'ReclassificationStage',
  'The progress of a reclassification.',
  {
    NEW: 'The reclassification’s preview has not finished.',
    PREVIEWED: 'The preview has finished, and the moves wait for `applyReclassification`.',
    APPLIED: 'The reclassification has been applied, and the listings have moved.',
  },
);

@ObjectType('Reclassification', {
  implements: NodeType,
  simpleResolvers: true,
  description:
    'A run that classifies stored listings again with one model version. The moves are previewed first, and then applied.',
})
export class ReclassificationType {
  @Field(() => StageEnum, { description: 'Whether the reclassification is new, previewed or applied.' })
  stage!: ReclassificationStage;

  @Field(() => GraphQLDateTime, {
    description: 'When the reclassification was started. Listings submitted later are not included.',
  })
  createdAt!: Date;
}

@ObjectType({ simpleResolvers: true })
abstract class Ends {
  @Field(() => CategoryType, {
    nullable: true,
    description:
      'The category to move from, as it was at the time of the preview. Null for listings that had no category.',
  })
  from!: CategoryType | null;

  @Field(() => CategoryType, {
    description:
      'The category to move to, which is the answer of the model version or of a rule. With `holds`, it is only a suggestion.',
  })
  to!: CategoryType;

  @Field(() => Boolean, {
    description: 'Whether a rule would hold the listing for review, unpublished and with no category.',
  })
  holds!: boolean;
}

@ObjectType('Move', {
  simpleResolvers: true,
  description: 'A listing that a reclassification would move to another category.',
})
export class MoveType extends Ends {
  @OptionalFigure(
    'The probability that the model version gives to the new category. Null for a model without probabilities.',
  )
  probability!: number | null;

  @Field(() => Boolean, {
    description:
      'Whether the move has been made. Stays false if the listing was changed, or filed by a person, after the preview.',
  })
  applied!: boolean;
}

@ObjectType('Flow', {
  simpleResolvers: true,
  description: 'All the moves of a reclassification from one category to another category.',
})
class FlowType extends Ends {
  @Count('The number of listings that would move between the two categories.')
  count!: number;
}

export const ReclassificationConnection = connectionOf('Reclassification', ReclassificationType);
export const MoveConnection = connectionOf('Move', MoveType);
export const FlowConnection = connectionOf('Flow', FlowType);
