import { EngineError } from '../../engine/errors.js';
import { resolveSettings } from '../../engine/settings.js';
import type { Database } from '../database/database.js';
import type { Job } from '../database/generated/client.js';
import { found } from '../errors.js';
import { submitJob } from '../jobs/jobs.js';
import type { Task } from '../jobs/task.js';
import type { Platform } from '../platform.js';
import { cleanModelName } from './references.js';
import { type TrainingRequest, trainModel } from './train-model.js';

type TrainingInput = Omit<TrainingRequest, 'corpusId'>;

function checkSettings(settings: unknown): void {
  try {
    resolveSettings(settings);
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    throw new EngineError(error.code, error.message, error.field ? `settings.${error.field}` : 'settings');
  }
}

/** The documents are judged only when the job runs, since an import may be queued ahead of it. */
export function submitTraining(
  platform: Platform,
  { corpusId, name, settings }: TrainingRequest,
): Promise<Job> {
  const input = { name: cleanModelName(name), settings } satisfies TrainingInput;
  checkSettings(settings);
  return submitJob(platform, async (transaction) => {
    found(await transaction.corpus.findUnique({ where: { id: corpusId } }), 'corpus', 'corpusId');
    return { kind: 'TRAIN', corpusId, input };
  });
}

export function runTrainingJob(database: Database, job: Job, task: Task) {
  return trainModel(database, { ...(job.input as TrainingInput), corpusId: job.corpusId as number }, task);
}
