import { quote } from '../../../formats/base/errors.js';
import { tidyName } from '../../../engine/base.js';
import { audit } from '../../access/audit.js';
import type { Database, Transaction } from '../../database/database.js';
import type { Model, ModelAlias } from '../../database/generated/client.js';
import { found, PlatformError } from '../../base/errors.js';
import { announce, modelInEvent } from '../../webhooks/events.js';
import { checkAlias, referenceOf, requireAllowedModel } from './references.js';
import { EARLIER_MODEL_IDS } from './stored-json.js';

const REMEMBERED_PROMOTIONS = 100;

/** The versions that the alias pointed at before, the most recent last. */
export const earlierIdsOf = ({ earlierIds }: ModelAlias) => EARLIER_MODEL_IDS.read(earlierIds);

function announcePromotion(transaction: Transaction, model: Model, alias: string, isRollback: boolean) {
  const data = { ...modelInEvent(model), alias, isRollback };
  return announce(transaction, 'MODEL_PROMOTED', () => [
    { accountId: null, subject: ['model', model.id], data },
  ]);
}

export async function pointAlias(transaction: Transaction, model: Model, alias: string): Promise<void> {
  const key = { modelName: model.name, alias };
  const where = { modelName_alias: key };
  const current = await transaction.modelAlias.findUnique({ where });
  if (current?.modelId === model.id) return;
  const earlierIds = current ? [...earlierIdsOf(current), current.modelId].slice(-REMEMBERED_PROMOTIONS) : [];
  const target = { modelId: model.id, earlierIds: EARLIER_MODEL_IDS.write(earlierIds) };
  await transaction.modelAlias.upsert({ where, create: { ...key, ...target }, update: target });
  await audit(transaction, 'ALIAS_MOVED', model.id, `${alias} points at ${referenceOf(model)}`);
  await announcePromotion(transaction, model, alias, false);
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

/** The version that a rollback would return to, among those that still exist. */
export function versionBefore(alias: ModelAlias, existing: readonly Model[]): Model | undefined {
  return earlierIdsOf(alias)
    .flatMap((id) => existing.filter((model) => model.id === id && id !== alias.modelId))
    .at(-1);
}

/** Points the alias back at the most recent earlier version that still exists. Calling it again goes further back. */
export function rollBackModel(
  database: Database,
  name: string,
  alias: string,
  expectedVersion?: number,
): Promise<Model> {
  checkAlias(alias);
  return database.write(async (transaction) => {
    requireAllowedModel(transaction, name);
    const where = { modelName_alias: { modelName: tidyName(name), alias } };
    const current = await transaction.modelAlias.findUnique({ where, include: { model: true } });
    if (!current)
      throw new PlatformError('NOT_FOUND', `No model ${quote(name)} has the alias ${quote(alias)}.`, 'name');
    if (expectedVersion !== undefined && current.model.version !== expectedVersion)
      throw new PlatformError(
        'CONFLICT',
        `${quote(alias)} points at version ${current.model.version} now, not at ${expectedVersion}. Nothing was rolled back.`,
        'expectedVersion',
      );
    const history = earlierIdsOf(current);
    const model = versionBefore(
      current,
      await transaction.model.findMany({ where: { id: { in: [...history] } } }),
    );
    if (!model)
      throw new PlatformError('NOT_FOUND', `${quote(alias)} has no earlier version to go back to.`, 'alias');
    await transaction.modelAlias.update({
      where,
      data: {
        modelId: model.id,
        earlierIds: EARLIER_MODEL_IDS.write(history.slice(0, history.lastIndexOf(model.id))),
      },
    });
    await audit(transaction, 'ALIAS_MOVED', model.id, `${alias} is rolled back to ${referenceOf(model)}`);
    await announcePromotion(transaction, model, alias, true);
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
    await audit(transaction, 'ALIAS_DELETED', model.id, `${alias} of ${referenceOf(model)}`);
    return model;
  });
}
