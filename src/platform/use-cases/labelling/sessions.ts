// Keeps the engine's labelling sessions of the corpora that are being labelled, and starts one again once it is outdated.
import { LRUCache } from 'lru-cache';
import type { CategoryPath } from '../../../engine/base.js';
import { LabellingSession } from '../../../engine/train.js';
import type { Services } from '../../caches/services.js';
import { isOpen, type Tree } from '../../caches/tree.js';
import type { Reader } from '../../database/database.js';
import type { Corpus } from '../../database/generated/client.js';
import { chunksOf } from '../../database/insert-rows.js';
import { readDocumentsById, streamCorpus, type StoredDocument } from '../corpora/training-documents.js';

/** A session takes about 20 MB. */
const MAX_SESSIONS = 4;
const IDLE_MS = 3_600_000;

export interface CorpusSession {
  readonly session: LabellingSession;
  /** By row, like `labels`. */
  readonly documentIds: readonly number[];
  readonly labels: readonly (CategoryPath | undefined)[];
  /** The rows of documents that have been deleted. */
  readonly gone: readonly number[];
}

interface Started {
  readonly session: LabellingSession;
  readonly documentIds: readonly number[];
  /** What the corpus had beyond the session's documents. */
  readonly outside: string;
  /** Whether the corpus may have unlabelled products that the session lacks. */
  readonly isPartial: boolean;
}

/** By the thread's own cache of trees, since each request has its own view of the services. */
const sessions = new WeakMap<object, LRUCache<string, Promise<Started>>>();

async function stateOutside(reader: Reader, corpusId: number, labelledInside: number): Promise<string> {
  const last = await reader.document.findFirst({
    where: { corpusId },
    orderBy: { id: 'desc' },
    select: { id: true },
  });
  const labelledCount = await reader.documentLabel.count({ where: { corpusId, position: 0 } });
  return [last?.id, labelledCount - labelledInside].join();
}

const skippedIn = async (reader: Reader, corpusId: number): Promise<Set<number>> =>
  new Set(
    (await reader.documentPick.findMany({ where: { corpusId, skipped: true } })).map(
      ({ documentId }) => documentId,
    ),
  );

async function start(
  services: Services,
  corpus: Corpus,
  tree: Tree,
  encoder: string | null,
): Promise<Started> {
  const { database, openEncoder } = services;
  const skipped = await skippedIn(database.read, corpus.id);
  let [lastId, labelledCount, unlabelledCount] = [0, 0, 0];
  async function* documents() {
    for await (const document of streamCorpus(database, corpus, true)) {
      lastId = document.id;
      if (document.labels.length > 0) labelledCount++;
      else if (skipped.has(document.id)) continue;
      else unlabelledCount++;
      yield document;
    }
  }
  const session = await LabellingSession.start(documents(), tree.categories.filter(isOpen), {
    encoder,
    openEncoder,
  });
  const { entries, candidateCount } = session;
  return {
    session,
    documentIds: entries.map(({ document }) => (document as StoredDocument).id),
    outside: [lastId || undefined, labelledCount - (entries.length - candidateCount)].join(),
    isPartial: unlabelledCount > candidateCount,
  };
}

/** The session with its documents' labels as they are now, and whether a new one would have other documents. */
async function refresh(reader: Reader, corpusId: number, tree: Tree, started: Started) {
  const { session, documentIds, outside, isPartial } = started;
  const byId = new Map<number, StoredDocument>();
  for (const ids of chunksOf(documentIds))
    for (const document of await readDocumentsById(reader, ids, tree)) byId.set(document.id, document);
  const documents = documentIds.map((id) => byId.get(id));
  const labels = documents.map((document) => document?.labels.at(0));
  const skipped = await skippedIn(reader, corpusId);
  const leftCount = documents.filter(
    (document, row) => document && !labels[row] && !skipped.has(document.id),
  ).length;
  const isOutdated =
    documents.some((document, row) => document && !session.isCurrent(row, document)) ||
    (isPartial && 2 * leftCount < session.candidateCount) ||
    outside !== (await stateOutside(reader, corpusId, labels.filter(Boolean).length));
  const gone = [...documents.keys()].filter((row) => !documents[row]);
  return { session, documentIds, labels, gone, isOutdated };
}

export async function sessionFor(
  services: Services,
  corpus: Corpus,
  tree: Tree,
  encoder: string | null,
): Promise<CorpusSession> {
  const cache =
    sessions.get(services.trees) ??
    new LRUCache({ max: MAX_SESSIONS, ttl: IDLE_MS, updateAgeOnGet: true, ttlAutopurge: true });
  sessions.set(services.trees, cache);
  const key = JSON.stringify([corpus.id, corpus.createdAt, tree.version, encoder]);
  const refreshed = async (started: Promise<Started>) =>
    refresh(services.database.read, corpus.id, tree, await started);
  const known = cache.get(key);
  const current = known && (await refreshed(known));
  if (current && !current.isOutdated) return current;
  // Another request may have started a new one meanwhile.
  const latest = cache.get(key);
  if (latest && latest !== known) return refreshed(latest);
  const starting = start(services, corpus, tree, encoder);
  cache.set(key, starting);
  starting.catch(() => cache.delete(key));
  return refreshed(starting);
}
