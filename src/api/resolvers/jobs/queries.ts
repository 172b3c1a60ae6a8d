import { Arg, Args, ArgsType, Ctx, Field, FieldResolver, ID, Query, Resolver, Root } from 'type-graphql';
import type { Job, JobStatus } from '../../../platform/database/generated/client.js';
import { experimentIdOf } from '../../../platform/use-cases/experiments/experiment-job.js';
import { findJob, listJobs } from '../../../platform/jobs/jobs.js';
import type { Context } from '../../context/context.js';
import { PageArgs, paginate } from '../../conventions/connection.js';
import { rowIdOf, toGlobalId } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { CorpusType } from '../../types/corpora.js';
import { ExperimentType } from '../../types/experiments.js';
import { loadOptional } from '../../context/batches.js';
import { ModelType } from '../../types/models.js';
import { JobConnection, JobStatusEnum, JobType } from '../../types/jobs.js';
import { JOB_WARNINGS } from '../../../platform/jobs/stored-json.js';
import { reportOf } from '../../../platform/workers/job-kinds.js';
import { FileReportType } from '../../types/job-reports.js';

@ArgsType()
class JobsArgs extends PageArgs {
  @Field(() => JobStatusEnum, { nullable: true, description: 'Lists only the jobs with this status.' })
  status?: JobStatus | null;
}

@Resolver(() => JobType)
export class JobQueries {
  @Requires('SUBMIT')
  @Query(() => JobConnection, {
    description:
      'Jobs, newest first. A SUBMIT key sees its own account’s file classifications, listing imports and reclassifications, and a MANAGE key sees all jobs.',
  })
  jobs(@Args(() => JobsArgs) args: JobsArgs, @Ctx() { database, viewer }: Context) {
    return paginate(listJobs(database, viewer, args.status ?? undefined), args);
  }

  @Requires('SUBMIT')
  @Query(() => JobType, {
    nullable: true,
    description:
      'The job with the given id. A MANAGE key gets null if there is no such job. A SUBMIT key is refused any id but that of its own account’s jobs.',
  })
  job(
    @Arg('id', () => ID, { description: 'The id of the job.' }) id: string,
    @Ctx() { database, viewer }: Context,
  ) {
    return findJob(database.read, viewer, rowIdOf('Job', id) ?? 0);
  }

  @FieldResolver(() => String, {
    nullable: true,
    description:
      'The path on this server from which to download the classified file, until the job is deleted. Null unless the job has classified a file.',
  })
  resultUrl(@Root() { id, resultId }: Job) {
    return resultId === null ? null : `/exports/classified?jobId=${toGlobalId('Job', id)}`;
  }

  @Requires('ANALYZE')
  @FieldResolver(() => CorpusType, {
    nullable: true,
    description:
      'The corpus that the job reads or imports into. Null if the job has no corpus, or the corpus has been deleted.',
  })
  corpus(@Root() { corpusId }: Job, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.corpus, corpusId);
  }

  @Requires('ANALYZE')
  @FieldResolver(() => ExperimentType, {
    nullable: true,
    description:
      'The experiment that the job runs. Null for other kinds of job, or if the experiment has been deleted.',
  })
  experiment(@Root() job: Job, @Ctx() { loaders }: Context) {
    return job.kind === 'EXPERIMENT' ? loaders.experiment.load(experimentIdOf(job)) : null;
  }

  @FieldResolver(() => ModelType, {
    nullable: true,
    description:
      'The model version that the job stored or uses. Null if the job has no model version, or the version has been deleted.',
  })
  model(@Root() { modelId }: Job, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.model, modelId);
  }

  @FieldResolver(() => String, {
    nullable: true,
    description:
      'The name of the job’s file, as the parameter `file-name` of its upload gave it. Null if none was given.',
  })
  fileName(@Root() { fileName }: Job) {
    return fileName;
  }

  @FieldResolver(() => FileReportType)
  report(@Root() job: Job) {
    return reportOf(job);
  }

  @FieldResolver(() => [String])
  warnings(@Root() { warnings }: Job) {
    return JOB_WARNINGS.read(warnings);
  }
}
