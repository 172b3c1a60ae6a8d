import DataLoader from 'dataloader';
import type { Viewer } from '../../platform/access/scopes.js';
import type { Collection } from '../../platform/database/collection.js';
import type { Database, Reader } from '../../platform/database/database.js';
import type * as Rows from '../../platform/database/generated/client.js';
import { namedAmong, ofModelsNamed, RELATIONS } from '../../platform/database/relations.js';
import { parseRule } from '../../platform/database/rule-row.js';
import type { EvaluationReport } from '../../platform/use-cases/evaluations/report.js';
import { recentVolumes } from '../../platform/use-cases/monitoring/days.js';
import { holdingWords } from '../../platform/use-cases/listings/substring-search.js';
import { readGains } from '../../platform/use-cases/models/retraining.js';
import type { Platform } from '../../platform/platform.js';
import type { DocumentsPerBranch } from '../../platform/caches/document-counts.js';
import type { Tree, TreeCategory } from '../../platform/caches/tree.js';
import { BATCH_OPTIONS, manyByKey, oneByKey, rowById } from './batches.js';
import { childrenLoader } from './children.js';

function rowLoaders(read: Reader) {
  return {
    account: rowById<Rows.Account>(read.account),
    apiKey: rowById<Rows.ApiKey>(read.apiKey),
    corpus: rowById<Rows.Corpus>(read.corpus),
    document: rowById<Rows.Document>(read.document),
    experiment: rowById<Rows.Experiment>(read.experiment),
    trial: rowById<Rows.Trial>(read.trial),
    feedback: rowById<Rows.Feedback>(read.feedback),
    reclassification: rowById<Rows.Reclassification>(read.reclassification),
    job: rowById<Rows.Job>(read.job),
    listing: rowById<Rows.Listing>(read.listing),
    model: rowById<Rows.Model>(read.model),
    prediction: rowById<Rows.Prediction>(read.prediction),
    rule: oneByKey(
      async (ids: number[]) => (await read.rule.findMany({ where: { id: { in: ids } } })).map(parseRule),
      (rule) => rule.id,
    ),
    webhook: rowById<Rows.Webhook>(read.webhook),
    scheduleOfName: oneByKey(
      (names: string[]) => read.retrainingSchedule.findMany({ where: { modelName: { in: names } } }),
      (row) => row.modelName,
    ),
    taxonomy: rowById<Rows.Taxonomy>(read.taxonomy),
    vocabulary: rowById<Rows.Vocabulary>(read.vocabulary),
    corpusByName: oneByKey(
      (names: string[]) => read.corpus.findMany({ where: { name: { in: names } } }),
      (row) => row.name,
    ),
  };
}

/** Loaders for the rows that belong to a parent row and are read all at once, without paging. */
function partLoaders(read: Reader) {
  const byPosition = { position: 'asc' } as const;
  const modelIdOf = (row: { modelId: number }) => row.modelId;
  return {
    labelsOfDocument: manyByKey(
      (ids: number[]) =>
        read.documentLabel.findMany({ where: { documentId: { in: ids } }, orderBy: byPosition }),
      (label) => label.documentId,
    ),
    aliasesOfModel: manyByKey(
      (ids: number[]) => read.modelAlias.findMany({ where: { modelId: { in: ids } } }),
      modelIdOf,
    ),
    categoriesOfModel: manyByKey(
      (ids: number[]) =>
        read.modelCategory.findMany({ where: { modelId: { in: ids } }, orderBy: byPosition }),
      modelIdOf,
    ),
    trialsOfExperiment: manyByKey(
      (ids: number[]) =>
        read.trial.findMany({ where: { experimentId: { in: ids } }, orderBy: { id: 'asc' } }),
      (trial) => trial.experimentId,
    ),
    recentVolumeOfModel: oneByKey((ids: number[]) => recentVolumes(read, ids), modelIdOf),
    gainsOfModel: manyByKey((ids: number[]) => readGains(read, ids), modelIdOf),
    allPredictionsOfListing: manyByKey(
      (ids: number[]) => read.prediction.findMany({ where: { listingId: { in: ids } } }),
      (prediction) => prediction.listingId,
    ),
    labelCheckOfCorpus: oneByKey(
      (ids: number[]) => read.labelCheck.findMany({ where: { corpusId: { in: ids } } }),
      (check) => check.corpusId,
    ),
    evaluationOfModel: oneByKey(
      (ids: number[]) => read.evaluation.findMany({ where: { modelId: { in: ids } } }),
      modelIdOf,
    ),
  };
}

function treeLoaders({ database, trees, documentCounts }: Platform) {
  return {
    /** The id of a merged category loads the category that it was merged into. */
    category: new DataLoader<number, TreeCategory | null>(
      (ids) => trees.categories(ids, database),
      BATCH_OPTIONS,
    ),
    treeOfTaxonomy: new DataLoader<number, Tree>((ids) => trees.trees(ids)),
    documentCountsOfTaxonomy: new DataLoader<number, DocumentsPerBranch>(async (ids) =>
      documentCounts.of(await trees.trees(ids)),
    ),
  };
}

/** Loads a branch's published listings that contain all the words. With no words, the count is a stored one. */
function branchLoader(database: Database, listings: ReturnType<typeof rowLoaders>['listing']) {
  const counts = rowById<Rows.BranchCount>(database.read.branchCount);
  const load = (condition?: Rows.Prisma.Sql) =>
    childrenLoader(database, RELATIONS.listingsOfBranch, listings, condition);
  const [all, bySearch] = [load(), new Map<string, Promise<ReturnType<typeof load>>>()];
  function searching(words: readonly string[]) {
    const loader = bySearch.get(words.join()) ?? holdingWords(database, words).then(load);
    bySearch.set(words.join(), loader);
    return loader;
  }
  return (categoryId: number, words: readonly string[]): Collection<Rows.Listing> =>
    words.length === 0
      ? { ...all(categoryId), count: async () => (await counts.load(categoryId))?.listingCount ?? 0 }
      : {
          slice: async (slice) => (await searching(words))(categoryId).slice(slice),
          count: async () => (await searching(words))(categoryId).count(),
        };
}

/**
 * Fields that lead from one stored object to another use these loaders, so a longer page costs no more SQL
 * statements.
 */
export function createLoaders(platform: Platform, { limits }: Viewer) {
  const { database } = platform;
  const { read } = database;
  const rows = rowLoaders(read);
  const [ownModels, ownCorpora] = [limits?.models, limits?.corpora].map(
    (names) => names && namedAmong(names),
  );
  return {
    ...rows,
    ...partLoaders(read),
    ...treeLoaders(platform),
    /** By the model's id, so that aliases share one report. */
    heldOutReports: new Map<number, Promise<EvaluationReport | null>>(),
    apiKeysOfAccount: childrenLoader(database, RELATIONS.apiKeysOfAccount, rows.apiKey),
    corporaOfTaxonomy: childrenLoader(database, RELATIONS.corporaOfTaxonomy, rows.corpus, ownCorpora),
    documentsOfCorpus: childrenLoader(database, RELATIONS.documentsOfCorpus, rows.document),
    modelsOfCorpus: childrenLoader(database, RELATIONS.modelsOfCorpus, rows.model, ownModels),
    modelsOfTaxonomy: childrenLoader(database, RELATIONS.modelsOfTaxonomy, rows.model, ownModels),
    listingsOfBranch: branchLoader(database, rows.listing),
    predictionsOfListing: childrenLoader(
      database,
      RELATIONS.predictionsOfListing,
      rows.prediction,
      limits ? ofModelsNamed(limits.models) : undefined,
    ),
  };
}

export type Loaders = ReturnType<typeof createLoaders>;
