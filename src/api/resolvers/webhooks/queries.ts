import { Args, ArgsType, Ctx, Field, FieldResolver, ID, Query, Resolver, Root } from 'type-graphql';
import type { Webhook, WebhookDelivery } from '../../../platform/database/generated/client.js';
import { WEBHOOK_EVENTS } from '../../../platform/webhooks/events.js';
import {
  KEPT_DAYS,
  listDeliveries,
  listWebhooks,
  type DeliveryStatus,
} from '../../../platform/webhooks/webhooks.js';
import type { Context } from '../../context/context.js';
import { PageArgs, paginate } from '../../conventions/connection.js';
import { Cost } from '../../conventions/cost.js';
import { optionalIdOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { AccountType } from '../../types/access.js';
import {
  DeliveryStatusEnum,
  WebhookConnection,
  WebhookDeliveryConnection,
  WebhookDeliveryType,
  WebhookEventEnum,
  WebhookType,
} from '../../types/webhooks.js';

@ArgsType()
class DeliveriesArgs extends PageArgs {
  @Field(() => ID, { nullable: true, description: 'Lists only the deliveries to the webhook with this id.' })
  webhookId?: string | null;

  @Field(() => DeliveryStatusEnum, {
    nullable: true,
    description: 'Lists only the deliveries with this status.',
  })
  status?: DeliveryStatus | null;
}

@Resolver(() => WebhookType)
export class WebhookQueries {
  @Requires('SUBMIT')
  @Query(() => WebhookConnection, {
    description:
      'Webhooks, oldest first. A SUBMIT key sees those of its own account, and a MANAGE key sees all.',
  })
  webhooks(@Args(() => PageArgs) page: PageArgs, @Ctx() { database, viewer }: Context) {
    return paginate(listWebhooks(database, viewer), page);
  }

  @FieldResolver(() => [WebhookEventEnum], { description: 'The kinds of event that the webhook is told of.' })
  events(@Root() { events }: Webhook) {
    return WEBHOOK_EVENTS.read(events);
  }

  @Requires('MANAGE')
  @FieldResolver(() => AccountType, { description: 'The account that the webhook belongs to.' })
  account(@Root() { accountId }: Webhook, @Ctx() { loaders }: Context) {
    return loaders.account.load(accountId);
  }
}

@Resolver(() => WebhookDeliveryType)
export class DeliveryQueries {
  @Requires('SUBMIT')
  @Cost('SCAN')
  @Query(() => WebhookDeliveryConnection, {
    description: `The deliveries to the webhooks that the key may see, newest first. Each is kept for ${KEPT_DAYS} days after its last attempt.`,
  })
  webhookDeliveries(@Args(() => DeliveriesArgs) args: DeliveriesArgs, @Ctx() { database, viewer }: Context) {
    const filter = {
      webhookId: optionalIdOf('Webhook', args.webhookId, 'webhookId'),
      status: args.status ?? undefined,
    };
    return paginate(listDeliveries(database, viewer, filter), args);
  }

  @FieldResolver(() => WebhookType, { description: 'The webhook that the delivery goes to.' })
  webhook(@Root() { webhookId }: WebhookDelivery, @Ctx() { loaders }: Context) {
    return loaders.webhook.load(webhookId);
  }
}
