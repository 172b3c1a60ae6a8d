import DataLoader from 'dataloader';
import type { Reader } from '../../platform/database/database.js';
import type * as Rows from '../../platform/database/generated/client.js';
import { RELATIONS } from '../../platform/database/relations.js';
import type { Platform } from '../../platform/platform.js';
import { countDocuments, countPublishedListings } from '../../platform/taxonomies/category-counts.js';
import { EMPTY_TREE, type Tree } from '../../platform/taxonomies/tree.js';
import { manyByKey, oneByKey, rowById } from './batches.js';
import { childrenLoader } from './children.js';

function rowLoaders(read: Reader) {
  return {
    account: rowById<Rows.Account>(read.account),
    apiKey: rowById<Rows.ApiKey>(read.apiKey),
    corpus: rowById<Rows.Corpus>(read.corpus),
    document: rowById<Rows.Document>(read.document),
    experiment: rowById<Rows.Experiment>(read.experiment),
    trial: rowById<Rows.Trial>(read.trial),
    job: rowById<Rows.Job>(read.job),
    listing: rowById<Rows.Listing>(read.listing),
    model: rowById<Rows.Model>(read.model),
    prediction: rowById<Rows.Prediction>(read.prediction),
    taxonomy: rowById<Rows.Taxonomy>(read.taxonomy),
    vocabulary: rowById<Rows.Vocabulary>(read.vocabulary),
    corpusByName: oneByKey(
      (names: string[]) => read.corpus.findMany({ where: { name: { in: names } } }),
      (row) => row.name,
    ),
  };
}

/** What belongs to a row and is read whole. */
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
    evaluationOfModel: oneByKey(
      (ids: number[]) => read.evaluation.findMany({ where: { modelId: { in: ids } } }),
      modelIdOf,
    ),
  };
}

function treeLoaders({ database, trees }: Platform) {
  const countsBy = <Counts>(count: (reader: Reader, trees: Map<number, Tree>) => Promise<Counts>) =>
    new DataLoader<number, Counts>(async (taxonomyIds) => {
      const counts = await count(database.read, await trees.trees(taxonomyIds));
      return taxonomyIds.map(() => counts);
    });
  return {
    category: oneByKey(
      (ids: number[]) => trees.categories(ids),
      (category) => category.id,
    ),
    treeOfTaxonomy: new DataLoader<number, Tree>(async (taxonomyIds) => {
      const byTaxonomy = await trees.trees(taxonomyIds);
      return taxonomyIds.map((id) => byTaxonomy.get(id) ?? EMPTY_TREE);
    }),
    documentCountsOfTaxonomy: countsBy(countDocuments),
    listingCountsOfTaxonomy: countsBy(countPublishedListings),
  };
}

/** Every edge of the schema reads through one of these, so a longer page costs no more statements. */
export function createLoaders(platform: Platform) {
  const { read } = platform.database;
  const rows = rowLoaders(read);
  return {
    ...rows,
    ...partLoaders(read),
    ...treeLoaders(platform),
    apiKeysOfAccount: childrenLoader(read, RELATIONS.apiKeysOfAccount, rows.apiKey),
    corporaOfTaxonomy: childrenLoader(read, RELATIONS.corporaOfTaxonomy, rows.corpus),
    documentsOfCorpus: childrenLoader(read, RELATIONS.documentsOfCorpus, rows.document),
    modelsOfCorpus: childrenLoader(read, RELATIONS.modelsOfCorpus, rows.model),
    modelsOfTaxonomy: childrenLoader(read, RELATIONS.modelsOfTaxonomy, rows.model),
    predictionsOfListing: childrenLoader(read, RELATIONS.predictionsOfListing, rows.prediction),
  };
}

export type Loaders = ReturnType<typeof createLoaders>;
