import { GraphQLDateTime, GraphQLJSONObject } from 'graphql-scalars';
import { Field, Float, ObjectType } from 'type-graphql';
import type { Abstention } from '../../engine/classify.js';
import type { Decider } from '../../platform/database/generated/client.js';
import { AbstentionEnum } from '../classification/types.js';
import { connectionOf } from '../conventions/connection.js';
import { describedEnum } from '../conventions/described-enum.js';
import { NodeType } from '../conventions/node.js';
import { TextFields } from '../conventions/text-fields.js';

const DeciderEnum = describedEnum<Decider>('Decider', 'Who chose a listing’s category.', {
  MODEL: 'A model, whose next prediction may move the listing.',
  PERSON: 'A person, whom no model overrides.',
});

@ObjectType('Listing', {
  implements: NodeType,
  simpleResolvers: true,
  description: 'A live item that is filed in a taxonomy. It is not training data.',
})
export class ListingType extends TextFields {
  @Field(() => String, {
    description: 'Its id in the owner’s system, unique within its account and taxonomy.',
  })
  externalId!: string;

  @Field(() => GraphQLJSONObject, {
    nullable: true,
    description: 'The owner’s own data, such as a price, a link or an image.',
  })
  metadata!: object | null;

  @Field(() => Boolean, { description: 'Whether BROWSE keys see it, metadata included.' })
  published!: boolean;

  @Field(() => DeciderEnum, {
    nullable: true,
    description: 'Who chose its category. Null while it has none.',
  })
  filedBy!: Decider | null;

  @Field(() => GraphQLDateTime, { description: 'When it was first submitted.' })
  createdAt!: Date;

  @Field(() => GraphQLDateTime, { description: 'When it was last written.' })
  updatedAt!: Date;
}

@ObjectType('Prediction', {
  implements: NodeType,
  simpleResolvers: true,
  description: 'What one model version said of one text of a listing. It never changes.',
})
export class PredictionType {
  @Field(() => Float, {
    nullable: true,
    description:
      'The chance that `category` is right. Null without one, and for a model without probabilities.',
  })
  probability!: number | null;

  @Field(() => AbstentionEnum, { nullable: true, description: 'Why there is no `category`.' })
  abstention!: Abstention | null;

  @Field(() => GraphQLDateTime, { description: 'When it was made.' })
  createdAt!: Date;
}

export const ListingConnection = connectionOf('Listing', ListingType);
export const PredictionConnection = connectionOf('Prediction', PredictionType);
