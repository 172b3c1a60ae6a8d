import { Ctx, Field, FieldResolver, ID, InputType, ObjectType, Resolver, Root } from 'type-graphql';
import type { Job, Model, RetrainingSchedule } from '../../../platform/database/generated/client.js';
import { submitRetraining } from '../../../platform/use-cases/retraining/retraining-job.js';
import {
  scheduleRetraining,
  unscheduleRetraining,
} from '../../../platform/use-cases/retraining/schedules.js';
import { RETRAINING_REPORT } from '../../../platform/use-cases/retraining/stored-json.js';
import { loadOptional } from '../../context/batches.js';
import type { Context } from '../../context/context.js';
import { Action, Input, Payload, payloadOf } from '../../conventions/action.js';
import { optionalIdOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { CorpusType } from '../../types/corpora.js';
import { jobPayloadOf, JobType } from '../../types/jobs.js';
import { ModelType } from '../../types/models.js';
import { CRON, RetrainingReportType, RetrainingScheduleType, TIME_ZONE } from '../../types/retrainings.js';

@InputType({ description: 'The input of `unscheduleRetraining`.' })
class UnscheduleRetrainingInput {
  @Field(() => String, { description: 'The model’s name, without a version or an alias.' })
  name!: string;
}

@InputType({ description: 'The input of `retrainModel`.' })
class RetrainModelInput extends UnscheduleRetrainingInput {
  @Field(() => ID, {
    nullable: true,
    description:
      'The id of a corpus to compare the versions on. If omitted, half of the documents that production has not learnt are kept out of the training for that, up to 2,000.',
  })
  testCorpusId?: string | null;
}

@InputType({ description: 'The input of `scheduleRetraining`.' })
class ScheduleRetrainingInput extends RetrainModelInput {
  @Field(() => String, { description: CRON })
  cron!: string;

  @Field(() => String, { defaultValue: 'UTC', description: TIME_ZONE })
  timeZone!: string;
}

@ObjectType({ description: 'The result of `scheduleRetraining`.' })
class ScheduleRetrainingPayload extends Payload {
  @Field(() => RetrainingScheduleType, { nullable: true, description: 'The model’s new schedule.' })
  schedule?: RetrainingScheduleType;
}

const RetrainModelPayload = jobPayloadOf('retrainModel');
const UnscheduleRetrainingPayload = payloadOf('unscheduleRetraining', Payload);

const requestOf = ({ name, testCorpusId }: RetrainModelInput) => ({
  name,
  testCorpusId: optionalIdOf('Corpus', testCorpusId, 'testCorpusId'),
});

@Resolver(() => JobType)
export class RetrainingMutations {
  @Requires('MANAGE')
  @Action(() => RetrainModelPayload, {
    description:
      'Queues a job that trains a model again, with the settings and the corpus of its production version. It compares the two on documents that neither has learnt, and promotes the new version if that gets at least as many right. `Job.retraining` has the result.',
  })
  async retrainModel(@Input(() => RetrainModelInput) input: RetrainModelInput, @Ctx() context: Context) {
    return { job: await submitRetraining(context, requestOf(input)) };
  }

  @Requires('MANAGE')
  @Action(() => ScheduleRetrainingPayload, {
    description:
      'Has `retrainModel` run for a model at set times, once across all servers. It replaces any schedule that the model has. A run with too few new documents trains nothing.',
  })
  async scheduleRetraining(
    @Input(() => ScheduleRetrainingInput) input: ScheduleRetrainingInput,
    @Ctx() { database }: Context,
  ) {
    return {
      schedule: await scheduleRetraining(database, {
        ...requestOf(input),
        cron: input.cron,
        timeZone: input.timeZone,
      }),
    };
  }

  @Requires('MANAGE')
  @Action(() => UnscheduleRetrainingPayload, {
    description: 'Deletes a model’s retraining schedule. A job that is queued or running goes on.',
  })
  async unscheduleRetraining(
    @Input(() => UnscheduleRetrainingInput) input: UnscheduleRetrainingInput,
    @Ctx() { database }: Context,
  ) {
    await unscheduleRetraining(database, input.name);
    return {};
  }

  @Requires('MANAGE')
  @FieldResolver(() => RetrainingReportType, {
    nullable: true,
    description: 'What a retraining found. Null for other jobs, and until the job has succeeded.',
  })
  retraining(@Root() { retraining }: Job) {
    return retraining === null ? null : RETRAINING_REPORT.read(retraining);
  }
}

@Resolver(() => ModelType)
export class ModelScheduleQueries {
  @Requires('ANALYZE')
  @FieldResolver(() => RetrainingScheduleType, {
    nullable: true,
    description: 'When the model of this name is retrained. Null if it has no schedule.',
  })
  retrainingSchedule(@Root() { name }: Model, @Ctx() { loaders }: Context) {
    return loaders.scheduleOfName.load(name);
  }
}

@Resolver(() => RetrainingScheduleType)
export class ScheduleQueries {
  @FieldResolver(() => CorpusType, {
    nullable: true,
    description: 'The corpus that the versions are compared on. Null if new documents are used.',
  })
  testCorpus(@Root() { testCorpusId }: RetrainingSchedule, @Ctx() { loaders }: Context) {
    return loadOptional(loaders.corpus, testCorpusId);
  }
}
