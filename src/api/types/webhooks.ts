import { GraphQLDateTime } from 'graphql-scalars';
import { Field, Int, ObjectType } from 'type-graphql';
import type { WebhookEvent } from '../../platform/webhooks/events.js';
import type { DeliveryStatus } from '../../platform/webhooks/webhooks.js';
import { connectionOf } from '../conventions/connection.js';
import { describedEnum } from '../conventions/described-enum.js';
import { Count } from '../conventions/fields.js';
import { NodeType } from '../conventions/node.js';

export const WebhookEventEnum = describedEnum<WebhookEvent>(
  'WebhookEvent',
  'A kind of event that a webhook can be told of.',
  {
    JOB_FINISHED: 'A job has succeeded, failed or been cancelled.',
    LISTING_REFILED: 'A stored listing has got another category, or has been held or released.',
    FEEDBACK_DECIDED: 'A reviewer has accepted or rejected a partner’s feedback.',
    MODEL_PROMOTED: 'An alias has been pointed at a model version, or rolled back. For staff only.',
    DRIFT_WARNING: 'A model version’s predictions of today show a new sign of drift. For staff only.',
  },
);

export const DeliveryStatusEnum = describedEnum<DeliveryStatus>(
  'DeliveryStatus',
  'The state of a webhook’s delivery.',
  {
    PENDING: 'The delivery waits for its first or its next attempt.',
    DELIVERED: 'The receiver has answered with a status from 200 to 299.',
    FAILED: 'All attempts have failed. `resendWebhookDelivery` starts them again.',
  },
);

@ObjectType('Webhook', {
  implements: NodeType,
  simpleResolvers: true,
  description: 'A URL to which events are posted, signed as Standard Webhooks prescribes.',
})
export class WebhookType {
  @Field(() => String, { description: 'The URL that events are posted to.' })
  url!: string;

  @Field(() => Boolean, {
    description:
      'Whether a MANAGE key registered the webhook for its own account. It is then told of the events of all accounts.',
  })
  isStaff!: boolean;

  @Field(() => GraphQLDateTime, { description: 'When the webhook was registered.' })
  createdAt!: Date;
}

@ObjectType('WebhookDelivery', {
  implements: NodeType,
  simpleResolvers: true,
  description: 'One event on its way to one webhook.',
})
export class WebhookDeliveryType {
  @Field(() => WebhookEventEnum, { description: 'The kind of event.' })
  event!: WebhookEvent;

  @Field(() => String, {
    description: 'The value of the header `webhook-id`, which is the same for every attempt.',
  })
  eventId!: string;

  @Field(() => String, { description: 'The JSON that is posted.' })
  body!: string;

  @Field(() => DeliveryStatusEnum, {
    description: 'Whether the delivery is pending, has been delivered or has failed.',
  })
  status!: DeliveryStatus;

  @Count('The number of attempts since the delivery was created or last resent.')
  attemptCount!: number;

  @Field(() => Int, {
    nullable: true,
    description: 'The HTTP status of the last attempt. Null if there was no answer.',
  })
  responseStatus!: number | null;

  @Field(() => String, {
    nullable: true,
    description: 'Why the last attempt failed, for people to read. Null if it did not.',
  })
  error!: string | null;

  @Field(() => GraphQLDateTime, { description: 'When the event happened.' })
  createdAt!: Date;

  @Field(() => GraphQLDateTime, {
    nullable: true,
    description: 'When the last attempt was made. Null before the first.',
  })
  lastAttemptAt!: Date | null;

  @Field(() => GraphQLDateTime, {
    nullable: true,
    description: 'When the next attempt is due. Null unless the delivery is pending.',
  })
  nextAttemptAt!: Date | null;
}

export const WebhookConnection = connectionOf('Webhook', WebhookType);
export const WebhookDeliveryConnection = connectionOf('WebhookDelivery', WebhookDeliveryType);
