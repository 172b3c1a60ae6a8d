import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { collect } from '../../../engine/base.js';
import { doubtfulPickWarning } from '../../../engine/evaluate.js';
import { planTrialsOn, runTrial, TrialRunner } from '../../../engine/train.js';
import { readTrainingDocuments, relabelled } from '../corpora/training-documents.js';
import type { Services } from '../../caches/services.js';
import type { Reader } from '../../database/database.js';
import type { Experiment, Job } from '../../database/generated/client.js';
import { found, PlatformError } from '../../base/errors.js';
import type { WorkContext } from '../../jobs/work-context.js';
import { readTree } from '../../caches/tree.js';
import { parseTrial, UNFINISHED } from './trials.js';
import { storedAs } from '../../database/json-column.js';
import { defineJob, isImport, type JobWith, type PartsHandler } from '../../jobs/job-definition.js';
import { CORPUS_REVISIONS, DESIGN, TRIAL_PLAN, TRIAL_RESULT, VALIDATION } from './stored-json.js';

interface ExperimentInput {
  readonly experimentId: number;
}

/** The experiment's corpora, which must still hold the documents that its finished trials were measured on. */
export async function corporaOf(reader: Reader, experiment: Experiment) {
  const ids = experiment.usesTestCorpus
    ? [experiment.corpusId, experiment.testCorpusId]
    : [experiment.corpusId];
  const rows = await reader.corpus.findMany({ where: { id: { in: ids.filter((id) => id !== null) } } });
  const corpora = ids.flatMap((id) => rows.filter((corpus) => corpus.id === id));
  const revisions = corpora.map(({ revision }) => revision);
  if (
    corpora.length === ids.length &&
    (experiment.revisions === null ||
      isDeepStrictEqual(CORPUS_REVISIONS.read(experiment.revisions), revisions))
  )
    return corpora;
  const message =
    'A corpus of the experiment has changed or is gone, so new trials could not be compared with the old. Start a new experiment.';
  throw new PlatformError('INVALID_INPUT', message, 'id');
}

async function readData(reader: Reader, id: number) {
  const experiment = found(await reader.experiment.findUnique({ where: { id } }), 'experiment');
  const corpora = await corporaOf(reader, experiment);
  const trees = await Promise.all(corpora.map(({ taxonomyId }) => readTree(reader, taxonomyId)));
  const [training, ...test] = corpora.map((corpus, at) =>
    readTrainingDocuments(reader, corpus.id, trees[at]),
  );
  const paths = trees[0].categories.map(({ path }) => path);
  return {
    experiment,
    revisions: corpora.map(({ revision }) => revision),
    documents: await collect(training),
    testDocuments: test.length > 0 ? await collect(relabelled(test[0], paths)) : undefined,
    validation: VALIDATION.read(experiment.validation),
  };
}

async function prepare(
  { database, openEncoder }: Services,
  job: JobWith<ExperimentInput>,
  { signal }: WorkContext,
) {
  const snapshot = await database.snapshot();
  const { experiment, revisions, ...data } = await readData(snapshot.read, job.input.experimentId).finally(
    () => snapshot.close(),
  );
  return { experiment, revisions, data, trials: new TrialRunner(data, { signal, openEncoder }) };
}

async function countDoubtfulPicks(reader: Reader, id: number): Promise<number> {
  const { corpusId, testCorpusId } = found(
    await reader.experiment.findUnique({ where: { id } }),
    'experiment',
  );
  const tested = testCorpusId ?? corpusId;
  if (tested === null) return 0;
  return reader.document.count({ where: { corpusId: tested, picked: 'DOUBTFUL', labels: { some: {} } } });
}

/** Keyed by the attempt's abort signal, so that a process reads and tokenises the corpus once for all its trials. */
const prepared = new WeakMap<AbortSignal, Awaited<ReturnType<typeof prepare>>>();

async function preparedFor(services: Services, job: JobWith<ExperimentInput>, context: WorkContext) {
  const preparation = prepared.get(context.signal) ?? (await prepare(services, job, context));
  prepared.set(context.signal, preparation);
  return preparation;
}

/** Each part is a trial that has no result yet, known by its id. */
const handler: PartsHandler<ExperimentInput> = {
  async plan(services, job, context) {
    const { experimentId } = job.input;
    context.onProgress({ fraction: 0, stage: 'Reading documents' });
    const { experiment, revisions, data } = await preparedFor(services, job, context);
    const plans = experiment.revisions === null ? planTrialsOn(DESIGN.read(experiment.design), data) : [];
    return context.save(async (transaction) => {
      await transaction.experiment.update({
        where: { id: experimentId },
        data: { revisions: CORPUS_REVISIONS.write(revisions) },
      });
      await transaction.trial.createMany({
        data: plans.map((plan) => ({ experimentId, plan: TRIAL_PLAN.write(plan) })),
      });
      const open = await transaction.trial.findMany({
        where: { experimentId, ...UNFINISHED },
        select: { id: true },
        orderBy: { id: 'asc' },
      });
      return open.map(({ id }) => id);
    });
  },

  async runPart(services, job, context, id) {
    const where = { id, ...UNFINISHED };
    const trial = await services.database.read.trial.findFirst({ where });
    if (!trial) return;
    const result = TRIAL_RESULT.write(
      await runTrial((await preparedFor(services, job, context)).trials, TRIAL_PLAN.read(trial.plan)),
    );
    await context.save((transaction) => transaction.trial.updateMany({ where, data: { result } }));
  },

  async finish({ database }, job, context) {
    await prepared.get(context.signal)?.trials.close();
    const trials = await database.read.trial.findMany({
      where: { experimentId: job.input.experimentId },
      orderBy: { id: 'asc' },
    });
    const failures = trials.flatMap((trial) => parseTrial(trial).error ?? []);
    if (failures.length === trials.length)
      throw new PlatformError('INVALID_INPUT', `Every trial failed. ${failures[0]}`);
    const warnings = [
      ...(failures.length > 0
        ? [`${failures.length} of ${trials.length} trials failed. Each failed trial’s error says why.`]
        : []),
      ...doubtfulPickWarning(await countDoubtfulPicks(database.read, job.input.experimentId)),
    ];
    await context.commit(() => Promise.resolve({ warnings }));
  },
};

export const experimentJob = defineJob({
  kind: 'EXPERIMENT',
  lane: 'ordered',
  input: storedAs(z.object({ experimentId: z.int() })).column<ExperimentInput>('Job.input of an experiment'),
  waitsFor: isImport,
  handler,
});

export const experimentIdOf = ({ input }: Job): number => experimentJob.input.read(input).experimentId;
