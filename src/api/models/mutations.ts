import { Ctx, Field, ID, InputType, ObjectType, Resolver } from 'type-graphql';
import type { TrainingSettings } from '../../engine/settings.js';
import { deleteModelAlias, promoteModel } from '../../platform/models/aliases.js';
import { deleteModel } from '../../platform/models/models.js';
import { PRODUCTION } from '../../platform/models/references.js';
import { submitTraining } from '../../platform/models/training-job.js';
import type { Context } from '../context.js';
import { Action, Input, Payload } from '../conventions/action.js';
import { deletionOf } from '../conventions/deletion.js';
import { idOf } from '../conventions/global-id.js';
import { Requires } from '../conventions/requires.js';
import { JobType } from '../jobs/types.js';
import { TrainingSettingsInput } from './settings-input.js';
import { ModelType } from './types.js';

@InputType({ description: 'The input of `trainModel`.' })
class TrainModelInput {
  @Field(() => ID, { description: 'The corpus to learn from.' })
  corpusId!: string;

  @Field(() => String, {
    description: 'The name to store the version under, new or not. It cannot hold `@`.',
  })
  name!: string;

  @Field(() => TrainingSettingsInput, { nullable: true, description: 'The defaults suit most listings.' })
  settings?: TrainingSettings | null;
}

@ObjectType({ description: 'The result of `trainModel`.' })
class TrainModelPayload extends Payload {
  @Field(() => JobType, {
    nullable: true,
    description: 'The queued job. Once it succeeds, its `model` is the new version.',
  })
  job?: JobType;
}

@InputType({ description: 'The input of `promoteModel`.' })
class PromoteModelInput {
  @Field(() => ID, { description: 'The version to point the alias at.' })
  id!: string;

  @Field(() => String, {
    defaultValue: PRODUCTION,
    description: 'A lower-case letter, then letters, digits, `-` or `_`.',
  })
  alias!: string;
}

@ObjectType({ description: 'The result of `promoteModel`.' })
class PromoteModelPayload extends Payload {
  @Field(() => ModelType, { nullable: true, description: 'The version that now has the alias.' })
  model?: ModelType;
}

@InputType({ description: 'The input of `deleteModelAlias`.' })
class DeleteModelAliasInput {
  @Field(() => ID, { description: 'The version that the alias points at.' })
  modelId!: string;

  @Field(() => String, { description: 'The alias, such as `staging`.' })
  alias!: string;
}

@ObjectType({ description: 'The result of `deleteModelAlias`.' })
class DeleteModelAliasPayload extends Payload {
  @Field(() => ModelType, { nullable: true, description: 'The version that had the alias.' })
  model?: ModelType;
}

@Resolver()
export class ModelMutations {
  @Requires('MANAGE')
  @Action(() => TrainModelPayload, {
    description:
      'Queues a training job. A name’s first version becomes `production`; later ones wait for `promoteModel`.',
  })
  async trainModel(@Input(() => TrainModelInput) input: TrainModelInput, @Ctx() context: Context) {
    const corpusId = idOf('Corpus', input.corpusId, 'corpusId');
    return {
      job: await submitTraining(context, { corpusId, name: input.name, settings: input.settings ?? {} }),
    };
  }

  @Requires('MANAGE')
  @Action(() => PromoteModelPayload, {
    description: 'Points an alias at a version, in one step. To roll back, promote the earlier version.',
  })
  async promoteModel(@Input(() => PromoteModelInput) input: PromoteModelInput, @Ctx() { database }: Context) {
    return { model: await promoteModel(database, idOf('Model', input.id), input.alias) };
  }

  @Requires('MANAGE')
  @Action(() => DeleteModelAliasPayload, {
    description: 'Deletes an alias. Requests that use it fail from then on.',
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
  description: 'Deletes a version with its vocabulary and evaluation. Refused while an alias points at it.',
  remove: deleteModel,
});
