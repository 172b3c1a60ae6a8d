import { statisticsWithin, vocabularySize, type TermStatistics } from '../../../engine/inspect.js';
import {
  modelToBytes,
  settingsToStored,
  statisticsToBytes,
  type Model as EngineModel,
} from '../../../engine/model.js';
import { audit } from '../../access/audit.js';
import type { Database, Transaction } from '../../database/database.js';
import type { Model } from '../../database/generated/client.js';
import { storeFile } from '../../database/stored-files.js';
import type { WorkContext } from '../../jobs/work-context.js';
import { pointAlias } from './aliases.js';
import { referenceOf, PRODUCTION } from './references.js';
import {
  HELD_OUT_OUTCOMES,
  MODEL_CATEGORY_PATH,
  MODEL_WARNINGS,
  type HeldOutOutcomes,
} from './stored-json.js';

/** What ties a version to the other stored data. */
export interface ModelLinks extends Pick<
  Model,
  'taxonomyId' | 'corpusId' | 'lastCategoryId' | 'lastDocumentId'
> {
  /** The stored category's id for each of the model's categories. */
  readonly categoryIds: readonly number[];
}

export interface NewModel {
  readonly name: string;
  readonly trained: EngineModel;
  /** The outcomes of the held-out documents, which refer to documents by id. */
  readonly heldOut: HeldOutOutcomes;
  /** The terms' counts by category. Null for an uploaded model. */
  readonly statistics: TermStatistics | null;
  readonly warnings: readonly string[];
  /** Runs in the transaction that stores the version, so what it finds still holds. */
  readonly findLinks: (transaction: Transaction) => Promise<ModelLinks>;
  readonly readsListings?: boolean;
  /** Runs in that transaction too, once the version is stored. */
  readonly afterwards?: (transaction: Transaction, model: Model) => Promise<void>;
}

async function nextVersion(transaction: Transaction, name: string): Promise<number> {
  const { lastVersion } = await transaction.modelName.upsert({
    where: { name },
    create: { name, lastVersion: 1 },
    update: { lastVersion: { increment: 1 } },
  });
  return lastVersion;
}

async function insertModel(
  transaction: Transaction,
  { name, trained, heldOut, statistics, warnings, findLinks, readsListings, afterwards }: NewModel,
  fileId: number,
  statisticsFileId: number | null,
): Promise<number> {
  const { settings, tokenizerVersion, documentCount, supportsProbabilities } = trained;
  const { categoryIds, ...links } = await findLinks(transaction);
  const version = await nextVersion(transaction, name);
  const isOnlyVersion = !(await transaction.model.findFirst({ where: { name } }));
  const categories = trained.categories.map(({ path, documentCount, group }, position) => ({
    position,
    categoryId: categoryIds[position],
    path: MODEL_CATEGORY_PATH.write(path),
    documentCount,
    group,
  }));
  const keptCount = (statistics ?? statisticsWithin(trained)).kept.length;
  const model = await transaction.model.create({
    data: {
      ...links,
      name,
      version,
      fileId,
      settings: settingsToStored(settings),
      tokenizerVersion,
      documentCount,
      supportsProbabilities,
      readsListings,
      answersByName: trained.names !== null,
      warnings: MODEL_WARNINGS.write(warnings),
      categories: { createMany: { data: categories } },
      vocabulary: { create: { size: vocabularySize(trained), keptCount, statisticsFileId } },
      evaluation:
        heldOut.outcomes.length > 0 ? { create: { outcomes: HELD_OUT_OUTCOMES.write(heldOut) } } : undefined,
    },
  });
  await audit(
    transaction,
    'MODEL_STORED',
    model.id,
    `${referenceOf(model)}, ${statistics ? 'trained' : 'uploaded'}`,
  );
  if (isOnlyVersion) await pointAlias(transaction, model, PRODUCTION);
  await afterwards?.(transaction, model);
  return model.id;
}

/** Stores the model as the next version of its name. The version appears only once its files are completely written. */
export function storeModel(database: Database, newModel: NewModel, context: WorkContext) {
  const { trained, statistics, warnings } = newModel;
  const commit = (fileId: number, statisticsFileId: number | null) =>
    context.commit(async (transaction) => ({
      modelId: await insertModel(transaction, newModel, fileId, statisticsFileId),
      warnings,
    }));
  return storeFile(database, [modelToBytes(trained)], (file) =>
    statistics
      ? storeFile(database, [statisticsToBytes(statistics)], ({ id }) => commit(file.id, id))
      : commit(file.id, null),
  );
}
