import { z } from 'zod';
import { EngineError } from '../../../engine/base.js';
import { checkCorpusSize, dependsOnCorpusSize } from '../../../engine/train.js';
import { resolveSettings } from '../../../engine/settings.js';
import { requireAllowedName } from '../../access/key-limits.js';
import { requireAllowedEncoder, type Services } from '../../caches/services.js';
import type { Job } from '../../database/generated/client.js';
import { found, PlatformError } from '../../base/errors.js';
import { submitJob } from '../../jobs/jobs.js';
import { trainModel, type TrainingRequest } from './train-model.js';
import type { ServicesWithQueue } from '../../jobs/queue.js';
import { cleanModelName } from '../../base/model-name.js';
import { storedAs } from '../../database/json-column.js';
import { defineJob, isImport } from '../../jobs/job-definition.js';
import { givenSettings } from '../../jobs/stored-json.js';

type TrainingInput = Omit<TrainingRequest, 'corpusId'> & { readonly hasCorpus?: boolean };

export const trainingJob = defineJob({
  kind: 'TRAIN',
  lane: 'ordered',
  input: storedAs(
    z.object({
      name: z.string(),
      settings: givenSettings,
      taxonomyId: z.int().optional(),
      hasCorpus: z.boolean().optional(),
    }),
  ).column<TrainingInput>('Job.input of a training'),
  waitsFor: isImport,
  handler: {
    run: (services, { input: { hasCorpus, ...input }, corpusId }, context) => {
      // A deleted corpus leaves its jobs without one.
      if (hasCorpus || input.taxonomyId === undefined) found(corpusId, 'corpus', 'corpusId');
      return trainModel(services, { ...input, corpusId: corpusId ?? undefined }, context);
    },
  },
});

async function checkSettings(
  { database, configuration }: Services,
  corpusId: number | undefined,
  given: unknown,
): Promise<void> {
  try {
    const settings = resolveSettings(given);
    requireAllowedEncoder(configuration, settings);
    if (corpusId === undefined || !dependsOnCorpusSize(settings)) return;
    const sizes = await database.read.documentLabel.groupBy({
      by: 'categoryId',
      where: { corpusId, position: 0 },
      _count: true,
    });
    checkCorpusSize(
      sizes.reduce((sum, { _count }) => sum + _count, 0),
      sizes.length,
      settings,
    );
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    throw new EngineError(error.code, error.message, error.field ? `settings.${error.field}` : 'settings');
  }
}

/**
 * Bad settings, or a corpus too large for them, are refused at once. Other checks wait for the job, since an import may
 * be queued ahead of it.
 */
export async function submitTraining(
  services: ServicesWithQueue,
  { corpusId, taxonomyId, name, settings }: TrainingRequest,
): Promise<Job> {
  if ((corpusId ?? taxonomyId) === undefined)
    throw new PlatformError('INVALID_INPUT', 'Give a corpusId, a taxonomyId or both.', 'corpusId');
  const ofListings = taxonomyId !== undefined && { taxonomyId, hasCorpus: corpusId !== undefined };
  const input = { name: cleanModelName(name), settings, ...ofListings };
  requireAllowedName(services.database.read, 'models', input.name);
  await checkSettings(services, corpusId, settings);
  return submitJob(services, trainingJob, async (transaction) => {
    const corpus =
      corpusId === undefined
        ? null
        : found(await transaction.corpus.findUnique({ where: { id: corpusId } }), 'corpus', 'corpusId');
    if (taxonomyId !== undefined) {
      found(await transaction.taxonomy.findUnique({ where: { id: taxonomyId } }), 'taxonomy', 'taxonomyId');
      if (corpus && corpus.taxonomyId !== taxonomyId)
        throw new PlatformError(
          'INVALID_INPUT',
          'The corpus does not belong to that taxonomy.',
          'taxonomyId',
        );
    }
    return { corpusId, input };
  });
}
