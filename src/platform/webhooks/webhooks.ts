import { randomBytes } from 'node:crypto';
import { quote } from '../../formats/base/errors.js';
import { checkLimit } from '../../formats/base/limits.js';
import { audit } from '../access/audit.js';
import { may, type Viewer } from '../access/scopes.js';
import { KEY_LIMITS } from '../access/stored-json.js';
import type { Configuration } from '../base/configuration.js';
import { found, PlatformError } from '../base/errors.js';
import { MAX_URL_LENGTH, MAX_WEBHOOKS } from '../base/limits.js';
import { rowsOf } from '../database/collection.js';
import type { Database, Reader } from '../database/database.js';
import type { Prisma, Webhook, WebhookDelivery } from '../database/generated/client.js';
import { STAFF_EVENTS, WEBHOOK_EVENTS, type WebhookEvent } from './events.js';
import { leadsToForbiddenAddress, NOT_PUBLIC } from './sender.js';

export type DeliveryStatus = 'PENDING' | 'DELIVERED' | 'FAILED';

const SECRET_BYTES = 32;
export const KEPT_DAYS = 30;

/** A partner's key may share its account with staff, whose webhooks hold other accounts' events. */
const ownWebhooks = (viewer: Viewer): Prisma.WebhookWhereInput =>
  may(viewer, 'MANAGE') ? {} : { accountId: viewer.accountId, isStaff: false };

async function checkUrl(configuration: Configuration, given: string): Promise<URL> {
  checkLimit('The URL', given.length, 'characters', MAX_URL_LENGTH, 'url');
  const url = URL.canParse(given) ? new URL(given) : null;
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:')
    throw new PlatformError('INVALID_INPUT', `${quote(given)} is no http or https URL.`, 'url');
  if (await leadsToForbiddenAddress(configuration, url.href))
    throw new PlatformError('INVALID_INPUT', NOT_PUBLIC, 'url');
  return url;
}

export async function createWebhook(
  { database, configuration }: { database: Database; configuration: Configuration },
  viewer: Viewer,
  input: { url: string; events: readonly WebhookEvent[]; accountId: number },
): Promise<Webhook> {
  const [{ accountId }, events] = [input, [...new Set(input.events)]];
  const isStaff = may(viewer, 'MANAGE') && accountId === viewer.accountId;
  if (events.length === 0) throw new PlatformError('INVALID_INPUT', 'Name at least one event.', 'events');
  const forStaff = events.find((event) => STAFF_EVENTS.includes(event));
  if (forStaff && !isStaff)
    throw new PlatformError(
      'FORBIDDEN',
      `${forStaff} needs a key with the scope MANAGE, and that key’s own account.`,
    );
  const url = await checkUrl(configuration, input.url);
  return database.write(async (transaction) => {
    const account = found(
      await transaction.account.findUnique({ where: { id: accountId } }),
      'account',
      'accountId',
    );
    checkLimit(
      'The account',
      (await transaction.webhook.count({ where: { accountId } })) + 1,
      'webhooks',
      MAX_WEBHOOKS,
    );
    const webhook = await transaction.webhook.create({
      data: {
        accountId,
        url: url.href,
        secret: `whsec_${randomBytes(SECRET_BYTES).toString('base64')}`,
        events: WEBHOOK_EVENTS.write(events),
        isStaff,
        keyId: viewer.keyId,
        limits: viewer.limits ? KEY_LIMITS.write(viewer.limits) : undefined,
        busyUntil: new Date(0),
      },
    });
    // The rest of a URL may hold a secret.
    await audit(
      transaction,
      'WEBHOOK_CREATED',
      webhook.id,
      `${events.join(', ')} to ${url.origin}, for ${quote(account.name)}`,
    );
    return webhook;
  });
}

export function findWebhook(reader: Reader, viewer: Viewer, id: number): Promise<Webhook | null> {
  return reader.webhook.findFirst({ where: { id, ...ownWebhooks(viewer) } });
}

export function findDelivery(reader: Reader, viewer: Viewer, id: number): Promise<WebhookDelivery | null> {
  return reader.webhookDelivery.findFirst({ where: { id, webhook: ownWebhooks(viewer) } });
}

export function listWebhooks({ read }: Database, viewer: Viewer) {
  return rowsOf<Webhook, Prisma.WebhookWhereInput>(read.webhook, ownWebhooks(viewer), 'asc');
}

export function listDeliveries(
  { read }: Database,
  viewer: Viewer,
  filter: { webhookId?: number; status?: DeliveryStatus },
) {
  const where = { ...filter, webhook: ownWebhooks(viewer) };
  return rowsOf<WebhookDelivery, Prisma.WebhookDeliveryWhereInput>(read.webhookDelivery, where, 'desc');
}

/** Its deliveries go with it, sent or not. */
export async function deleteWebhook(database: Database, viewer: Viewer, id: number): Promise<void> {
  await database.write(async (transaction) => {
    const { url } = found(await findWebhook(transaction, viewer, id), 'webhook');
    await audit(transaction, 'WEBHOOK_DELETED', id, new URL(url).origin);
    await transaction.webhook.delete({ where: { id } });
  });
}

/** The delivery is due at once, with all its attempts before it. */
export function resendDelivery(database: Database, viewer: Viewer, id: number): Promise<WebhookDelivery> {
  return database.write(async (transaction) => {
    found(await findDelivery(transaction, viewer, id), 'delivery');
    return transaction.webhookDelivery.update({
      where: { id },
      data: { status: 'PENDING', attemptCount: 0, nextAttemptAt: new Date() },
    });
  });
}

export async function deleteOldDeliveries(database: Database): Promise<void> {
  const where = { nextAttemptAt: null, lastAttemptAt: { lt: new Date(Date.now() - KEPT_DAYS * 86_400_000) } };
  if (await database.read.webhookDelivery.findFirst({ where }))
    await database.append((transaction) => transaction.webhookDelivery.deleteMany({ where }));
}
