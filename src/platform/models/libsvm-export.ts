import { setImmediate as yieldToRequests } from 'node:timers/promises';
import { LibsvmWriter } from '../../formats/libsvm-writer.js';
import { findCorpus, noSuchCorpus } from '../corpora/corpora.js';
import { readTrainingDocuments } from '../corpora/training-documents.js';
import type { Database } from '../database/database.js';
import type { Platform } from '../platform.js';
import { readTree } from '../taxonomies/tree.js';
import { requireModel } from './references.js';

export const EXPORT_PARTS = ['vectors', 'terms', 'labels'] as const;

export interface ExportRequest {
  readonly model: string;
  readonly corpus: string;
  readonly part: (typeof EXPORT_PARTS)[number];
}

async function* documentsOf(database: Database, corpusId: number, taxonomyId: number) {
  const snapshot = await database.snapshot();
  try {
    yield* readTrainingDocuments(snapshot.read, corpusId, await readTree(snapshot.read, taxonomyId));
  } finally {
    await snapshot.close();
  }
}

/** A stored corpus as the model's vectors, or one of the two lists. A bad request fails before the stream starts. */
export async function exportLibsvm(
  { database, models }: Platform,
  request: ExportRequest,
): Promise<AsyncIterable<string>> {
  const { id } = await requireModel(database.read, request.model);
  const corpus = await findCorpus(database.read, request.corpus);
  if (!corpus) throw noSuchCorpus(request.corpus);
  const [{ classifier }, { statistics }] = await Promise.all([models.load(id), models.terms(id)]);
  const writer = new LibsvmWriter(
    classifier,
    statistics.kept,
    classifier.categories.map(({ path }) => path),
  );
  const documents = documentsOf(database, corpus.id, corpus.taxonomyId);

  async function* labels() {
    for await (const document of documents) writer.labelsOf(document.labels);
    yield writer.labels();
  }
  const parts = { vectors: () => writer.vectors(documents), terms: () => writer.terms(), labels };
  return (async function* () {
    for await (const text of parts[request.part]()) {
      yield text;
      await yieldToRequests();
    }
  })();
}
