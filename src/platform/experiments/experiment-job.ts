import { collect } from '../../engine/document.js';
import { planTrials, runTrial, type ExperimentDesign } from '../../engine/tuning/experiment.js';
import { Trials } from '../../engine/tuning/trials.js';
import type { Validation } from '../../engine/tuning/validation.js';
import { readTrainingDocuments, relabelled } from '../corpora/training-documents.js';
import { asJson, type Reader } from '../database/database.js';
import type { Job } from '../database/generated/client.js';
import { found, PlatformError } from '../errors.js';
import type { Task } from '../jobs/task.js';
import type { Services } from '../platform.js';
import { readTrees } from '../taxonomies/tree.js';
import { corporaOf, openTrial, planOf, UNFINISHED } from './experiments.js';

export const experimentIdOf = (job: Job): number => (job.input as { experimentId: number }).experimentId;

async function readData(reader: Reader, id: number) {
  const experiment = found(await reader.experiment.findUnique({ where: { id } }), 'experiment');
  const corpora = await corporaOf(reader, experiment);
  const trees = await readTrees(
    reader,
    corpora.map(({ taxonomyId }) => taxonomyId),
  );
  const [training, ...test] = corpora.map((corpus, at) =>
    readTrainingDocuments(reader, corpus.id, trees[at]),
  );
  const paths = trees[0].categories.map(({ path }) => path);
  return {
    experiment,
    revisions: corpora.map(({ revision }) => revision),
    documents: await collect(training),
    testDocuments: test.length > 0 ? await collect(relabelled(test[0], paths)) : undefined,
    validation: experiment.validation as Validation,
  };
}

/** Runs the trials that have no result yet, and stores each as it ends. */
export async function runExperimentJob({ database }: Services, job: Job, task: Task) {
  const experimentId = experimentIdOf(job);
  task.onProgress({ fraction: 0, stage: 'Reading documents' });
  const snapshot = await database.snapshot();
  const { experiment, revisions, ...data } = await readData(snapshot.read, experimentId).finally(() =>
    snapshot.close(),
  );
  const trials = new Trials(data, { signal: task.signal });
  try {
    if (experiment.revisions === null) {
      const plans = planTrials(
        experiment.design as ExperimentDesign,
        Math.min(data.documents.length, data.validation.sampleSize ?? Infinity),
      );
      await task.save(async (transaction) => {
        await transaction.experiment.update({ where: { id: experimentId }, data: { revisions } });
        await transaction.trial.createMany({
          data: plans.map((plan) => ({ experimentId, plan: asJson(plan) })),
        });
      });
    }
    const count = await database.read.trial.count({ where: { experimentId } });
    const open = await database.read.trial.findMany({
      where: { experimentId, ...UNFINISHED },
      orderBy: { id: 'asc' },
    });
    for (const [at, trial] of open.entries()) {
      const done = count - open.length + at;
      task.onProgress({ fraction: done / count, stage: `Trial ${done + 1} of ${count}` });
      const result = asJson(await runTrial(trials, planOf(trial)));
      await task.save((transaction) =>
        transaction.trial.update({ where: { id: trial.id }, data: { result } }),
      );
    }
  } finally {
    await trials.close();
  }
  const errors = (await database.read.trial.findMany({ where: { experimentId } })).map(
    (trial) => openTrial(trial).error,
  );
  const failures = errors.filter((error) => error !== undefined);
  if (failures.length === errors.length)
    throw new PlatformError('INVALID_INPUT', `Every trial failed. ${failures[0]}`);
  const warnings =
    failures.length > 0
      ? [`${failures.length} of ${errors.length} trials failed. Each one’s error says why.`]
      : [];
  return task.commit(() => Promise.resolve({ warnings }));
}
