import { runImportJob, runImportPreview } from '../corpora/import-job.js';
import { runLabelCheck } from '../corpora/label-checks.js';
import type { Job, JobKind } from '../database/generated/client.js';
import { runExperimentJob } from '../experiments/experiment-job.js';
import { runModelUpload } from '../models/model-files.js';
import { runThresholdFit } from '../models/thresholds.js';
import { runTrainingJob } from '../models/training-job.js';
import type { Services } from '../platform.js';
import { runFileClassification } from '../predictions/classify-file.js';
import { runReclassification } from '../reclassifications/reclassify-job.js';
import type { Task } from './task.js';

export const HANDLERS: Record<JobKind, (services: Services, job: Job, task: Task) => Promise<unknown>> = {
  IMPORT: runImportJob,
  PREVIEW_IMPORT: runImportPreview,
  TRAIN: runTrainingJob,
  EXPERIMENT: runExperimentJob,
  CLASSIFY_FILE: runFileClassification,
  RECLASSIFY: runReclassification,
  CHECK_LABELS: runLabelCheck,
  FIT_THRESHOLDS: runThresholdFit,
  UPLOAD_MODEL: runModelUpload,
};
