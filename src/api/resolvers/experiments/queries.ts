import { GraphQLJSONObject } from 'graphql-scalars';
import { Arg, Args, ArgsType, Ctx, Field, FieldResolver, ID, Int, Query, Resolver, Root } from 'type-graphql';
import {
  EXPERIMENT_TABLES,
  stabilityAcross,
  type ExperimentTable,
} from '../../../formats/tables/experiment-tables.js';
import { resolveSettings } from '../../../engine/settings.js';
import { toCsv } from '../../../formats/tables/table.js';
import { itemsOf } from '../../../platform/database/collection.js';
import type { Experiment } from '../../../platform/database/generated/client.js';
import { JOB_WARNINGS } from '../../../platform/jobs/stored-json.js';
import { listExperiments } from '../../../platform/use-cases/experiments/experiments.js';
import type { Context } from '../../context/context.js';
import { PageArgs, paginate } from '../../conventions/connection.js';
import { CSV } from '../../conventions/fields.js';
import { optionalIdOf, rowIdOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { CorpusType } from '../../types/corpora.js';
import { JobStatusEnum, JobType } from '../../types/jobs.js';
import { loadOptional } from '../../context/batches.js';
import {
  ExperimentConnection,
  ExperimentTableEnum,
  ExperimentType,
  MetricEnum,
  METRICS,
  StudyEnum,
  TopicStabilityConnection,
  TrialConnection,
  TrialType,
} from '../../types/experiments.js';
import { bestFirst, parseTrial, type ParsedTrial } from '../../../platform/use-cases/experiments/trials.js';
import { DESIGN, VALIDATION } from '../../../platform/use-cases/experiments/stored-json.js';

@ArgsType()
class ExperimentsArgs extends PageArgs {
  @Field(() => ID, {
    nullable: true,
    description: 'Lists only the experiments that train on the corpus with this id.',
  })
  corpusId?: string | null;
}

@ArgsType()
class TrialsArgs extends PageArgs {
  @Field(() => MetricEnum, {
    nullable: true,
    description:
      'The metric to sort the trials by, best first. Trials with no value for the metric come last.',
  })
  bestBy?: string | null;
}

async function trialsOf({ loaders }: Context, { id }: Experiment): Promise<ParsedTrial[]> {
  return (await loaders.trialsOfExperiment.load(id)).map(parseTrial);
}

@Resolver(() => ExperimentType)
export class ExperimentQueries {
  @Requires('ANALYZE')
  @Query(() => ExperimentConnection, { description: 'All experiments, newest first.' })
  experiments(@Args(() => ExperimentsArgs) args: ExperimentsArgs, @Ctx() { database }: Context) {
    return paginate(listExperiments(database, optionalIdOf('Corpus', args.corpusId, 'corpusId')), args);
  }

  @Requires('ANALYZE')
  @Query(() => ExperimentType, {
    nullable: true,
    description: 'The experiment with the given id. Null if there is no such experiment.',
  })
  experiment(
    @Arg('id', () => ID, { description: 'The id of the experiment.' }) id: string,
    @Ctx() { loaders }: Context,
  ) {
    return loadOptional(loaders.experiment, rowIdOf('Experiment', id));
  }

  @FieldResolver(() => StudyEnum, {
    nullable: true,
    description: 'The ready-made study that the experiment runs. Null if the experiment runs no study.',
  })
  study(@Root() { design }: Experiment) {
    return DESIGN.read(design).study;
  }

  @FieldResolver(() => GraphQLJSONObject)
  validation(@Root() { validation }: Experiment) {
    return VALIDATION.read(validation);
  }

  @FieldResolver(() => CorpusType, {
    nullable: true,
    description: 'The corpus that the trials train on. Null if the corpus has been deleted.',
  })
  corpus(@Root() { corpusId }: Experiment, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.corpus, corpusId);
  }

  @FieldResolver(() => CorpusType, {
    nullable: true,
    description:
      'The separate corpus that the trials are tested on. Null if the experiment has no test corpus, or that corpus has been deleted.',
  })
  testCorpus(@Root() { testCorpusId }: Experiment, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.corpus, testCorpusId);
  }

  @Requires('MANAGE')
  @FieldResolver(() => JobType, {
    nullable: true,
    description:
      'The latest job that ran the experiment, to watch or cancel. Null if the job has been deleted.',
  })
  job(@Root() { jobId }: Experiment, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.job, jobId);
  }

  @FieldResolver(() => Boolean, { description: 'Whether the experiment’s job is queued or running.' })
  async running(@Root() { jobId }: Experiment, @Ctx() { loaders }: Context) {
    return (await loadOptional(loaders.job, jobId))?.finishedAt === null;
  }

  @FieldResolver(() => JobStatusEnum, {
    nullable: true,
    description: 'The status of the experiment’s latest job. Null if the job has been deleted.',
  })
  async status(@Root() { jobId }: Experiment, @Ctx() { loaders }: Context) {
    return (await loadOptional(loaders.job, jobId))?.status;
  }

  @FieldResolver(() => String, {
    nullable: true,
    description: 'Why the experiment’s latest job failed. Null unless it did.',
  })
  async error(@Root() { jobId }: Experiment, @Ctx() { loaders }: Context) {
    return (await loadOptional(loaders.job, jobId))?.error;
  }

  @FieldResolver(() => [String], {
    description: 'The warnings of the experiment’s latest job, such as that its figures are biased.',
  })
  async warnings(@Root() { jobId }: Experiment, @Ctx() { loaders }: Context) {
    const job = await loadOptional(loaders.job, jobId);
    return job ? JOB_WARNINGS.read(job.warnings) : [];
  }

  @FieldResolver(() => TrialConnection, {
    description:
      'The experiment’s trials, by default in the order in which they run. Empty until the experiment’s job has started.',
  })
  async trials(
    @Root() experiment: Experiment,
    @Args(() => TrialsArgs) args: TrialsArgs,
    @Ctx() context: Context,
  ) {
    const trials = await trialsOf(context, experiment);
    const metric = METRICS.get(args.bestBy ?? '');
    return paginate(itemsOf(metric ? bestFirst(trials, metric) : trials), args);
  }

  @FieldResolver(() => Int, { description: 'The number of the experiment’s trials that have run.' })
  async finishedCount(@Root() experiment: Experiment, @Ctx() context: Context) {
    return (await trialsOf(context, experiment)).filter(({ result }) => result !== null).length;
  }

  @FieldResolver(() => TopicStabilityConnection, {
    description:
      'The result of a stability study for each topic, over the splits that have run, largest topic first. Empty for other experiments.',
  })
  async stability(
    @Root() experiment: Experiment,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() context: Context,
  ) {
    return paginate(itemsOf(stabilityAcross(await trialsOf(context, experiment))), page);
  }

  @FieldResolver(() => String, { description: `One table of the experiment, ${CSV}` })
  async csv(
    @Root() experiment: Experiment,
    @Arg('table', () => ExperimentTableEnum, { description: 'The table to return as CSV.' })
    table: ExperimentTable,
    @Ctx() context: Context,
  ) {
    return toCsv(EXPERIMENT_TABLES[table](await trialsOf(context, experiment)));
  }
}

@Resolver(() => TrialType)
export class TrialQueries {
  @FieldResolver(() => GraphQLJSONObject, {
    nullable: true,
    description:
      'The trial’s `TrainingSettings` as JSON, with the defaults filled in. Null until the trial has a result.',
  })
  resolvedSettings(@Root() { settings, figures }: ParsedTrial) {
    return figures && resolveSettings(settings);
  }

  @FieldResolver(() => ExperimentType, { description: 'The experiment that the trial belongs to.' })
  experiment(@Root() { experimentId }: ParsedTrial, @Ctx() { loaders }: Context) {
    return loaders.experiment.load(experimentId);
  }

  @FieldResolver(() => Boolean, { description: 'Whether the trial has run, successfully or not.' })
  finished(@Root() { result }: ParsedTrial) {
    return result !== null;
  }
}
