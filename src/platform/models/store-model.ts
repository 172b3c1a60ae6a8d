import { categoryKey, type CategoryPath } from '../../engine/document.js';
import type { Outcome } from '../../engine/evaluation/outcome.js';
import { vocabularySize, type TermStatistics } from '../../engine/features/term-list.js';
import { encodeModel } from '../../engine/model-file.js';
import type { Model as Classifier } from '../../engine/model.js';
import { pack } from '../../engine/packing.js';
import { asJson, type Database, type Transaction } from '../database/database.js';
import type { Corpus } from '../database/generated/client.js';
import { PlatformError } from '../errors.js';
import { storeFile } from '../files/stored-files.js';
import type { Task } from '../jobs/task.js';
import { readTree, type Tree } from '../taxonomies/tree.js';
import { pointAlias } from './aliases.js';
import { PRODUCTION } from './references.js';

export interface NewModel {
  readonly name: string;
  readonly classifier: Classifier;
  /** Behind its evaluation, with documents by id. */
  readonly heldOut: readonly Outcome[];
  readonly statistics: TermStatistics;
  readonly corpus: Corpus;
  /** The taxonomy as it was when the classifier learnt its paths. */
  readonly tree: Tree;
  readonly warnings: readonly string[];
}

async function nextVersion(transaction: Transaction, name: string): Promise<number> {
  const { lastVersion } = await transaction.modelName.upsert({
    where: { name },
    create: { name, lastVersion: 1 },
    update: { lastVersion: { increment: 1 } },
  });
  return lastVersion;
}

/** Tells which of today's categories each of the classifier's paths means. */
async function matchCategories(transaction: Transaction, { corpus, tree }: NewModel) {
  const { byId: current } = await readTree(transaction, corpus.taxonomyId);
  const ids = new Map([...tree.byId.values()].map(({ id, path }) => [categoryKey(path), id]));
  return (path: CategoryPath): number => {
    const id = ids.get(categoryKey(path));
    if (id !== undefined && current.has(id)) return id;
    throw new PlatformError(
      'NOT_FOUND',
      'A category was deleted while the model was learning it. Train again.',
    );
  };
}

async function insertModel(
  transaction: Transaction,
  newModel: NewModel,
  fileId: number,
  statisticsFileId: number,
): Promise<number> {
  const { name, classifier, heldOut, statistics, corpus, warnings } = newModel;
  const { settings, tokenizerVersion, documentCount, supportsProbabilities } = classifier;
  const idOf = await matchCategories(transaction, newModel);
  const version = await nextVersion(transaction, name);
  const isOnlyVersion = !(await transaction.model.findFirst({ where: { name } }));
  const categories = classifier.categories.map(({ path, documentCount, group }, position) => ({
    position,
    categoryId: idOf(path),
    path,
    documentCount,
    group,
  }));
  const model = await transaction.model.create({
    data: {
      name,
      version,
      taxonomyId: corpus.taxonomyId,
      corpusId: corpus.id,
      fileId,
      settings,
      tokenizerVersion,
      documentCount,
      supportsProbabilities,
      warnings,
      categories: { createMany: { data: categories } },
      vocabulary: {
        create: { size: vocabularySize(classifier), keptCount: statistics.kept.length, statisticsFileId },
      },
      evaluation: heldOut.length > 0 ? { create: { outcomes: asJson(heldOut) } } : undefined,
    },
  });
  if (isOnlyVersion) await pointAlias(transaction, model, PRODUCTION);
  return model.id;
}

/** Stores the next version under the name. Nothing refers to its files until all of that is written. */
export function storeModel(database: Database, newModel: NewModel, task: Task) {
  return storeFile(database, [encodeModel(newModel.classifier)], (file) =>
    storeFile(database, [pack(newModel.statistics)], (statisticsFile) =>
      task.commit(async (transaction) => ({
        modelId: await insertModel(transaction, newModel, file.id, statisticsFile.id),
        warnings: newModel.warnings,
      })),
    ),
  );
}
