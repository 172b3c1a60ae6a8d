import { LRUCache } from 'lru-cache';
import type { CategoryPath } from '../../engine/document.js';
import { TermBrowser, type TermStatistics } from '../../engine/features/term-list.js';
import { decodeModel } from '../../engine/model-file.js';
import type { Model as Classifier } from '../../engine/model.js';
import { unpack } from '../../engine/packing.js';
import type { Database } from '../database/database.js';
import { found } from '../errors.js';
import { readWholeFile } from '../files/stored-files.js';

export interface LoadedModel {
  readonly classifier: Classifier;
  /** Keyed by the classifier's own path arrays, which are the very ones that its answers hold. */
  readonly categoryIds: ReadonlyMap<CategoryPath, number>;
  readonly fileSize: number;
}

const MAX_CACHED_BYTES = 2 ** 30;
/** Enough for an analyst to set a few versions side by side. */
const MAX_CACHED_VOCABULARIES = 4;

async function loadModel(database: Database, id: number): Promise<LoadedModel> {
  const row = await database.read.model.findUnique({
    where: { id },
    select: { fileId: true, categories: { select: { position: true, categoryId: true } } },
  });
  const { fileId, categories } = found(row, 'model', 'model');
  const file = await readWholeFile(database, fileId);
  const classifier = decodeModel(file, 'The stored model');
  const categoryIds = new Map(
    categories.map(({ position, categoryId }) => [classifier.categories[position].path, categoryId]),
  );
  return { classifier, categoryIds, fileSize: file.length };
}

async function loadTerms(database: Database, id: number, { classifier }: LoadedModel): Promise<TermBrowser> {
  const { statisticsFileId } = found(
    await database.read.vocabulary.findUnique({ where: { id } }),
    'vocabulary',
  );
  return new TermBrowser(
    classifier,
    unpack(await readWholeFile(database, statisticsFileId)) as TermStatistics,
  );
}

/** Keeps the models that were used last. A version never changes and its id is never reused, so none goes stale. */
export class ModelCache {
  readonly #cached: LRUCache<number, LoadedModel>;
  readonly #terms: LRUCache<number, TermBrowser>;

  constructor(database: Database) {
    this.#terms = new LRUCache({
      max: MAX_CACHED_VOCABULARIES,
      fetchMethod: async (id) => loadTerms(database, id, await this.load(id)),
      ignoreFetchAbort: true,
    });
    this.#cached = new LRUCache({
      maxSize: MAX_CACHED_BYTES,
      // A model above the limit is kept alone, rather than loaded for each request.
      sizeCalculation: ({ fileSize }) => Math.min(fileSize, MAX_CACHED_BYTES),
      fetchMethod: (id) => loadModel(database, id),
      // Requests that wait for a model still get it when it is evicted meanwhile.
      ignoreFetchAbort: true,
    });
  }

  load(modelId: number): Promise<LoadedModel> {
    return this.#cached.forceFetch(modelId);
  }

  terms(modelId: number): Promise<TermBrowser> {
    return this.#terms.forceFetch(modelId);
  }

  forget(modelId: number): void {
    this.#terms.delete(modelId);
    this.#cached.delete(modelId);
  }
}
