import type { Bytes } from '../../formats/decode-text.js';
import { classifiedRows, isTable, type RowAnswer } from '../../formats/documents/classified-rows.js';
import type { FileOptions } from '../../formats/documents/read-documents.js';
import type { ReadReport } from '../../formats/documents/read-report.js';
import { withProgress } from '../../formats/sized-bytes.js';
import type { Viewer } from '../access/scopes.js';
import { asJson, type Database } from '../database/database.js';
import type { Job } from '../database/generated/client.js';
import { found, PlatformError } from '../errors.js';
import { openStoredFile, storeFile } from '../files/stored-files.js';
import { findJob, submitUpload } from '../jobs/jobs.js';
import type { Task } from '../jobs/task.js';
import { readingUpload } from '../jobs/uploads.js';
import { requireModel } from '../models/references.js';
import type { Platform, Services } from '../platform.js';
import { classifyTexts, type Classification, type Wishes } from './classify-texts.js';

export interface FileToClassify {
  readonly options: FileOptions;
  readonly wishes: Wishes;
}

/** The version is fixed now, so a promotion does not change it halfway. */
export async function submitFileToClassify(
  platform: Platform,
  { accountId, model: reference, ...input }: FileToClassify & { accountId: number; model: string },
  upload: Bytes,
): Promise<Job> {
  const model = await requireModel(platform.database.read, reference);
  // Wishes that cannot be met are refused before the file is sent.
  await classifyTexts(platform, model, [], { ...input.wishes, top: 1 });
  return submitUpload(platform, upload, async (transaction) => {
    found(await transaction.model.findUnique({ where: { id: model.id } }), 'model', 'model');
    return { kind: 'CLASSIFY_FILE', modelId: model.id, accountId, input: asJson(input) };
  });
}

function rowAnswer(
  { category, probability, abstention, fallback, categories }: Classification,
  isMultiLabel: boolean,
): RowAnswer {
  return {
    category: category?.path ?? null,
    probability,
    abstention,
    fallback: fallback?.category.path ?? null,
    ...(isMultiLabel && { categories: categories.map((each) => each.category.path) }),
  };
}

export async function runFileClassification(services: Services, job: Job, task: Task) {
  const { database, models } = services;
  const { options, wishes } = job.input as unknown as FileToClassify;
  const model = found(
    await database.read.model.findUnique({ where: { id: job.modelId as number } }),
    'model',
  );
  const { multiLabel } = (await models.load(model.id)).classifier.settings;
  return readingUpload(services, job, task, ({ source, maxBytes, report }) => {
    const bytes = withProgress(source, (fraction) => task.onProgress({ fraction, stage: 'Classifying' }));
    const lines = classifiedRows({ source: bytes, options, maxBytes, report }, async (texts) => {
      task.signal.throwIfAborted();
      const { answers } = await classifyTexts(services, model, texts, { ...wishes, top: 1 });
      return answers.map((answer) => rowAnswer(answer, multiLabel));
    });
    async function* encoded() {
      for await (const text of lines) yield Buffer.from(text);
    }
    return storeFile(database, encoded(), ({ id }) =>
      task.commit(() => Promise.resolve({ resultId: id, warnings: report.warnings(), report })),
    );
  });
}

export async function classifiedFile(database: Database, viewer: Viewer, jobId: number) {
  const { resultId, report, kind, status } = found(
    await findJob(database.read, viewer, jobId),
    'job',
    'jobId',
  );
  if (resultId === null) {
    const reason = kind === 'CLASSIFY_FILE' ? `it is ${status}` : 'it does not classify one';
    throw new PlatformError('NOT_FOUND', `The job has no file to give: ${reason}.`, 'jobId');
  }
  return {
    isCsv: isTable(report as Pick<ReadReport, 'format'>),
    bytes: (await openStoredFile(database, resultId)).bytes,
  };
}
