import { GraphQLDateTime } from 'graphql-scalars';
import { Field, ObjectType } from 'type-graphql';
import type { FeedbackStatus } from '../../platform/database/generated/client.js';
import type { Author } from '../../platform/use-cases/feedback/record-feedback.js';
import { connectionOf } from '../conventions/connection.js';
import { describedEnum } from '../conventions/described-enum.js';
import { NodeType } from '../conventions/node.js';

export const FeedbackStatusEnum = describedEnum<FeedbackStatus>(
  'FeedbackStatus',
  'Whether feedback has been accepted as training data.',
  {
    PENDING: 'The feedback waits for a reviewer to accept or reject it.',
    ACCEPTED:
      'The feedback was accepted. Its listing is filed accordingly, and was copied to the model’s corpus, if it has one.',
    REJECTED:
      'A reviewer rejected the feedback, so its listing went back to where it was, and was not copied to a corpus.',
  },
);

export const AuthorEnum = describedEnum<Author>('FeedbackAuthor', 'Who gave feedback.', {
  PARTNER: 'The listing’s owner, with a SUBMIT key.',
  REVIEWER: 'A reviewer, with a MANAGE key.',
});

export const SESSION =
  'Any text that tells apart the reviewers who share one key, such as a person’s name. Send the same with each request.';

export const WAITING =
  'Says how much of the feedback waits for someone to accept it, and why. A partner’s feedback that has moved its listing is not counted.';

@ObjectType('Feedback', {
  implements: NodeType,
  simpleResolvers: true,
  description: 'A person’s confirmation or correction of a prediction.',
})
export class FeedbackType {
  @Field(() => FeedbackStatusEnum, {
    description: 'Whether the feedback has been accepted as training data.',
  })
  status!: FeedbackStatus;

  @Field(() => AuthorEnum, {
    nullable: true,
    description: 'Who gave the feedback. Null for feedback that an earlier release stored.',
  })
  author!: Author | null;

  @Field(() => Boolean, {
    description:
      'Whether the model’s first suggestion is among the categories that the person confirmed or chose.',
  })
  wasRight!: boolean;

  @Field(() => GraphQLDateTime, { description: 'When the feedback was given.' })
  createdAt!: Date;
}

export const FeedbackConnection = connectionOf('Feedback', FeedbackType);
