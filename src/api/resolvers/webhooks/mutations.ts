import { Ctx, Field, ID, InputType, ObjectType, Resolver } from 'type-graphql';
import type { WebhookEvent } from '../../../platform/webhooks/events.js';
import { createWebhook, deleteWebhook, resendDelivery } from '../../../platform/webhooks/webhooks.js';
import { namedAccount } from '../../arguments/account.js';
import type { Context } from '../../context/context.js';
import { Action, Input, Payload } from '../../conventions/action.js';
import { deletionOf } from '../../conventions/deletion.js';
import { idOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { WebhookDeliveryType, WebhookEventEnum, WebhookType } from '../../types/webhooks.js';

@InputType({ description: 'The input of `createWebhook`.' })
class CreateWebhookInput {
  @Field(() => String, {
    description:
      'The http or https URL to post events to. Its address must be public, unless the operator allows it.',
  })
  url!: string;

  @Field(() => [WebhookEventEnum], { description: 'The kinds of event to post.' })
  events!: WebhookEvent[];

  @Field(() => ID, {
    nullable: true,
    description:
      'The id of the account whose events to post. The default is the key’s own account, and only a MANAGE key may name another.',
  })
  accountId?: string | null;
}

@ObjectType({ description: 'The result of `createWebhook`.' })
class CreateWebhookPayload extends Payload {
  @Field(() => WebhookType, { nullable: true, description: 'The new webhook.' })
  webhook?: WebhookType;

  @Field(() => String, {
    nullable: true,
    description:
      'The secret with which a Standard Webhooks library verifies the deliveries. It is never shown again.',
  })
  secret?: string;
}

@InputType({ description: 'The input of `resendWebhookDelivery`.' })
class ResendWebhookDeliveryInput {
  @Field(() => ID, { description: 'The id of the delivery to send again.' })
  id!: string;
}

@ObjectType({ description: 'The result of `resendWebhookDelivery`.' })
class ResendWebhookDeliveryPayload extends Payload {
  @Field(() => WebhookDeliveryType, { nullable: true, description: 'The delivery, which is pending again.' })
  delivery?: WebhookDeliveryType;
}

@Resolver()
export class WebhookMutations {
  @Requires('SUBMIT')
  @Action(() => CreateWebhookPayload, {
    description:
      'Registers a URL to which an account’s events are posted, at least once each. The webhook of a limited key gets only what that key may see.',
  })
  async createWebhook(
    @Input(() => CreateWebhookInput) { url, events, accountId }: CreateWebhookInput,
    @Ctx() context: Context,
  ) {
    const { viewer } = context;
    const webhook = await createWebhook(context, viewer, {
      url,
      events,
      accountId: namedAccount(viewer, accountId) ?? viewer.accountId,
    });
    return { webhook, secret: webhook.secret };
  }

  @Requires('SUBMIT')
  @Action(() => ResendWebhookDeliveryPayload, {
    description: 'Sends a delivery again at once, whatever its status, with the same `webhook-id` and body.',
  })
  async resendWebhookDelivery(
    @Input(() => ResendWebhookDeliveryInput) input: ResendWebhookDeliveryInput,
    @Ctx() { database, viewer }: Context,
  ) {
    return { delivery: await resendDelivery(database, viewer, idOf('WebhookDelivery', input.id)) };
  }
}

export const WebhookDeletion = deletionOf('Webhook', {
  scope: 'SUBMIT',
  description: 'Deletes a webhook with its deliveries, including those that are pending.',
  remove: ({ database, viewer }, id) => deleteWebhook(database, viewer, id),
});
