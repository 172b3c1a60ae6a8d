import { z } from 'zod';
import {
  checkFillOptions,
  filledFile,
  withFillThreshold,
  type FillOptions,
} from '../../../formats/fill/fill-file.js';
import type { Bytes } from '../../../formats/streams/decode-text.js';
import { classifiedRows, isTable } from '../../../formats/documents/classified-rows.js';
import type { AnsweringModel, RowAnswer } from '../../../formats/documents/row-answers.js';
import type { FileOptions } from '../../../formats/documents/read-documents.js';
import { withProgress } from '../../../formats/streams/sources.js';
import type { Viewer } from '../../access/scopes.js';
import type { Database } from '../../database/database.js';
import type { Job } from '../../database/generated/client.js';
import { found, PlatformError } from '../../base/errors.js';
import { openStoredFile, storeFile } from '../../database/stored-files.js';
import { findJob } from '../../jobs/jobs.js';
import { readingUpload } from '../../jobs/uploads.js';
import { requireModel } from '../models/references.js';
import { submitUploadForModel } from './submit-upload.js';
import { labelTest } from '../corpora/resolve-labels.js';
import { attributeNamesFor, classifyTexts } from './classify-texts.js';
import type { Classification, TreeAnswerOptions } from './classification.js';
import { isOpen, type Tree } from '../../caches/tree.js';
import type { Services } from '../../caches/services.js';
import type { ServicesWithQueue } from '../../jobs/queue.js';
import { storedAs } from '../../database/json-column.js';
import { defineJob, type JobContext, type JobWith } from '../../jobs/job-definition.js';
import { FILE_REPORT, fileOptionsV1, fileOptionsV2 } from '../../jobs/stored-json.js';
import { fileReportOf, type FileReport } from '../../jobs/file-report.js';

export interface FileToClassify {
  readonly options: FileOptions;
  readonly answerOptions: TreeAnswerOptions;
  /** Without it, the answers go into added columns. */
  readonly fill?: FillOptions;
}

const answerOptionsV1 = z.object({
  minProbability: z.number().optional(),
  targetPrecision: z.number().optional(),
  within: z.array(z.int()).optional(),
});

const fillOptionsV1 = z.object({
  columns: z.array(z.string()),
  overwrite: z.boolean().optional(),
  parents: z.boolean().optional(),
  value: z.enum(['PATH', 'ID']).optional(),
});

const FILE_TO_CLASSIFY = storedAs(z.object({ options: fileOptionsV1, wishes: answerOptionsV1 }))
  .upgrade(
    z.object({ options: fileOptionsV2, answerOptions: answerOptionsV1, fill: fillOptionsV1.optional() }),
    ({ options, wishes }) => ({
      options,
      answerOptions: wishes,
    }),
  )
  .column<FileToClassify>('Job.input of a file classification');

export const fileClassificationJob = defineJob({
  kind: 'CLASSIFY_FILE',
  lane: 'uploads',
  input: FILE_TO_CLASSIFY,
  report: FILE_REPORT,
  handler: { run: runFileClassification },
});

const ownIdsIn = ({ categories }: Tree) => new Set(categories.flatMap(({ externalId }) => externalId ?? []));

export async function submitFileToClassify(
  services: ServicesWithQueue,
  { accountId, model, ...input }: FileToClassify & { accountId: number; model: string },
  upload: Bytes,
): Promise<Job> {
  if (input.fill) {
    const { taxonomyId } = await requireModel(services.database.read, model);
    checkFillOptions(input.fill, ownIdsIn(await services.trees.tree(taxonomyId)));
  }
  return submitUploadForModel(services, fileClassificationJob, { accountId, model, input }, upload);
}

function rowAnswer({
  category,
  probability,
  abstention,
  fallback,
  categories,
  basis,
  measured,
  rule,
}: Classification): RowAnswer {
  return {
    categories: categories.map((each) => each.category),
    probability,
    abstention,
    fallback: fallback && { ...fallback.category, assignable: isOpen(fallback.category) },
    basis,
    measured,
    rule: rule?.name ?? null,
    category,
  };
}

async function runFileClassification(
  services: Services,
  job: JobWith<FileToClassify>,
  context: JobContext<FileReport>,
) {
  const { database, models } = services;
  const { options, answerOptions, fill } = job.input;
  const model = found(
    await database.read.model.findUnique({ where: { id: job.modelId as number } }),
    'model',
  );
  const { trained } = await models.load(model.id);
  const tree = await services.trees.tree(model.taxonomyId);
  const answering: AnsweringModel = {
    hasTopics: trained.topics !== null,
    answersByName: trained.names !== null,
    hasRules: (await services.rules.book(model.taxonomyId)).rules.length > 0,
    ownIds: ownIdsIn(tree),
    knows: labelTest(tree),
    async answer(texts) {
      context.signal.throwIfAborted();
      const { answers } = await classifyTexts(services, model, texts, {
        ...withFillThreshold(fill, answerOptions),
        top: 1,
        accountIds: job.accountId ?? undefined,
      });
      return answers.map(rowAnswer);
    },
  };
  const learntAttributes = await attributeNamesFor(services, model);
  return readingUpload(services, job, context, ({ source, maxBytes, report }) => {
    const bytes = withProgress(source, (fraction) => context.onProgress({ fraction, stage: 'Classifying' }));
    const input = { source: bytes, options, maxBytes, report, learntAttributes };
    async function* withAddedColumns() {
      for await (const text of classifiedRows(input, answering)) yield Buffer.from(text);
    }
    return storeFile(database, fill ? filledFile(input, fill, answering) : withAddedColumns(), ({ id }) =>
      context.commit(() =>
        Promise.resolve({ resultId: id, warnings: report.warnings(), report: fileReportOf(report) }),
      ),
    );
  });
}

/** A filled file keeps its format. One with added columns is CSV or JSON Lines. */
function extensionOf({ format, fill }: FileReport) {
  if (!fill) return isTable({ format }) ? 'csv' : 'jsonl';
  if (format === 'CSV') return fill.delimiter === '\t' ? 'tsv' : 'csv';
  return format === 'EXCEL' ? 'xlsx' : format === 'XML' ? 'xml' : format === 'JSON' ? 'json' : 'jsonl';
}

export async function classifiedFile(database: Database, viewer: Viewer, jobId: number) {
  const { resultId, report, kind, status } = found(
    await findJob(database.read, viewer, jobId),
    'job',
    'jobId',
  );
  if (resultId === null) {
    const reason = kind === 'CLASSIFY_FILE' ? `it is ${status}` : 'it does not classify a file';
    throw new PlatformError('NOT_FOUND', `The job has no result file: ${reason}.`, 'jobId');
  }
  const stored = FILE_REPORT.read(report);
  return {
    extension: extensionOf(stored),
    encoding: stored.fill?.encoding,
    bytes: (await openStoredFile(database, resultId)).bytes,
  } as const;
}
