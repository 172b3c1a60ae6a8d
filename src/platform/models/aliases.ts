import { quote } from '../../formats/errors.js';
import type { Database, Transaction } from '../database/database.js';
import type { Model } from '../database/generated/client.js';
import { found, PlatformError } from '../errors.js';
import { checkAlias } from './references.js';

export async function pointAlias(transaction: Transaction, model: Model, alias: string): Promise<void> {
  const key = { modelName: model.name, alias };
  await transaction.modelAlias.upsert({
    where: { modelName_alias: key },
    create: { ...key, modelId: model.id },
    update: { modelId: model.id },
  });
}

/** Points the alias at this version, taking it from whichever version of the same name had it. */
export function promoteModel(database: Database, id: number, alias: string): Promise<Model> {
  checkAlias(alias);
  return database.write(async (transaction) => {
    const model = found(await transaction.model.findUnique({ where: { id } }), 'model');
    await pointAlias(transaction, model, alias);
    return model;
  });
}

export function deleteModelAlias(database: Database, modelId: number, alias: string): Promise<Model> {
  checkAlias(alias);
  return database.write(async (transaction) => {
    const model = found(await transaction.model.findUnique({ where: { id: modelId } }), 'model', 'modelId');
    const { count } = await transaction.modelAlias.deleteMany({ where: { modelId, alias } });
    if (count === 0)
      throw new PlatformError('NOT_FOUND', `This version has no alias ${quote(alias)}.`, 'alias');
    return model;
  });
}
