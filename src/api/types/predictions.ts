import { GraphQLDateTime } from 'graphql-scalars';
import { Field, Float, ObjectType } from 'type-graphql';
import type { Abstention } from '../../engine/library.js';
import { AbstentionEnum, MEASURED, PROBABILITY } from './classification.js';
import { connectionOf } from '../conventions/connection.js';
import { NodeType } from '../conventions/node.js';

@ObjectType('Prediction', {
  implements: NodeType,
  simpleResolvers: true,
  description:
    'The stored answer of one model version for one text of a listing. Sending that text again updates the prediction with the new request’s thresholds and `within`. A merged category shows as the category that it was merged into.',
})
export class PredictionType {
  @Field(() => Float, {
    nullable: true,
    description: PROBABILITY,
  })
  probability!: number | null;

  @Field(() => AbstentionEnum, {
    nullable: true,
    description: 'The reason why the model gave no category. Null if the model answered.',
  })
  abstention!: Abstention | null;

  @Field(() => Boolean, {
    nullable: true,
    description: `${MEASURED} Null for a prediction that an earlier release stored.`,
  })
  measured!: boolean | null;

  @Field(() => GraphQLDateTime, { description: 'When the prediction was made.' })
  createdAt!: Date;
}

export const PredictionConnection = connectionOf('Prediction', PredictionType);
