import { LRUCache } from 'lru-cache';
import { statisticsWithin, TermBrowser } from '../../engine/inspect.js';
import { modelFromBytesInSteps, statisticsFromBytes } from '../../engine/model.js';
import { ModelThread, type Evidence } from '../../engine/classify.js';
import type { Database } from '../database/database.js';
import { remember } from '../database/remember.js';
import { found } from '../base/errors.js';
import { readWholeFile } from '../database/stored-files.js';
import { loadedModel, type LoadedModel } from './loaded-model.js';

/** Enough for an analyst to compare a few versions. */
const MAX_CACHED_VOCABULARIES = 4;
const MAX_CACHED_FITS = 64;

export interface ModelCacheOptions {
  /** Gets a model's file from another thread, so that all threads share one copy. Null if that thread cannot read it. */
  readonly borrowFile?: (modelId: number) => Promise<Uint8Array | null>;
  /** Gives each model of at least this size a thread of its own, for a thread that must never be busy for long. */
  readonly ownThreadFromBytes?: number;
}

/** Reads without a snapshot, because slow downloads may be holding all the snapshot connections. */
async function readModelFile(database: Database, id: number): Promise<Uint8Array> {
  const requireRow = async () =>
    found(
      await database.read.model.findUnique({ where: { id }, select: { fileId: true } }),
      'model',
      'model',
    );
  // If the version is deleted while its file is being read, report it as missing rather than damaged.
  return readWholeFile(database, (await requireRow()).fileId).finally(requireRow);
}

async function loadModel(database: Database, id: number, file: Uint8Array): Promise<LoadedModel> {
  const categories = await database.read.modelCategory.findMany({
    where: { modelId: id },
    select: { categoryId: true },
    orderBy: { position: 'asc' },
  });
  found(categories.at(0), 'model', 'model');
  const categoryIds = categories.map(({ categoryId }) => categoryId);
  const { lastCategoryId } = found(
    await database.read.model.findUnique({ where: { id }, select: { lastCategoryId: true } }),
    'model',
    'model',
  );
  return loadedModel(
    await modelFromBytesInSteps(file, 'The stored model'),
    { categoryIds, lastCategoryId },
    file.length,
  );
}

async function loadTerms(database: Database, id: number, { trained }: LoadedModel): Promise<TermBrowser> {
  const { statisticsFileId } = found(
    await database.read.vocabulary.findUnique({ where: { id } }),
    'vocabulary',
  );
  const statistics =
    statisticsFileId === null
      ? statisticsWithin(trained)
      : statisticsFromBytes(await readWholeFile(database, statisticsFileId));
  return new TermBrowser(trained, statistics);
}

/** Keeps the models that were used last. A version never changes and its id is never reused, so none goes stale. */
export class ModelCache {
  readonly #files: LRUCache<number, Uint8Array>;
  readonly #cached: LRUCache<number, LoadedModel>;
  readonly #terms: LRUCache<number, TermBrowser>;
  readonly #fits = new LRUCache<number, Evidence>({ max: MAX_CACHED_FITS });

  constructor(
    private readonly database: Database,
    maxBytes: number,
    { borrowFile, ownThreadFromBytes = Infinity }: ModelCacheOptions = {},
  ) {
    this.#terms = new LRUCache({
      max: MAX_CACHED_VOCABULARIES,
      fetchMethod: async (id) => loadTerms(database, id, await this.load(id)),
      ignoreFetchAbort: true,
    });
    // A model above the limit is kept alone, rather than loaded for each request. Requests that wait for a model still
    // get it when it is evicted meanwhile.
    const limits = { maxSize: maxBytes, ignoreFetchAbort: true };
    this.#files = new LRUCache({
      ...limits,
      sizeCalculation: ({ length }) => Math.min(length, maxBytes),
      fetchMethod: async (id) => (await borrowFile?.(id)) ?? readModelFile(database, id),
    });
    this.#cached = new LRUCache({
      ...limits,
      sizeCalculation: ({ fileSize }) => Math.min(fileSize, maxBytes),
      fetchMethod: async (id) => {
        const loaded = await loadModel(database, id, await this.file(id));
        const needsThread = loaded.fileSize >= ownThreadFromBytes;
        return needsThread ? { ...loaded, thread: new ModelThread(loaded.trained) } : loaded;
      },
      dispose: ({ thread }) => thread?.release(),
    });
  }

  /** The size of the loaded models' files. */
  get bytes(): number {
    return this.#files.calculatedSize;
  }

  /** The bytes are in shared memory, and must not be changed. */
  file(modelId: number): Promise<Uint8Array> {
    return this.#files.forceFetch(modelId);
  }

  load(modelId: number): Promise<LoadedModel> {
    // Marks the file as used too, or it would be evicted and read again while the model still holds it.
    this.#files.get(modelId);
    return this.#cached.forceFetch(modelId);
  }

  terms(modelId: number): Promise<TermBrowser> {
    return this.#terms.forceFetch(modelId);
  }

  /**
   * The evidence from fitting the version's thresholds on a corpus. Undefined if they come from its held-out documents.
   */
  async fittedEvidence(modelId: number): Promise<Evidence | undefined> {
    const { thresholdFit } = this.database.read;
    const [current] = (await remember(this.database, `fit ${modelId}`, () =>
      thresholdFit.findMany({ where: { modelId }, select: { id: true } }),
    )) as ({ id: number } | undefined)[];
    if (!current || this.#fits.has(current.id)) return this.#fits.get(current?.id ?? 0);
    const fit = await thresholdFit.findUnique({ where: { modelId } });
    if (fit) this.#fits.set(fit.id, fit.evidence);
    return fit?.evidence;
  }

  clear(): void {
    for (const cache of [this.#files, this.#cached, this.#terms, this.#fits]) cache.clear();
  }

  /** Frees the memory of versions that any process has deleted. */
  async forgetDeleted(): Promise<void> {
    const ids = [...new Set([...this.#files.keys(), ...this.#cached.keys()])];
    if (ids.length === 0) return;
    const left = await this.database.read.model.findMany({
      where: { id: { in: ids } },
      select: { id: true },
    });
    for (const id of ids.filter((each) => !left.some((row) => row.id === each)))
      for (const cache of [this.#files, this.#cached, this.#terms]) cache.delete(id);
  }
}
