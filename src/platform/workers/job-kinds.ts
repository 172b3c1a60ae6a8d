import type { Database } from '../database/database.js';
import type { Job, JobKind } from '../database/generated/client.js';
import type { FileReport } from '../jobs/file-report.js';
import type { JobDefinition } from '../jobs/job-definition.js';
import type { Lane } from '../jobs/queue.js';
import { importJob, importPreviewJob } from '../use-cases/corpora/import-job.js';
import { labelCheckJob } from '../use-cases/corpora/label-checks.js';
import { experimentJob } from '../use-cases/experiments/experiment-job.js';
import { erasureJob } from '../use-cases/listings/erase-listings.js';
import { retrainingJob } from '../use-cases/retraining/retraining-job.js';
import { modelUploadJob } from '../use-cases/models/model-files.js';
import { thresholdFitJob } from '../use-cases/models/thresholds.js';
import { trainingJob } from '../use-cases/models/training-job.js';
import { fileClassificationJob } from '../use-cases/predictions/classify-file.js';
import { listingImportJob } from '../use-cases/predictions/import-listings.js';
import { reclassificationJob } from '../use-cases/reclassifications/reclassify-job.js';

/** The type asks for an entry for each member of the enum `JobKind` in `prisma/schema.prisma`. */
export const JOB_KINDS: { readonly [Kind in JobKind]: JobDefinition<Kind, unknown, FileReport> } = {
  IMPORT: importJob,
  PREVIEW_IMPORT: importPreviewJob,
  TRAIN: trainingJob,
  EXPERIMENT: experimentJob,
  CLASSIFY_FILE: fileClassificationJob,
  RECLASSIFY: reclassificationJob,
  CHECK_LABELS: labelCheckJob,
  FIT_THRESHOLDS: thresholdFitJob,
  UPLOAD_MODEL: modelUploadJob,
  IMPORT_LISTINGS: listingImportJob,
  ERASE_LISTINGS: erasureJob,
  RETRAIN: retrainingJob,
};

export function kindsIn(lane: Lane): JobKind[] {
  return Object.values(JOB_KINDS).flatMap((definition) => (definition.lane === lane ? definition.kind : []));
}

export function reportOf({ kind, report }: Job): FileReport | null {
  return report === null ? null : (JOB_KINDS[kind].report?.read(report) ?? null);
}

/** Whether an earlier job that this one waits for is unfinished. */
export async function mustWait({ read }: Database, job: Job): Promise<boolean> {
  const { waitsFor } = JOB_KINDS[job.kind];
  if (!waitsFor) return false;
  const earlier = await read.job.findMany({
    where: { status: { in: ['QUEUED', 'RUNNING'] }, id: { lt: job.id } },
  });
  return earlier.some((other) => {
    try {
      return waitsFor(other, job);
    } catch {
      // One of the two inputs cannot be read. That job fails with the reason when it runs, so the order is kept until then.
      return true;
    }
  });
}
