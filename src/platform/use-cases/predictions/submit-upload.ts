import type { Bytes } from '../../../formats/streams/decode-text.js';
import { found } from '../../base/errors.js';
import type { Job, JobKind } from '../../database/generated/client.js';
import type { FileReport } from '../../jobs/file-report.js';
import type { JobDefinition } from '../../jobs/job-definition.js';
import { submitUpload } from '../../jobs/jobs.js';
import type { ServicesWithQueue } from '../../jobs/queue.js';
import { requireModel } from '../models/references.js';
import { classifyTexts } from './classify-texts.js';
import type { TreeAnswerOptions } from './classification.js';

/**
 * Queues an account's job that classifies an upload. The model reference is resolved now, so that a promotion cannot
 * change the version halfway through the file.
 */
export async function submitUploadForModel<Input extends { answerOptions: TreeAnswerOptions }>(
  services: ServicesWithQueue,
  definition: JobDefinition<JobKind, Input, FileReport>,
  { accountId, model: reference, input }: { accountId: number; model: string; input: Input },
  upload: Bytes,
): Promise<Job> {
  const model = await requireModel(services.database.read, reference);
  // Answer options that the model cannot meet are refused before the file is sent.
  await classifyTexts(services, model, [], { ...input.answerOptions, top: 1 });
  return submitUpload(services, definition, upload, async (transaction) => {
    found(await transaction.model.findUnique({ where: { id: model.id } }), 'model', 'model');
    return { modelId: model.id, accountId, input };
  });
}
