import { CronExpressionParser } from 'cron-parser';
import { tidyName } from '../../../engine/base.js';
import { quote } from '../../../formats/base/errors.js';
import { checkLimit, MAX_NAME_LENGTH } from '../../../formats/base/limits.js';
import { actorOf, audit } from '../../access/audit.js';
import { requireAllowedName } from '../../access/key-limits.js';
import { PlatformError } from '../../base/errors.js';
import { cleanModelName } from '../../base/model-name.js';
import type { Database, Transaction } from '../../database/database.js';
import type { RetrainingSchedule } from '../../database/generated/client.js';
import { addJob } from '../../jobs/jobs.js';
import { checkRetraining, retrainingJob } from './retraining-job.js';

type Timing = Pick<RetrainingSchedule, 'cron' | 'timeZone'>;

const nextRunOf = ({ cron, timeZone }: Timing): Date =>
  CronExpressionParser.parse(cron, { tz: timeZone }).next().toDate();

function checkTiming(given: Timing): Timing & { nextRunAt: Date } {
  const timing = { cron: tidyName(given.cron), timeZone: tidyName(given.timeZone) };
  checkLimit('The cron expression', timing.cron.length, 'characters', MAX_NAME_LENGTH, 'cron');
  checkLimit('The time zone', timing.timeZone.length, 'characters', MAX_NAME_LENGTH, 'timeZone');
  try {
    new Intl.DateTimeFormat('en', { timeZone: timing.timeZone });
  } catch {
    throw new PlatformError(
      'INVALID_INPUT',
      `${quote(timing.timeZone)} is no time zone, such as "Europe/Amsterdam".`,
      'timeZone',
    );
  }
  try {
    if (timing.cron.split(' ').length !== 5) throw new Error('It needs five fields');
    return { ...timing, nextRunAt: nextRunOf(timing) };
  } catch (error) {
    const message = `${quote(timing.cron)} is no cron expression, such as "0 3 * * *". ${(error as Error).message}.`;
    throw new PlatformError('INVALID_INPUT', message, 'cron');
  }
}

/** Replaces any schedule that the name has. */
export function scheduleRetraining(
  database: Database,
  request: Timing & { name: string; testCorpusId?: number },
) {
  const timing = checkTiming(request);
  return database.write(async (transaction) => {
    const { baseline } = await checkRetraining(transaction, request);
    const where = { modelName: baseline.name };
    const data = { ...timing, ...actorOf(transaction), testCorpusId: request.testCorpusId ?? null };
    await audit(
      transaction,
      'SCHEDULE_CHANGED',
      baseline.id,
      `${baseline.name} is retrained at ${quote(timing.cron)}, ${timing.timeZone}`,
    );
    return transaction.retrainingSchedule.upsert({ where, create: { ...where, ...data }, update: data });
  });
}

export async function unscheduleRetraining(database: Database, name: string): Promise<void> {
  const modelName = cleanModelName(name);
  requireAllowedName(database.read, 'models', modelName);
  await database.write(async (transaction) => {
    const { count } = await transaction.retrainingSchedule.deleteMany({ where: { modelName } });
    if (count === 0) throw new PlatformError('NOT_FOUND', `${quote(modelName)} has no schedule.`, 'name');
    const newest = await transaction.model.findFirst({ where: { name: modelName }, orderBy: { id: 'desc' } });
    await audit(transaction, 'SCHEDULE_CHANGED', newest?.id ?? 0, `${modelName} is no longer retrained`);
  });
}

async function queueRun(transaction: Transaction, schedule: RetrainingSchedule): Promise<void> {
  const { modelName: name, testCorpusId, keyId, keyName } = schedule;
  await transaction.retrainingSchedule.update({
    where: { modelName: name },
    data: { nextRunAt: nextRunOf(schedule) },
  });
  const unfinished = await transaction.job.findMany({
    where: { kind: 'RETRAIN', status: { in: ['QUEUED', 'RUNNING'] } },
  });
  if (unfinished.some(({ input }) => retrainingJob.input.read(input).name === name)) return;
  const input = { name, testCorpusId: testCorpusId ?? undefined, needsComparison: true };
  await addJob(transaction, retrainingJob, { input }, { keyId, keyName });
}

/**
 * Any number of processes may call this. A run is queued and its schedule advanced under the write lock, so only one of
 * them queues it. Returns whether any was due.
 */
export async function queueDueRetrainings(database: Database): Promise<boolean> {
  const query = { where: { nextRunAt: { lte: new Date() } } };
  if (!(await database.read.retrainingSchedule.findFirst(query))) return false;
  await database.write(async (transaction) => {
    for (const schedule of await transaction.retrainingSchedule.findMany(query))
      await queueRun(transaction, schedule);
  });
  return true;
}
