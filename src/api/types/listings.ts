import { GraphQLDateTime, GraphQLJSONObject } from 'graphql-scalars';
import { Field, ObjectType } from 'type-graphql';
import type { Listing } from '../../platform/database/generated/client.js';
import type { Filer, ReviewReason } from '../../platform/use-cases/listings/listing-state.js';
import { Payload } from '../conventions/action.js';
import { connectionOf } from '../conventions/connection.js';
import { describedEnum } from '../conventions/described-enum.js';
import { NodeType } from '../conventions/node.js';
import { TextFields } from '../conventions/text-fields.js';

const FiledByEnum = describedEnum<NonNullable<Listing['filedBy']>>(
  'Decider',
  'Whether a model or a person chose a listing’s category.',
  {
    MODEL: 'A model or a rule chose the category, and a later prediction may move the listing.',
    PERSON: 'A person chose the category, and no model will move the listing while it is the same item.',
  },
);

export const FilerEnum = describedEnum<Filer>('Filer', 'Who chose a listing’s category.', {
  MODEL: 'A model chose the category. A rule may have limited it to a branch.',
  RULE: 'A rule chose the category.',
  PARTNER: 'The listing’s owner chose the category, and no reviewer has accepted that yet.',
  REVIEWER: 'A reviewer chose the category, or accepted the owner’s choice.',
});

export const ReviewReasonEnum = describedEnum<ReviewReason>(
  'ReviewReason',
  'Why a listing leads the review queue.',
  {
    HELD_BY_RULE: 'A rule holds the listing.',
    CLOSED_CATEGORY: 'The listing belongs in a category that is retired or not assignable.',
    TEXT_CHANGED: 'A person had filed the listing, but its new text gets another answer.',
    RETURNED: 'A reviewer has returned the listing to the queue.',
  },
);

@ObjectType('Listing', {
  implements: NodeType,
  simpleResolvers: true,
  description:
    'A live item, such as a product or an ad, that is filed in a taxonomy. A listing becomes training data only through accepted feedback.',
})
export class ListingType extends TextFields {
  @Field(() => String, {
    description: 'The listing’s id in the owner’s system, unique within its account and taxonomy.',
  })
  externalId!: string;

  @Field(() => GraphQLJSONObject, {
    nullable: true,
    description:
      'The owner’s own data about the listing, such as a link or an image. Unlike `attributes`, no model reads it and it is never copied to a corpus. Whoever can see the listing can read both.',
  })
  metadata!: object | null;

  @Field(() => Boolean, {
    description:
      'Whether keys with the BROWSE scope can see the listing, including its attributes and metadata. False while the listing is held for review.',
  })
  published!: boolean;

  @Field(() => Boolean, { description: 'Whether the listing has been withdrawn with `withdrawListing`.' })
  withdrawn!: boolean;

  @Field(() => FiledByEnum, {
    nullable: true,
    description:
      'Whether a model or a person chose the listing’s category. Null while the listing has no category. `filer` says more.',
  })
  filedBy!: Listing['filedBy'];

  @Field(() => GraphQLDateTime, { description: 'When the listing was first submitted.' })
  createdAt!: Date;

  @Field(() => GraphQLDateTime, { description: 'When the listing last changed.' })
  updatedAt!: Date;
}

@ObjectType('ListingChange', { simpleResolvers: true, description: 'The latest change to one listing.' })
export class ListingChangeType {
  @Field(() => String, { description: 'The listing’s id in the owner’s system.' })
  externalId!: string;

  @Field(() => GraphQLDateTime, { description: 'When the listing last changed or was erased.' })
  changedAt!: Date;
}

export const ListingConnection = connectionOf('Listing', ListingType);
export const ListingChangeConnection = connectionOf('ListingChange', ListingChangeType);

@ObjectType()
export class ListingPayload extends Payload {
  @Field(() => ListingType, { nullable: true, description: 'The listing after the change.' })
  listing?: ListingType;
}
