import { settingsFromStored } from '../../../engine/model.js';
import { quote } from '../../../formats/base/errors.js';
import { tidyName } from '../../../engine/base.js';
import { audit } from '../../access/audit.js';
import { rowsOf } from '../../database/collection.js';
import type { Database } from '../../database/database.js';
import type { Model, Prisma } from '../../database/generated/client.js';
import { found, PlatformError, refuseIfUsed } from '../../base/errors.js';
import type { Tree } from '../../caches/tree.js';
import { referenceOf } from './references.js';
import type { Services } from '../../caches/services.js';

export function listModels(database: Database, name?: string) {
  return rowsOf<Model, Prisma.ModelWhereInput>(database.read.model, { name: name && tidyName(name) }, 'desc');
}

/** What training chose for each topic of a multi-label model, with each topic's category in the current tree. */
export async function topicsOf({ models }: Services, { id, settings }: Model, tree: Tree) {
  // Saves loading a model that has no topics.
  if (!settingsFromStored(settings).multiLabel) return [];
  const { trained, placedIn } = await models.load(id);
  return (trained.topics ?? []).map((topic, at) => {
    const category = placedIn(tree).categories[at];
    return { ...topic, category, path: category.path };
  });
}

/** Deletes a version with its vocabulary and evaluation. Its predictions stay, without their model. */
export async function deleteModel({ database, models }: Services, id: number): Promise<void> {
  await database.write(async (transaction) => {
    const model = found(
      await transaction.model.findUnique({ where: { id }, include: { vocabulary: true } }),
      'model',
    );
    const { fileId, vocabulary } = model;
    const inUse = await transaction.modelAlias.findFirst({ where: { modelId: id } });
    if (inUse) {
      throw new PlatformError(
        'IN_USE',
        `The alias ${quote(inUse.alias)} points at this version. Promote another version, or delete the alias first.`,
        'id',
      );
    }
    refuseIfUsed('The version', {
      'unfinished jobs': await transaction.job.findFirst({ where: { modelId: id, finishedAt: null } }),
    });
    await audit(transaction, 'MODEL_DELETED', id, referenceOf(model));
    await transaction.model.delete({ where: { id } });
    if (!(await transaction.model.findFirst({ where: { name: model.name } })))
      await transaction.retrainingSchedule.deleteMany({ where: { modelName: model.name } });
    await transaction.storedFile.deleteMany({
      where: { id: { in: [fileId, vocabulary?.statisticsFileId ?? []].flat() } },
    });
  });
  await models.forgetDeleted();
}
