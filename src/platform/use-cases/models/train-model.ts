import { pathKey, type LabelledDocument, type WithEncoders } from '../../../engine/base.js';
import type { Model as EngineModel } from '../../../engine/model.js';
import type { TrainingSettings } from '../../../engine/settings.js';
import { trainWithDetails } from '../../../engine/train.js';
import { listPaths } from '../../../formats/base/names.js';
import { readTrainingDocuments, withCorpus, withIds } from '../corpora/training-documents.js';
import type { Database, Transaction } from '../../database/database.js';
import { found, PlatformError } from '../../base/errors.js';
import type { WorkContext } from '../../jobs/work-context.js';
import { isOpen, lastIdIn, readTree, type Tree } from '../../caches/tree.js';
import { storeModel, type ModelLinks } from './store-model.js';
import { readTrainingListings } from './training-listings.js';

export interface TrainingRequest {
  readonly corpusId?: number;
  /** The taxonomy whose stored listings are read, after any corpus. */
  readonly taxonomyId?: number;
  readonly name: string;
  readonly settings: TrainingSettings;
}

/** The part of the progress bar that the engine gets; storing gets the rest. */
const TRAINING_SHARE = 0.95;

/** Warns only of leaves, since a category with children need not have documents of its own. */
function emptyCategoryWarnings(tree: Tree, trained: EngineModel): string[] {
  const learnt = new Set(trained.categories.map(({ path }) => pathKey(path)));
  const empty = tree.categories.filter(
    (each) => isOpen(each) && each.children.length === 0 && !learnt.has(pathKey(each.path)),
  );
  const named = listPaths(empty.map(({ path }) => path));
  return empty.length > 0
    ? [`Categories with no documents, which the model will never choose: ${named}.`]
    : [];
}

export type SourceDocument = LabelledDocument & { readonly id?: number };

export interface TrainingSource {
  readonly corpusId: number | null;
  readonly tree: Tree;
  /** The corpus's documents, which have ids, come before any listings. */
  readonly documents: AsyncIterable<SourceDocument>;
}

export async function learn(
  { corpusId, tree, documents }: TrainingSource,
  settings: TrainingSettings,
  context: WorkContext & WithEncoders,
) {
  const ids: number[] = [];
  async function* noted() {
    for await (const document of documents) {
      if (document.id !== undefined) ids.push(document.id);
      yield document;
    }
  }
  const { model, heldOut, statistics } = await trainWithDetails(noted(), settings, {
    signal: context.signal,
    openEncoder: context.openEncoder,
    onProgress: ({ fraction, stage }) => context.onProgress({ fraction: TRAINING_SHARE * fraction, stage }),
    taxonomy: tree.categories.filter(isOpen),
  });
  const byPath = new Map(tree.categories.map((category) => [pathKey(category.path), category]));
  const categoryIds = model.categories.map(({ path }) => byPath.get(pathKey(path))?.id as number);

  async function findLinks(transaction: Transaction): Promise<ModelLinks> {
    const { rows } = await readTree(transaction, tree.taxonomyId);
    if (!categoryIds.every((id) => rows.has(id)))
      throw new PlatformError(
        'NOT_FOUND',
        'A category was deleted while the model was learning it. Train again.',
      );
    const last = { lastCategoryId: lastIdIn(tree), lastDocumentId: ids.at(-1) ?? 0 };
    return { taxonomyId: tree.taxonomyId, corpusId, categoryIds, ...last };
  }
  return {
    trained: model,
    heldOut: withIds(heldOut, ids),
    statistics: statistics(),
    warnings: [...model.warnings, ...emptyCategoryWarnings(tree, model)],
    findLinks,
  };
}

/** A corpus has the labels of reviewed listings already, so beside one every listing counts as unlabelled. */
export async function withSource<Result>(
  database: Database,
  { corpusId, taxonomyId }: Pick<TrainingRequest, 'corpusId' | 'taxonomyId'>,
  work: (source: TrainingSource) => Promise<Result>,
): Promise<Result> {
  if (taxonomyId === undefined)
    return withCorpus(database, corpusId as number, ({ corpus, tree, documents }) =>
      work({ corpusId: corpus.id, tree, documents }),
    );
  const snapshot = await database.snapshot();
  try {
    const { read } = snapshot;
    found(await read.taxonomy.findUnique({ where: { id: taxonomyId } }), 'taxonomy', 'taxonomyId');
    const tree = await readTree(read, taxonomyId);
    async function* documents() {
      if (corpusId !== undefined) yield* readTrainingDocuments(read, corpusId, tree);
      yield* readTrainingListings(read, tree, corpusId === undefined);
      await snapshot.close();
    }
    return await work({ corpusId: corpusId ?? null, tree, documents: documents() });
  } finally {
    await snapshot.close();
  }
}

/** Trains on the data as it is at this moment, whatever is imported meanwhile, and stores a new version. */
export async function trainModel(
  { database, openEncoder }: WithEncoders & { readonly database: Database },
  request: TrainingRequest,
  context: WorkContext,
) {
  const { name, settings } = request;
  const learnt = await withSource(database, request, (source) =>
    learn(source, settings, { ...context, openEncoder }),
  );
  context.onProgress({ fraction: TRAINING_SHARE, stage: 'Storing the model' });
  return storeModel(database, { ...learnt, name, readsListings: request.taxonomyId !== undefined }, context);
}
