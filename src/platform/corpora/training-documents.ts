import type { LabelledDocument } from '../../engine/document.js';
import type { CleanText } from '../../formats/document-fields.js';
import type { Reader } from '../database/database.js';
import { groupBy } from '../group-by.js';
import { categoryIn, type Tree } from '../taxonomies/tree.js';

const DOCUMENTS_PER_QUERY = 5000;

type LabelRow = CleanText & { readonly id: number; readonly categoryId: number | null };

/** Streams a corpus to the engine. `reader` must be a snapshot, and `tree` must come from it. */
export async function* readTrainingDocuments(
  reader: Reader,
  corpusId: number,
  tree: Tree,
): AsyncGenerator<LabelledDocument> {
  for (let after = 0; ;) {
    const rows = await reader.$queryRaw<LabelRow[]>`
      SELECT document."id", "text", "title", "description", "categoryId"
      FROM (
        SELECT * FROM "Document" WHERE "corpusId" = ${corpusId} AND "id" > ${after}
        ORDER BY "id" LIMIT ${DOCUMENTS_PER_QUERY}) AS document
      LEFT JOIN "DocumentLabel" AS label ON label."documentId" = document."id"
      ORDER BY document."id", label."position"`;
    if (rows.length === 0) return;
    for (const [id, labelRows] of groupBy(rows, (row) => row.id)) {
      const { text, title, description } = labelRows[0];
      const labels = labelRows.flatMap(({ categoryId }) =>
        categoryId === null ? [] : [categoryIn(tree, categoryId).path],
      );
      yield { text, title, description, labels };
      after = id;
    }
  }
}
