// The work that no request starts: sending webhooks' deliveries, and queuing scheduled retrainings.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Configuration } from '../base/configuration.js';
import type { Database } from '../database/database.js';
import { queueDueRetrainings } from '../use-cases/retraining/schedules.js';
import { Dispatcher } from '../webhooks/dispatcher.js';
import { deleteOldDeliveries } from '../webhooks/webhooks.js';

const TICK_MS = 1000;
const TICKS_PER_CLEAN_UP = 3600;

/** Runs until `stop` aborts. The database decides what is due, so any number of processes may run it. */
export async function runClock(
  { database, configuration, log }: { database: Database; configuration: Configuration; log: Logger },
  enqueue: () => Promise<void>,
  stop: AbortSignal,
): Promise<void> {
  const dispatcher = new Dispatcher(database, configuration, stop, log);
  for (
    let tick = 1, isFailing = false;
    await sleep(TICK_MS, true, { signal: stop }).catch(() => false);
    tick++
  ) {
    try {
      await dispatcher.startDue();
      if (await queueDueRetrainings(database)) await enqueue();
      if (tick % TICKS_PER_CLEAN_UP === 0) await deleteOldDeliveries(database);
      isFailing = false;
    } catch (error) {
      if (!isFailing) log.warn({ err: error }, 'Webhooks and schedules wait for the database');
      isFailing = true;
    }
  }
  await dispatcher.settle();
}
