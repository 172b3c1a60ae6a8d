import { GraphQLDateTime } from 'graphql-scalars';
import { Field, Int, ObjectType } from 'type-graphql';
import type { RetrainingReport } from '../../platform/use-cases/retraining/stored-json.js';
import { describedEnum } from '../conventions/described-enum.js';
import { Count, Figure } from '../conventions/fields.js';

const OutcomeEnum = describedEnum<RetrainingReport['outcome']>(
  'RetrainingOutcome',
  'What a retraining came to.',
  {
    PROMOTED: 'The new version got at least as many documents right, and is now production.',
    WORSE: 'The new version got fewer documents right. It was stored, but not promoted.',
    TOO_FEW_DOCUMENTS:
      'There were too few documents that production has not learnt to compare on, so nothing was promoted.',
    ALIAS_MOVED: 'Someone moved production during the job. The new version was stored, but not promoted.',
  },
);

@ObjectType('RetrainingComparison', {
  simpleResolvers: true,
  description: 'How two model versions did on documents that neither has learnt.',
})
class RetrainingComparisonType {
  @Count('The number of documents that both versions were tested on.')
  documentCount!: number;

  @Figure('The share of the documents that the production version got right.')
  baselineAccuracy!: number;

  @Figure('The share of the documents that the new version got right.')
  candidateAccuracy!: number;

  @Count('The number of documents that only the new version got right.')
  fixedCount!: number;

  @Count('The number of documents that only the production version got right.')
  brokenCount!: number;

  @Figure('The chance of so uneven a split between two equally good versions, by McNemar’s exact test.')
  pValue!: number;
}

@ObjectType('RetrainingReport', { simpleResolvers: true, description: 'The result of a retraining job.' })
export class RetrainingReportType {
  @Field(() => OutcomeEnum, { description: 'Whether the new version was promoted, or why not.' })
  outcome!: RetrainingReport['outcome'];

  @Field(() => String, { description: 'The outcome and the comparison, for people to read.' })
  message!: string;

  @Count('The number of the version that was production when the job started.')
  baselineVersion!: number;

  @Field(() => Int, {
    nullable: true,
    description: 'The number of the new version. Null if a scheduled job trained none.',
  })
  candidateVersion!: number | null;

  @Field(() => RetrainingComparisonType, {
    nullable: true,
    description: 'How the two versions did. Null if there were too few documents.',
  })
  comparison!: RetrainingComparisonType | null;
}

export const CRON =
  'When to retrain, as a cron expression of five fields. `0 3 * * *` is each night at three.';
export const TIME_ZONE = 'The time zone of `cron`, such as `Europe/Amsterdam`.';

@ObjectType('RetrainingSchedule', {
  simpleResolvers: true,
  description: 'The times at which a model is retrained, as by `retrainModel`.',
})
export class RetrainingScheduleType {
  @Field(() => String, { description: CRON })
  cron!: string;

  @Field(() => String, { description: TIME_ZONE })
  timeZone!: string;

  @Field(() => GraphQLDateTime, { description: 'When the next job is queued.' })
  nextRunAt!: Date;
}
