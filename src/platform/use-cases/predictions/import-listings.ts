// Stores a file's rows as an account's listings, as `createPredictions` does for a batch.
import { z } from 'zod';
import { inBatches, inputLength } from '../../../engine/base.js';
import { isBlank } from '../../../formats/base/document-fields.js';
import { FormatError, quote } from '../../../formats/base/errors.js';
import { readRows, type FileOptions, type InputFile } from '../../../formats/documents/read-documents.js';
import { ReadReport } from '../../../formats/documents/read-report.js';
import type { Bytes } from '../../../formats/streams/decode-text.js';
import { withProgress } from '../../../formats/streams/sources.js';
import { found } from '../../base/errors.js';
import type { Services } from '../../caches/services.js';
import type { Job } from '../../database/generated/client.js';
import { storedAs } from '../../database/json-column.js';
import { openStoredFile } from '../../database/stored-files.js';
import { fileReportOf, type FileReport } from '../../jobs/file-report.js';
import { defineJob, type JobContext, type JobWith } from '../../jobs/job-definition.js';
import type { ServicesWithQueue } from '../../jobs/queue.js';
import { FILE_REPORT, fileOptionsV2 } from '../../jobs/stored-json.js';
import { readingUpload } from '../../jobs/uploads.js';
import { cleanListing, type CleanListing } from '../listings/listing-fields.js';
import type { TreeAnswerOptions } from './classification.js';
import { attributeNamesFor } from './classify-texts.js';
import { fileWithModel } from './create-predictions.js';
import { submitUploadForModel } from './submit-upload.js';

export interface ListingFile {
  readonly options: FileOptions;
  readonly answerOptions: TreeAnswerOptions;
  /** If absent, a stored listing keeps its setting, and a new one is private. */
  readonly published?: boolean;
}

/** A transaction ends at whichever limit comes first, so that other writers soon get the lock. */
const LISTINGS_PER_TRANSACTION = 1000;
const CHARACTERS_PER_TRANSACTION = 1_000_000;
/** The part of the progress that checking the file gets; storing gets the rest. */
const CHECKING_SHARE = 0.1;

export const listingImportJob = defineJob({
  kind: 'IMPORT_LISTINGS',
  lane: 'uploads',
  input: storedAs(
    z.object({
      options: fileOptionsV2,
      answerOptions: z.object({
        minProbability: z.number().optional(),
        targetPrecision: z.number().optional(),
        within: z.array(z.int()).optional(),
      }),
      published: z.boolean().optional(),
    }),
  ).column<ListingFile>('Job.input of a listing import'),
  report: FILE_REPORT,
  waitsFor: (earlier, job) =>
    [job.kind, 'ERASE_LISTINGS'].includes(earlier.kind) && earlier.accountId === job.accountId,
  handler: { run: importListings },
});

export function submitListingFile(
  services: ServicesWithQueue,
  { accountId, model, ...input }: ListingFile & { accountId: number; model: string },
  upload: Bytes,
): Promise<Job> {
  return submitUploadForModel(services, listingImportJob, { accountId, model, input }, upload);
}

/** Reads the whole file, so that one which is refused stores nothing. Returns the numbers of the rows to store. */
async function usableRows(file: InputFile, signal: AbortSignal): Promise<Set<number>> {
  const { report } = file;
  const byId = new Map<string, { number: number; line: number }>();
  let number = 0;
  for await (const { document } of readRows(file, false)) {
    signal.throwIfAborted();
    number++;
    if (!document) continue;
    const { externalId, line } = document;
    if (externalId === null)
      report.skip(
        line,
        new FormatError('INVALID_FILE', 'It has no id. Name the column of ids with the parameter id.'),
      );
    else if (isBlank(document)) report.skip(line, new FormatError('INVALID_FILE', 'It has no text.'));
    else {
      const earlier = byId.get(externalId);
      if (earlier)
        report.setAside(earlier.line, `Line ${line} has the same id, ${quote(externalId)}, and replaces it.`);
      byId.set(externalId, { number, line });
    }
  }
  report.checkUsable();
  return new Set(Array.from(byId.values(), (row) => row.number));
}

async function* listingsIn(file: InputFile, numbers: ReadonlySet<number>, published?: boolean) {
  let number = 0;
  for await (const { document } of readRows(file, false))
    if (numbers.has(++number) && document)
      yield cleanListing({
        ...document,
        externalId: document.externalId as string,
        attributes: document.attributes ?? undefined,
        published,
      });
}

const weightOf = (listing: CleanListing): number =>
  Math.max(1, (inputLength(listing) * LISTINGS_PER_TRANSACTION) / CHARACTERS_PER_TRANSACTION);

async function importListings(
  services: Services,
  job: JobWith<ListingFile>,
  context: JobContext<FileReport>,
) {
  const { database } = services;
  const { options, answerOptions, published } = job.input;
  const model = found(await database.read.model.findUnique({ where: { id: job.modelId ?? 0 } }), 'model');
  const learntAttributes = await attributeNamesFor(services, model);
  const accountId = job.accountId ?? 0;
  const progress = (stage: string, from: number, to: number) => (read: number) =>
    context.onProgress({ fraction: from + read * (to - from), stage });

  return readingUpload(services, job, context, async ({ source, maxBytes, report }) => {
    const checking = withProgress(source, progress('Checking the file', 0, CHECKING_SHARE));
    const numbers = await usableRows(
      { source: checking, options, maxBytes, report, learntAttributes },
      context.signal,
    );

    const upload = await openStoredFile(database, job.uploadId as number);
    const storing = withProgress(upload, progress('Storing listings', CHECKING_SHARE, 1));
    const all = listingsIn(
      { source: storing, options, maxBytes, report: new ReadReport(), learntAttributes },
      numbers,
      published,
    );
    let addedCount = 0;
    for await (const listings of inBatches(all, LISTINGS_PER_TRANSACTION, weightOf)) {
      context.signal.throwIfAborted();
      const where = {
        accountId,
        taxonomyId: model.taxonomyId,
        externalId: { in: listings.map((each) => each.externalId) },
      };
      addedCount += listings.length - (await database.read.listing.count({ where }));
      const filing = { accountId, model, listings, answerOptions, write: context.save };
      await fileWithModel(services, filing, () => Promise.resolve());
    }
    const counts = { addedCount, replacedCount: numbers.size - addedCount };
    return context.commit(() =>
      Promise.resolve({ warnings: report.warnings(), report: { ...fileReportOf(report), ...counts } }),
    );
  });
}
