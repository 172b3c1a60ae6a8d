import { Ctx, Field, ID, InputType, Int, ObjectType, Resolver } from 'type-graphql';
import type { TrainingSettings } from '../../../engine/settings.js';
import { deleteModelAlias, promoteModel, rollBackModel } from '../../../platform/use-cases/models/aliases.js';
import { deleteModel } from '../../../platform/use-cases/models/models.js';
import { PRODUCTION } from '../../../platform/use-cases/models/references.js';
import { submitTraining } from '../../../platform/use-cases/models/training-job.js';
import type { Context } from '../../context/context.js';
import { Action, Input, Payload, payloadOf } from '../../conventions/action.js';
import { deletionOf } from '../../conventions/deletion.js';
import { idOf, optionalIdOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { JobType } from '../../types/jobs.js';
import { TrainingSettingsInput } from '../../arguments/training-settings.js';
import { ModelPayload } from '../../types/models.js';

@InputType({ description: 'The input of `trainModel`.' })
class TrainModelInput {
  @Field(() => ID, {
    nullable: true,
    description:
      'The id of the corpus to train on. Its documents need no labels if its taxonomy has categories. Give this, `taxonomyId` or both.',
  })
  corpusId?: string | null;

  @Field(() => ID, {
    nullable: true,
    description:
      'The id of a taxonomy to train on, with its names and the stored listings of all accounts, if it has any. The listings count as unlabelled, except that without a corpus those with accepted feedback have their category as a label. Their words show in the model’s vocabulary.',
  })
  taxonomyId?: string | null;

  @Field(() => String, {
    description:
      'The name of the model, new or existing, to store the new version under. The name cannot contain `@`.',
  })
  name!: string;

  @Field(() => TrainingSettingsInput, {
    nullable: true,
    description: 'The training settings. The defaults suit most listings.',
  })
  settings?: TrainingSettings | null;
}

@ObjectType({ description: 'The result of `trainModel`.' })
class TrainModelPayload extends Payload {
  @Field(() => JobType, {
    nullable: true,
    description: 'The queued training job. When the job has succeeded, its `model` is the new version.',
  })
  job?: JobType;
}

@InputType({ description: 'The input of `promoteModel`.' })
class PromoteModelInput {
  @Field(() => ID, { description: 'The id of the model version to point the alias at.' })
  id!: string;

  @Field(() => String, {
    defaultValue: PRODUCTION,
    description:
      'The alias to point at the version: a lower-case letter, followed by lower-case letters, digits, `-` or `_`.',
  })
  alias!: string;
}

@InputType({ description: 'The input of `rollBackModel`.' })
class RollBackModelInput {
  @Field(() => String, { description: 'The model’s name, without a version or an alias.' })
  name!: string;

  @Field(() => String, { defaultValue: PRODUCTION, description: 'The alias to roll back.' })
  alias!: string;

  @Field(() => Int, {
    nullable: true,
    description:
      'The version that the alias points at as far as you know. If it points at another, the rollback is refused with CONFLICT.',
  })
  expectedVersion?: number | null;
}

@InputType({ description: 'The input of `deleteModelAlias`.' })
class DeleteModelAliasInput {
  @Field(() => ID, { description: 'The id of the model version that the alias points at.' })
  modelId!: string;

  @Field(() => String, { description: 'The alias to delete, such as `staging`.' })
  alias!: string;
}

const PromoteModelPayload = payloadOf('promoteModel', ModelPayload);
const RollBackModelPayload = payloadOf('rollBackModel', ModelPayload);
const DeleteModelAliasPayload = payloadOf('deleteModelAlias', ModelPayload);

@Resolver()
export class ModelMutations {
  @Requires('MANAGE')
  @Action(() => TrainModelPayload, {
    description:
      'Queues a job that trains a model version. A model’s first version gets the alias `production`, and later versions get an alias only through `promoteModel`. To train again with the same settings, use `retrainModel`.',
  })
  async trainModel(@Input(() => TrainModelInput) input: TrainModelInput, @Ctx() context: Context) {
    const corpusId = optionalIdOf('Corpus', input.corpusId, 'corpusId');
    const taxonomyId = optionalIdOf('Taxonomy', input.taxonomyId, 'taxonomyId');
    return {
      job: await submitTraining(context, {
        corpusId,
        taxonomyId,
        name: input.name,
        settings: input.settings ?? {},
      }),
    };
  }

  @Requires('MANAGE')
  @Action(() => PromoteModelPayload, {
    description: 'Points an alias at a model version. The change is atomic, so no request fails meanwhile.',
  })
  async promoteModel(@Input(() => PromoteModelInput) input: PromoteModelInput, @Ctx() { database }: Context) {
    return { model: await promoteModel(database, idOf('Model', input.id), input.alias) };
  }

  @Requires('MANAGE')
  @Action(() => RollBackModelPayload, {
    description:
      'Points an alias back at the model version that it had before its last promotion. The change is atomic. Each further rollback goes back one more promotion.',
  })
  async rollBackModel(
    @Input(() => RollBackModelInput) input: RollBackModelInput,
    @Ctx() { database }: Context,
  ) {
    return {
      model: await rollBackModel(database, input.name, input.alias, input.expectedVersion ?? undefined),
    };
  }

  @Requires('MANAGE')
  @Action(() => DeleteModelAliasPayload, {
    description: 'Deletes a model’s alias. Requests that use the alias fail from then on.',
  })
  async deleteModelAlias(
    @Input(() => DeleteModelAliasInput) input: DeleteModelAliasInput,
    @Ctx() { database }: Context,
  ) {
    return { model: await deleteModelAlias(database, idOf('Model', input.modelId, 'modelId'), input.alias) };
  }
}

export const ModelDeletion = deletionOf('Model', {
  scope: 'MANAGE',
  description:
    'Deletes a model version with its vocabulary and evaluation. Refused while an alias points at the version or a job uses the version.',
  remove: deleteModel,
});
