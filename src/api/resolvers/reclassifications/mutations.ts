import { Ctx, Field, ID, InputType, ObjectType, Resolver } from 'type-graphql';
import type { Job } from '../../../platform/database/generated/client.js';
import {
  applyReclassification,
  deleteReclassification,
  startReclassification,
} from '../../../platform/use-cases/reclassifications/reclassifications.js';
import { ThresholdFields, thresholdOptionsOf } from '../../arguments/answer-options.js';
import type { Context } from '../../context/context.js';
import { Action, Input, payloadOf } from '../../conventions/action.js';
import { deletionOf } from '../../conventions/deletion.js';
import { BEFORE_RULE, ruleFieldsOf, RuleInput } from '../../arguments/rules.js';
import { idOf, optionalIdOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { JobPayload } from '../../types/jobs.js';
import { namedAccount } from '../../arguments/account.js';
import { MODEL_REFERENCE } from '../../types/models.js';
import { ReclassificationType } from '../../types/reclassifications.js';
import { reclassificationIdOf } from '../../../platform/use-cases/reclassifications/reclassify-job.js';

@InputType({ description: 'The input of `startReclassification`.' })
class StartReclassificationInput extends ThresholdFields {
  @Field(() => String, { description: MODEL_REFERENCE })
  model!: string;

  @Field(() => ID, {
    nullable: true,
    description:
      'The id of the account whose listings to reclassify. By default, a MANAGE key covers every account, and a SUBMIT key covers its own account. Only a MANAGE key may name another account.',
  })
  accountId?: string | null;
}

@InputType({ description: 'The input of `applyReclassification`.' })
class ApplyReclassificationInput {
  @Field(() => ID, { description: 'The id of a reclassification whose preview has finished.' })
  id!: string;
}

@ObjectType()
class ReclassificationPayload extends JobPayload {
  @Field(() => ReclassificationType, {
    nullable: true,
    description: 'The reclassification. Its moves and stage are updated as the job runs.',
  })
  reclassification?: ReclassificationType;
}

const StartPayload = payloadOf('startReclassification', ReclassificationPayload);
const ApplyPayload = payloadOf('applyReclassification', ReclassificationPayload);

async function shown({ database }: Context, job: Job) {
  return {
    job,
    reclassification: await database.read.reclassification.findUnique({
      where: { id: reclassificationIdOf(job) },
    }),
  };
}

@InputType({ description: 'The input of `previewRule`.' })
class PreviewRuleInput extends RuleInput {
  @Field(() => String, {
    description: `${MODEL_REFERENCE} The rule is tried on the listings of this model’s taxonomy.`,
  })
  model!: string;

  @Field(() => ID, { nullable: true, description: BEFORE_RULE })
  beforeId?: string | null;
}

const PreviewRulePayload = payloadOf('previewRule', ReclassificationPayload);

@Resolver()
export class ReclassificationMutations {
  @Requires('MANAGE')
  @Action(() => PreviewRulePayload, {
    description:
      'Queues a job that finds the stored listings which a new rule would move or hold. They are the `moves` of a reclassification that cannot be applied. No rule is stored, and listings that a reviewer has filed are left out.',
  })
  async previewRule(@Input(() => PreviewRuleInput) input: PreviewRuleInput, @Ctx() context: Context) {
    const draft = { rule: ruleFieldsOf(input), beforeId: optionalIdOf('Rule', input.beforeId, 'beforeId') };
    return shown(
      context,
      await startReclassification(context, context.viewer, { model: input.model, answerOptions: {}, draft }),
    );
  }

  @Requires('SUBMIT')
  @Action(() => StartPayload, {
    description:
      'Queues a job that previews where a model version would file the stored listings. The preview changes no listing, and leaves out listings that a reviewer has filed, or a partner in line with the rules.',
  })
  async startReclassification(
    @Input(() => StartReclassificationInput) input: StartReclassificationInput,
    @Ctx() context: Context,
  ) {
    const request = {
      model: input.model,
      accountId: namedAccount(context.viewer, input.accountId),
      answerOptions: thresholdOptionsOf(input),
    };
    return shown(context, await startReclassification(context, context.viewer, request));
  }

  @Requires('SUBMIT')
  @Action(() => ApplyPayload, {
    description:
      'Queues a job that makes a reclassification’s previewed moves and stores the model version’s predictions. If the model abstains on a listing, the listing stays where it is.',
  })
  async applyReclassification(
    @Input(() => ApplyReclassificationInput) input: ApplyReclassificationInput,
    @Ctx() context: Context,
  ) {
    return shown(
      context,
      await applyReclassification(context, context.viewer, idOf('Reclassification', input.id)),
    );
  }
}

export const ReclassificationDeletion = deletionOf('Reclassification', {
  scope: 'SUBMIT',
  description:
    'Deletes the record of a reclassification. Listings that were moved stay in their new categories. Refused while the reclassification’s job is queued or running.',
  remove: ({ database, viewer }, id) => deleteReclassification(database, viewer, id),
});
