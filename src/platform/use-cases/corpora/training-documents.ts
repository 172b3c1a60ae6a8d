import { setImmediate as yieldToRequests } from 'node:timers/promises';
import type { CategoryPath } from '../../../engine/base.js';
import type { Judgement } from '../../../engine/evaluate.js';
import type { CleanDocument } from '../../../formats/base/document-fields.js';
import { LabelIndex } from '../../../formats/base/label-index.js';
import type { Database, Reader } from '../../database/database.js';
import { Prisma, type Corpus, type Model } from '../../database/generated/client.js';
import { found } from '../../base/errors.js';
import { groupBy } from '../../base/group-by.js';
import { todaysPath } from '../taxonomies/look-up.js';
import { categoryIn, isOpen, readTree, type Tree } from '../../caches/tree.js';

const DOCUMENTS_PER_QUERY = 2000;

export type StoredDocument = CleanDocument & { readonly id: number };

type LabelRow = Omit<StoredDocument, 'labels'> & { readonly categoryId: number | null };

/** The documents that a query for whole rows of `Document` selects, by id. */
async function readSelected(
  reader: Reader,
  selection: Prisma.Sql,
  tree: Tree,
  keepsClosed: boolean,
): Promise<StoredDocument[]> {
  const rows = await reader.$queryRaw<LabelRow[]>`
    SELECT document."id", "externalId", "text", "title", "description", "date", "itemGroup", "attributes", "picked",
      "categoryId"
    FROM (${selection}) AS document
    LEFT JOIN "DocumentLabel" AS label ON label."documentId" = document."id"
    ORDER BY document."id", label."position"`;
  return Array.from(
    groupBy(rows, (row) => row.id),
    ([id, labelRows]) => {
      const { externalId, text, title, description, date, itemGroup, attributes, picked } = labelRows[0];
      const labels = labelRows
        .flatMap(({ categoryId }) => (categoryId === null ? [] : categoryIn(tree, categoryId)))
        .filter((category) => keepsClosed || isOpen(category))
        .map(({ path }) => path);
      return { id, externalId, text, title, description, date, itemGroup, attributes, picked, labels };
    },
  );
}

/** With labels in closed categories too. */
export function readDocumentsById(
  reader: Reader,
  ids: readonly number[],
  tree: Tree,
): Promise<StoredDocument[]> {
  return readSelected(
    reader,
    Prisma.sql`SELECT * FROM "Document" WHERE "id" IN (${Prisma.join(ids)})`,
    tree,
    true,
  );
}

/**
 * Streams a corpus to the engine. `reader` must be a snapshot, and `tree` must come from it. Labels in retired and
 * unassignable categories are left out, unless `keepsClosed`.
 */
export async function* readTrainingDocuments(
  reader: Reader,
  corpusId: number,
  tree: Tree,
  keepsClosed = false,
): AsyncGenerator<StoredDocument> {
  for (let after = 0; ;) {
    const page = Prisma.sql`
      SELECT * FROM "Document" WHERE "corpusId" = ${corpusId} AND "id" > ${after} ORDER BY "id" LIMIT ${DOCUMENTS_PER_QUERY}`;
    const documents = await readSelected(reader, page, tree, keepsClosed);
    if (documents.length === 0) return;
    await yieldToRequests();
    yield* documents;
    after = documents[documents.length - 1].id;
  }
}

/** A snapshot of a corpus. */
export interface CorpusSource {
  readonly corpus: Corpus;
  readonly tree: Tree;
  readonly documents: AsyncIterable<StoredDocument>;
  /** Reads from the same snapshot. It can be used only until the last document has been read. */
  readonly reader: Reader;
}

export async function withCorpus<Result>(
  database: Database,
  corpusId: number,
  work: (source: CorpusSource) => Promise<Result>,
): Promise<Result> {
  const snapshot = await database.snapshot();
  const { read: reader } = snapshot;
  try {
    const corpus = found(await reader.corpus.findUnique({ where: { id: corpusId } }), 'corpus', 'corpusId');
    const tree = await readTree(reader, corpus.taxonomyId);
    async function* documents() {
      yield* readTrainingDocuments(reader, corpusId, tree);
      // Close early, because an open snapshot keeps the database's write-ahead log from being emptied.
      await snapshot.close();
    }
    return await work({ corpus, tree, documents: documents(), reader });
  } finally {
    await snapshot.close();
  }
}

/** Like `withCorpus`, with the labels spelt as in the model's taxonomy, which may differ from the corpus's. */
export function withCorpusFor<Result>(
  database: Database,
  corpusId: number,
  { id: modelId, taxonomyId }: Model,
  work: (source: CorpusSource & { modelTree: Tree }) => Promise<Result>,
): Promise<Result> {
  return withCorpus(database, corpusId, async (source) => {
    if (source.corpus.taxonomyId === taxonomyId) return work({ ...source, modelTree: source.tree });
    const modelTree = await readTree(source.reader, taxonomyId);
    const learnt = await source.reader.modelCategory.findMany({
      where: { modelId },
      select: { categoryId: true },
    });
    const paths = learnt.map(({ categoryId }) => categoryIn(modelTree, categoryId).path);
    const respell = (label: CategoryPath) => todaysPath(modelTree, label);
    return work({ ...source, modelTree, documents: relabelled(source.documents, paths, respell) });
  });
}

/** Streams a snapshot of a corpus. Unlike `withCorpus`, the stream itself opens and closes the snapshot. */
export async function* streamCorpus(database: Database, { id, taxonomyId }: Corpus, keepsClosed = false) {
  const snapshot = await database.snapshot();
  try {
    yield* readTrainingDocuments(snapshot.read, id, await readTree(snapshot.read, taxonomyId), keepsClosed);
  } finally {
    await snapshot.close();
  }
}

/** Passes documents on, and notes their ids in their order. */
export async function* notingIds(
  documents: AsyncIterable<StoredDocument>,
  ids: number[],
): AsyncGenerator<StoredDocument> {
  for await (const document of documents) {
    ids.push(document.id);
    yield document;
  }
}

/** Spells each label as in `categories`, if it means one of them. The documents may come from another taxonomy. */
export async function* relabelled(
  documents: AsyncIterable<StoredDocument>,
  categories: Iterable<CategoryPath>,
  respell = (label: CategoryPath) => label,
): AsyncGenerator<StoredDocument> {
  const index = new LabelIndex(categories);
  for await (const document of documents)
    yield { ...document, labels: document.labels.map(respell).map((label) => index.find(label) ?? label) };
}

export function withIds(judgement: Judgement, ids: readonly number[]): Judgement {
  return {
    ...judgement,
    outcomes: judgement.outcomes.map((outcome) => ({ ...outcome, document: ids[outcome.document] })),
  };
}
