import { cleanName } from '../../formats/names.js';
import type { Database } from '../database/database.js';
import type { Job } from '../database/generated/client.js';
import { PlatformError } from '../errors.js';
import { readStoredFile, storeFile } from '../files/stored-files.js';
import { submitJob } from '../jobs/jobs.js';
import type { Task } from '../jobs/task.js';
import type { Platform } from '../platform.js';
import { findCorpus } from './corpora.js';
import { importFile } from './import-file.js';

type ImportInput = { corpusName: string; size: number };

/** Stores the upload first, so that the job can run again after a restart. */
export function submitImport(
  platform: Platform,
  corpus: string,
  upload: AsyncIterable<Uint8Array>,
): Promise<Job> {
  const corpusName = cleanName(corpus, 'corpus');
  return storeFile(platform.database, upload, ({ id, size }) => {
    if (size === 0)
      throw new PlatformError('INVALID_INPUT', 'The request is empty. Send the file as its body.');
    return submitJob(platform, async (transaction) => ({
      kind: 'IMPORT',
      input: { corpusName, size } satisfies ImportInput,
      corpusId: (await findCorpus(transaction, corpusName))?.id,
      uploadId: id,
    }));
  });
}

export function runImportJob(database: Database, job: Job, task: Task) {
  const { corpusName, size } = job.input as ImportInput;
  return importFile(
    database,
    corpusName,
    { bytes: readStoredFile(database, job.uploadId as number), size },
    task,
  );
}
