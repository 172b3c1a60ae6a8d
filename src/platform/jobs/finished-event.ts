import { globalIdOf } from '../base/global-id.js';
import type { Transaction } from '../database/database.js';
import { announce } from '../webhooks/events.js';

/** Call it once the job's row has its last status. */
export function announceFinished(transaction: Transaction, id: number): Promise<void> {
  return announce(transaction, 'JOB_FINISHED', async () => {
    const { accountId, kind, status, errorCode } = await transaction.job.findUniqueOrThrow({ where: { id } });
    return [
      { accountId, subject: ['job', id], data: { jobId: globalIdOf('Job', id), kind, status, errorCode } },
    ];
  });
}
