import type { PickMethod } from '../../../engine/base.js';
import { encoderNameIn } from '../../../engine/settings.js';
import { checkPickCount, DEFAULT_ENCODER } from '../../../engine/train.js';
import { checkLimit } from '../../../formats/base/limits.js';
import { found } from '../../base/errors.js';
import { MAX_PAGE_SIZE } from '../../base/limits.js';
import { requireAllowedEncoder, type Services } from '../../caches/services.js';
import type { TreeCategory } from '../../caches/tree.js';
import type { Reader, Transaction } from '../../database/database.js';
import { sessionFor } from './sessions.js';

export const RESERVATION_MINUTES = 30;
/** Each attempt that loses documents to another caller has let that caller finish, so few are needed. */
const MAX_ATTEMPTS = 10;

export interface PickRequest {
  readonly corpusId: number;
  readonly count: number;
  readonly random: boolean;
  readonly encoder?: string | null;
}

export interface DocumentToLabel {
  readonly documentId: number;
  readonly picked: PickMethod;
  readonly reservedUntil: Date;
  readonly suggestions: readonly { category: TreeCategory; probability: number | null; basis?: string }[];
}

async function takenIn(reader: Reader, corpusId: number): Promise<Set<number>> {
  const where = {
    corpusId,
    OR: [{ skipped: true }, { labelledAt: null, reservedUntil: { gt: new Date() } }],
  };
  return new Set((await reader.documentPick.findMany({ where })).map(({ documentId }) => documentId));
}

/** Gives the picks that nobody has reserved, labelled or deleted since they were chosen. */
async function reserve(transaction: Transaction, corpusId: number, picks: readonly DocumentToLabel[]) {
  const taken = await takenIn(transaction, corpusId);
  const where = { id: { in: picks.map(({ documentId }) => documentId) }, labels: { none: {} } };
  const unlabelled = new Set(
    (await transaction.document.findMany({ where, select: { id: true } })).map(({ id }) => id),
  );
  const free = picks.filter(({ documentId }) => unlabelled.has(documentId) && !taken.has(documentId));
  await transaction.documentPick.deleteMany({
    where: { documentId: { in: free.map(({ documentId }) => documentId) } },
  });
  await transaction.documentPick.createMany({
    data: free.map(({ documentId, picked, reservedUntil }) => ({
      documentId,
      corpusId,
      picked,
      reservedUntil,
    })),
  });
  return free;
}

/** Chooses unlabelled documents from the labels so far, and reserves them so that the next caller gets others. */
export async function pickDocumentsToLabel(
  services: Services,
  request: PickRequest,
): Promise<DocumentToLabel[]> {
  const { database, trees, configuration } = services;
  const { corpusId, count, random } = request;
  checkLimit('The request', count, 'documents', MAX_PAGE_SIZE, 'count');
  checkPickCount(count, MAX_PAGE_SIZE);
  const chosen = { encoder: request.encoder ?? DEFAULT_ENCODER };
  requireAllowedEncoder(configuration, chosen);
  const corpus = found(
    await database.read.corpus.findUnique({ where: { id: corpusId } }),
    'corpus',
    'corpusId',
  );

  const reserved: DocumentToLabel[] = [];
  for (let attempt = 0; attempt < MAX_ATTEMPTS && reserved.length < count; attempt++) {
    const tree = await trees.tree(corpus.taxonomyId);
    const { session, documentIds, labels, gone } = await sessionFor(
      services,
      corpus,
      tree,
      encoderNameIn(chosen),
    );
    const takenIds = await takenIn(database.read, corpusId);
    const taken = [...gone, ...[...documentIds.keys()].filter((row) => takenIds.has(documentIds[row]))];
    const byPath = new Map(tree.categories.map((category) => [category.path.join('\n'), category]));
    const reservedUntil = new Date(Date.now() + RESERVATION_MINUTES * 60_000);
    const picks = session
      .pick({ labels, taken, random, count: count - reserved.length })
      .map(({ row, suggestions }) => ({
        documentId: documentIds[row],
        picked: random ? ('RANDOM' as const) : ('DOUBTFUL' as const),
        reservedUntil,
        suggestions: suggestions.map((each) => ({
          ...each,
          category: byPath.get(each.category.join('\n')) as TreeCategory,
        })),
      }));
    if (picks.length === 0) break;
    reserved.push(...(await database.write((transaction) => reserve(transaction, corpusId, picks))));
  }
  return reserved;
}
