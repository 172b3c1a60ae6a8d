import type { Bytes } from '../../formats/decode-text.js';
import type { FileOptions } from '../../formats/documents/read-documents.js';
import { cleanName } from '../../formats/names.js';
import { asJson } from '../database/database.js';
import type { Job } from '../database/generated/client.js';
import { submitUpload } from '../jobs/jobs.js';
import type { Task } from '../jobs/task.js';
import { readingUpload } from '../jobs/uploads.js';
import type { Platform, Services } from '../platform.js';
import { findCorpus } from './corpora.js';
import { importFile, previewImport } from './import-file.js';

export interface ImportInput {
  readonly corpus: string;
  readonly options: FileOptions;
}

export function submitImport(
  platform: Platform,
  given: ImportInput,
  isDryRun: boolean,
  upload: Bytes,
): Promise<Job> {
  const input = { ...given, corpus: cleanName(given.corpus, 'corpus') };
  return submitUpload(platform, upload, async (transaction) => ({
    kind: isDryRun ? 'PREVIEW_IMPORT' : 'IMPORT',
    input: asJson(input),
    corpusId: (await findCorpus(transaction, input.corpus))?.id,
  }));
}

export function runImportJob(services: Services, job: Job, task: Task) {
  const input = job.input as unknown as ImportInput;
  return readingUpload(services, job, task, (upload) =>
    importFile(services.database, { ...input, ...upload }, task),
  );
}

export function runImportPreview(services: Services, job: Job, task: Task) {
  const input = job.input as unknown as ImportInput;
  return readingUpload(services, job, task, async (upload) => {
    const report = await previewImport(services.database, { ...input, ...upload }, task);
    return task.commit(() => Promise.resolve({ warnings: report.warnings(), report }));
  });
}
