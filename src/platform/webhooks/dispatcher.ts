// Sends the deliveries that are due. Each webhook has its own turns, in one process at a time, so none waits for another.
import type { Logger } from 'pino';
import type { Configuration } from '../base/configuration.js';
import type { Database } from '../database/database.js';
import type { Webhook, WebhookDelivery } from '../database/generated/client.js';
import { Sender, TIMEOUT_SECONDS, type Attempt } from './sender.js';

const DELIVERIES_PER_TURN = 100;
/** A turn starts no request after this long. */
const TURN_MS = 2000;
/** After this long, another process takes over from one that has died. */
const LEASE_MS = TURN_MS + 2 * TIMEOUT_SECONDS * 1000;

type Attempted = readonly [WebhookDelivery, Attempt];

export class Dispatcher {
  readonly #sender: Sender;
  readonly #working = new Map<number, Promise<void>>();

  constructor(
    private readonly database: Database,
    private readonly configuration: Configuration,
    private readonly stop: AbortSignal,
    private readonly log: Logger,
  ) {
    this.#sender = new Sender(configuration);
  }

  /** Starts sending to each webhook that has deliveries due, and waits for none. */
  async startDue(): Promise<void> {
    const now = new Date();
    const where = { busyUntil: { lte: now }, deliveries: { some: { nextAttemptAt: { lte: now } } } };
    for (const webhook of await this.database.read.webhook.findMany({ where })) {
      if (this.#working.has(webhook.id)) continue;
      const work = this.#drain(webhook)
        .catch((error: unknown) =>
          this.log.warn({ err: error }, 'A webhook’s deliveries could not be read or stored'),
        )
        .finally(() => this.#working.delete(webhook.id));
      this.#working.set(webhook.id, work);
    }
  }

  /** Once `stop` has aborted: waits until all turns have been handed back. */
  async settle(): Promise<void> {
    await Promise.all(this.#working.values());
  }

  async #drain(webhook: Webhook): Promise<void> {
    for (let isTaking = true; isTaking && !this.stop.aborted;) {
      const due = await this.#lease(webhook);
      if (!due) return;
      const attempted = await this.#sendSome(webhook, due);
      const hasFailed = attempted.some(([, { error }]) => error !== null);
      await this.#record(webhook, attempted);
      isTaking = attempted.length > 0 && !hasFailed;
    }
  }

  /** Null if another process has the webhook. */
  #lease({ id }: Webhook): Promise<WebhookDelivery[] | null> {
    return this.database.append(async (transaction) => {
      const now = new Date();
      const data = { busyUntil: new Date(now.getTime() + LEASE_MS) };
      const { count } = await transaction.webhook.updateMany({
        where: { id, busyUntil: { lte: now } },
        data,
      });
      if (count === 0) return null;
      return transaction.webhookDelivery.findMany({
        where: { webhookId: id, nextAttemptAt: { lte: now } },
        orderBy: [{ nextAttemptAt: 'asc' }, { id: 'asc' }],
        take: DELIVERIES_PER_TURN,
      });
    });
  }

  /** A receiver that cannot be reached ends the turn, so that it gets one request at a time until it is back. */
  async #sendSome(webhook: Webhook, due: readonly WebhookDelivery[]): Promise<Attempted[]> {
    const end = Date.now() + TURN_MS;
    const attempted: Attempted[] = [];
    for (const delivery of due) {
      const attempt = await this.#sender.send(webhook, delivery, this.stop);
      if (this.stop.aborted && attempt.error !== null) break;
      attempted.push([delivery, attempt]);
      if (attempt.responseStatus === null || Date.now() > end) break;
    }
    return attempted;
  }

  #record({ id }: Webhook, attempted: readonly Attempted[]): Promise<void> {
    return this.database.append(async (transaction) => {
      const now = new Date();
      // First, as when the webhook is deleted, so that the two cannot wait for each other's rows.
      await transaction.webhook.updateMany({ where: { id }, data: { busyUntil: now } });
      for (const [delivery, attempt] of attempted) {
        const pause =
          attempt.error === null ? undefined : this.configuration.webhookPauses.at(delivery.attemptCount);
        await transaction.webhookDelivery.updateMany({
          // A delivery that was sent again meanwhile has another time, and stays due.
          where: { id: delivery.id, nextAttemptAt: delivery.nextAttemptAt },
          data: {
            ...attempt,
            status: attempt.error === null ? 'DELIVERED' : pause === undefined ? 'FAILED' : 'PENDING',
            attemptCount: { increment: 1 },
            lastAttemptAt: now,
            nextAttemptAt: pause === undefined ? null : new Date(now.getTime() + pause * 1000),
          },
        });
      }
    });
  }
}
