import { listPaths } from '../../../formats/base/names.js';
import type { Reader } from '../../database/database.js';
import { Prisma, type Model, type ModelCategory } from '../../database/generated/client.js';
import { categoryIn, isOpen, type Tree, type TreeCategory } from '../../caches/tree.js';

export interface RetrainingReason {
  readonly cause: 'NEW_CATEGORIES' | 'MERGED_CATEGORIES' | 'CLOSED_CATEGORIES' | 'NEW_DOCUMENTS';
  readonly message: string;
}

/** Retraining is advised once the corpus has grown by this share. Less would hardly change the model. */
const NEW_DOCUMENT_SHARE = 0.05;

/** How many documents each category has gained in a version's corpus since it was trained. */
export interface Gain {
  readonly modelId: number;
  readonly categoryId: number;
  readonly count: bigint;
}

export function readGains(reader: Reader, modelIds: number[]): Promise<Gain[]> {
  return reader.$queryRaw<Gain[]>`
    SELECT gained."modelId", label."categoryId", COUNT(*) AS "count"
    FROM (
      SELECT model."id" AS "modelId", document."id" AS "documentId"
      FROM "Model" AS model CROSS JOIN "Document" AS document
      WHERE model."id" IN (${Prisma.join(modelIds)})
        AND document."corpusId" = model."corpusId" AND document."id" > model."lastDocumentId"
      UNION ALL
      SELECT model."id", pick."documentId" FROM "Model" AS model CROSS JOIN "DocumentPick" AS pick
      WHERE model."id" IN (${Prisma.join(modelIds)}) AND pick."corpusId" = model."corpusId"
        AND pick."documentId" <= model."lastDocumentId" AND pick."labelledAt" > model."createdAt"
    ) AS gained CROSS JOIN "DocumentLabel" AS label
    WHERE label."documentId" = gained."documentId" AND label."position" = 0
    GROUP BY gained."modelId", label."categoryId"`;
}

/**
 * Why the version should be trained again. Renamed, reordered and moved categories are no reason: they do not affect
 * its answers.
 */
export function retrainingReasons(
  model: Model,
  learnt: readonly ModelCategory[],
  tree: Tree,
  gains: readonly Gain[],
): RetrainingReason[] {
  const today = learnt.map(({ categoryId }) => categoryIn(tree, categoryId));
  const known = new Set(today);
  const gained = new Set(gains.map(({ categoryId }) => categoryId));
  const isNew = ({ id, children }: TreeCategory): boolean =>
    gained.has(id) || (id > model.lastCategoryId && children.length === 0);
  const about = (cause: RetrainingReason['cause'], subject: string, categories: readonly TreeCategory[]) =>
    categories.length > 0
      ? [{ cause, message: `${subject}: ${listPaths(categories.map(({ path }) => path))}.` }]
      : [];

  const reasons: RetrainingReason[] = [
    ...about(
      'NEW_CATEGORIES',
      'The model cannot choose these categories until it is trained on documents in them',
      tree.categories.filter(
        (each) => !model.answersByName && isOpen(each) && !known.has(each) && isNew(each),
      ),
    ),
    ...about('MERGED_CATEGORIES', 'Categories that the model learnt have been merged into', [
      ...new Set(today.filter(({ id }, at) => id !== learnt[at].categoryId)),
    ]),
    ...about(
      'CLOSED_CATEGORIES',
      'The model still gives probability to retired or unassignable categories',
      [...known].filter((each) => !isOpen(each)),
    ),
  ];
  const count = gains.reduce((sum, gain) => sum + Number(gain.count), 0);
  if (count > 0 && count >= NEW_DOCUMENT_SHARE * model.documentCount) {
    const message = `The model’s corpus has gained ${count.toLocaleString('en')} documents; it learnt from ${model.documentCount.toLocaleString('en')}.`;
    reasons.push({ cause: 'NEW_DOCUMENTS', message });
  }
  return reasons;
}
