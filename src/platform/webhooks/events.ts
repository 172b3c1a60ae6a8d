// Stores an event in the transaction that caused it, as one delivery for each webhook that may have it.
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { conditionsOf } from '../access/limited-view.js';
import { KEY_LIMITS } from '../access/stored-json.js';
import { globalIdOf } from '../base/global-id.js';
import type { Transaction } from '../database/database.js';
import type { Model, Webhook } from '../database/generated/client.js';
import { insertRows } from '../database/insert-rows.js';
import { storedAs } from '../database/json-column.js';

/** Each event's `type` in the body that is sent. */
export const EVENT_TYPES = {
  JOB_FINISHED: 'job.finished',
  LISTING_REFILED: 'listing.refiled',
  FEEDBACK_DECIDED: 'feedback.decided',
  MODEL_PROMOTED: 'model.promoted',
  DRIFT_WARNING: 'model.drift_warning',
} as const;

export type WebhookEvent = keyof typeof EVENT_TYPES;

export const STAFF_EVENTS: readonly WebhookEvent[] = ['MODEL_PROMOTED', 'DRIFT_WARNING'];

export const WEBHOOK_EVENTS = storedAs(z.array(z.enum(Object.keys(EVENT_TYPES) as WebhookEvent[]))).column<
  readonly WebhookEvent[]
>('Webhook.events');

export interface Occurrence {
  /** Null for what only staff may know. */
  readonly accountId: number | null;
  /** What a limited key must be able to see, for its webhooks to be told. */
  readonly subject: readonly ['taxonomy' | 'model' | 'job', number];
  readonly data: object;
}

export const modelInEvent = ({ id, name, version }: Model) => ({
  modelId: globalIdOf('Model', id),
  name,
  version,
});

async function visibleTo(transaction: Transaction, webhook: Webhook, all: readonly Occurrence[]) {
  const own = all.filter(({ accountId }) => webhook.isStaff || accountId === webhook.accountId);
  if (webhook.limits === null || own.length === 0) return own;
  const conditions = conditionsOf(KEY_LIMITS.read(webhook.limits), webhook.keyId);
  const id = { in: [...new Set(own.map(({ subject }) => subject[1]))] };
  const find = {
    taxonomy: () => transaction.taxonomy.findMany({ where: { AND: [{ id }, conditions.Taxonomy ?? {}] } }),
    model: () => transaction.model.findMany({ where: { AND: [{ id }, conditions.Model ?? {}] } }),
    job: () => transaction.job.findMany({ where: { AND: [{ id }, conditions.Job ?? {}] } }),
  }[own[0].subject[0]];
  const visible = new Set((await find()).map((row) => row.id));
  return own.filter(({ subject }) => visible.has(subject[1]));
}

/** `describe` is called only if a webhook asks for the event. Its occurrences have one kind of subject. */
export async function announce(
  transaction: Transaction,
  event: WebhookEvent,
  describe: () => Occurrence[] | Promise<Occurrence[]>,
): Promise<void> {
  const webhooks = (await transaction.webhook.findMany()).filter(({ events }) =>
    WEBHOOK_EVENTS.read(events).includes(event),
  );
  if (webhooks.length === 0) return;
  const [occurrences, now] = [await describe(), new Date()];
  for (const webhook of webhooks) {
    const rows = (await visibleTo(transaction, webhook, occurrences)).map(({ accountId, data }) => ({
      webhookId: webhook.id,
      eventId: `msg_${randomUUID()}`,
      event,
      body: JSON.stringify({
        type: EVENT_TYPES[event],
        timestamp: now,
        data: { ...data, ...(accountId !== null && { accountId: globalIdOf('Account', accountId) }) },
      }),
      status: 'PENDING',
      nextAttemptAt: now,
      createdAt: now,
    }));
    await insertRows(transaction, 'WebhookDelivery', rows);
  }
}
