import { runImportJob, runImportPreview } from '../corpora/import-job.js';
import { runLabelCheck } from '../corpora/label-checks.js';
import type { Job, JobKind } from '../database/generated/client.js';
import { experimentInParts } from '../experiments/experiment-job.js';
import { runModelUpload } from '../models/model-files.js';
import { runThresholdFit } from '../models/thresholds.js';
import { runTrainingJob } from '../models/training-job.js';
import type { Services } from '../platform.js';
import { runFileClassification } from '../predictions/classify-file.js';
import { reclassificationInParts } from '../reclassifications/reclassify-job.js';
import type { Step, Task, WorkInParts } from './task.js';

const HANDLERS: Record<
  JobKind,
  WorkInParts | ((services: Services, job: Job, task: Task) => Promise<unknown>)
> = {
  IMPORT: runImportJob,
  PREVIEW_IMPORT: runImportPreview,
  TRAIN: runTrainingJob,
  EXPERIMENT: experimentInParts,
  CLASSIFY_FILE: runFileClassification,
  RECLASSIFY: reclassificationInParts,
  CHECK_LABELS: runLabelCheck,
  FIT_THRESHOLDS: runThresholdFit,
  UPLOAD_MODEL: runModelUpload,
};

/** Returns the parts that remain, which only the start of work in parts has. */
export async function runStep(
  services: Services,
  job: Job,
  task: Task,
  step: Step,
): Promise<number[] | undefined> {
  const handler = HANDLERS[job.kind];
  if (typeof handler === 'function') await handler(services, job, task);
  else if (step === 'start') return handler.plan(services, job, task);
  else if (step === 'finish') await handler.finish(services, job, task);
  else await handler.runPart(services, job, task, step.part);
  return undefined;
}
