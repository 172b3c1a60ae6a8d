import { setImmediate as yieldToRequests } from 'node:timers/promises';
import type { CategoryPath, LabelledDocument } from '../../engine/document.js';
import type { Judgement } from '../../engine/evaluation/outcome.js';
import type { CleanText } from '../../formats/document-fields.js';
import { LabelIndex } from '../../formats/label-index.js';
import type { Reader } from '../database/database.js';
import { groupBy } from '../group-by.js';
import { categoryIn, type Tree } from '../taxonomies/tree.js';

const DOCUMENTS_PER_QUERY = 5000;

export type StoredDocument = LabelledDocument & { readonly id: number; readonly date: Date | null };

type LabelRow = CleanText & Pick<StoredDocument, 'id' | 'date'> & { readonly categoryId: number | null };

/** Streams a corpus to the engine. `reader` must be a snapshot, and `tree` must come from it. */
export async function* readTrainingDocuments(
  reader: Reader,
  corpusId: number,
  tree: Tree,
): AsyncGenerator<StoredDocument> {
  for (let after = 0; ;) {
    const rows = await reader.$queryRaw<LabelRow[]>`
      SELECT document."id", "text", "title", "description", "date", "categoryId"
      FROM (
        SELECT * FROM "Document" WHERE "corpusId" = ${corpusId} AND "id" > ${after}
        ORDER BY "id" LIMIT ${DOCUMENTS_PER_QUERY}) AS document
      LEFT JOIN "DocumentLabel" AS label ON label."documentId" = document."id"
      ORDER BY document."id", label."position"`;
    if (rows.length === 0) return;
    await yieldToRequests();
    for (const [id, labelRows] of groupBy(rows, (row) => row.id)) {
      const { text, title, description, date } = labelRows[0];
      const labels = labelRows.flatMap(({ categoryId }) =>
        categoryId === null ? [] : [categoryIn(tree, categoryId).path],
      );
      yield { id, text, title, description, date, labels };
      after = id;
    }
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

/** Spells each label as in `categories`, where it means one of them: the corpus may have a taxonomy of its own. */
export async function* relabelled(
  documents: AsyncIterable<StoredDocument>,
  categories: Iterable<CategoryPath>,
): AsyncGenerator<StoredDocument> {
  const index = new LabelIndex(categories);
  for await (const document of documents)
    yield { ...document, labels: document.labels.map((label) => index.find(label) ?? label) };
}

export function withIds({ categories, outcomes }: Judgement, ids: readonly number[]): Judgement {
  return {
    categories,
    outcomes: outcomes.map((outcome) => ({ ...outcome, document: ids[outcome.document] })),
  };
}
