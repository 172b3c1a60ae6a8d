import { GraphQLDateTime } from 'graphql-scalars';
import { Field, Float, ObjectType } from 'type-graphql';
import type { JobKind, JobStatus } from '../../platform/database/generated/client.js';
import { Payload, payloadOf } from '../conventions/action.js';
import { connectionOf } from '../conventions/connection.js';
import { describedEnum } from '../conventions/described-enum.js';
import { NodeType } from '../conventions/node.js';
import { FileReportType } from './job-reports.js';

const JobKindEnum = describedEnum<JobKind>('JobKind', 'The kind of work that a job does.', {
  IMPORT: 'Imports a file of documents into a corpus.',
  PREVIEW_IMPORT: 'Reads a file as an import would, but stores only the job’s `report`.',
  TRAIN: 'Trains a model version.',
  EXPERIMENT: 'Runs an experiment’s trials. Finished trials are kept even if the job fails or is cancelled.',
  CLASSIFY_FILE: 'Classifies an uploaded file, and adds the answers to its rows.',
  RECLASSIFY:
    'Previews or applies a reclassification. Moves already made are kept even if the job fails or is cancelled.',
  CHECK_LABELS: 'Searches a corpus for wrong labels.',
  FIT_THRESHOLDS: 'Fits a model version’s thresholds on a corpus.',
  UPLOAD_MODEL: 'Stores an uploaded model file as a model version.',
  ERASE_LISTINGS:
    'Erases an account’s listings. Those already erased stay so even if the job fails or is cancelled.',
  RETRAIN: 'Trains a model again with its own settings, and promotes the new version unless it is worse.',
  IMPORT_LISTINGS:
    'Stores the rows of an uploaded file as listings, and files them. Listings already stored are kept even if the job fails or is cancelled.',
});

export const JobStatusEnum = describedEnum<JobStatus>('JobStatus', 'The state of a job.', {
  QUEUED: 'The job is waiting for its turn.',
  RUNNING: 'The job is running. If the server stops, the job runs again after the next start.',
  SUCCEEDED: 'The job has finished, and all its results are stored.',
  FAILED:
    'The job has failed, and `Job.error` says why. No result is stored, except an experiment’s finished trials, a reclassification’s moves and the listings that were imported so far.',
  CANCELLED:
    'The job was cancelled. No result is stored, except an experiment’s finished trials, a reclassification’s moves and the listings that were imported so far.',
});

@ObjectType('Job', {
  implements: NodeType,
  simpleResolvers: true,
  description: 'Long-running work that is done in the background, such as an import or a training run.',
})
export class JobType {
  @Field(() => JobKindEnum, { description: 'The kind of work that the job does.' })
  kind!: JobKind;

  @Field(() => JobStatusEnum, { description: 'Whether the job is queued, running or finished.' })
  status!: JobStatus;

  @Field(() => Float, { description: 'The share of the job’s work that is done, from 0 to 1.' })
  progress!: number;

  @Field(() => String, {
    nullable: true,
    description: 'What the job is doing, for people to read. Null unless the job is running.',
  })
  stage!: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'Why the job failed, for people to read. Null unless the job has failed.',
  })
  error!: string | null;

  @Field(() => String, {
    nullable: true,
    description:
      'Why the job failed, as a code for programs: a `UserErrorCode`, OUT_OF_MEMORY, STORAGE_FULL or INTERNAL_SERVER_ERROR. Null unless the job has failed.',
  })
  errorCode!: string | null;

  @Field(() => FileReportType, {
    nullable: true,
    description:
      'How the job read its uploaded file. Null until the job has finished, and for a job that reads no file of documents.',
  })
  report!: FileReportType | null;

  @Field(() => [String], {
    description: 'Warnings from the job, such as rows that were skipped. Empty until the job has succeeded.',
  })
  warnings!: string[];

  @Field(() => GraphQLDateTime, { description: 'When the job was queued.' })
  createdAt!: Date;

  @Field(() => GraphQLDateTime, {
    nullable: true,
    description: 'When the job’s latest attempt started. Null if the job has not started.',
  })
  startedAt!: Date | null;

  @Field(() => GraphQLDateTime, {
    nullable: true,
    description: 'When the job succeeded, failed or was cancelled. Null while the job is queued or running.',
  })
  finishedAt!: Date | null;
}

export const JobConnection = connectionOf('Job', JobType);

@ObjectType()
export class JobPayload extends Payload {
  @Field(() => JobType, { nullable: true, description: 'The queued job.' })
  job?: JobType;
}

export const jobPayloadOf = (mutation: string) => payloadOf(mutation, JobPayload);
