import type { AnswerBasis } from '../../../engine/library.js';
import { isDeepStrictEqual } from 'node:util';
import type { Viewer } from '../../access/scopes.js';
import { rowsOf } from '../../database/collection.js';
import type { Database, Transaction } from '../../database/database.js';
import type { Listing, Prediction, Prisma } from '../../database/generated/client.js';
import { insertRows, replacing } from '../../database/insert-rows.js';
import { found } from '../../base/errors.js';
import { ownListings } from '../listings/listings.js';
import type { Classification, TreeSuggestion } from './classification.js';
import { ASSIGNED_CATEGORIES, FALLBACK, SUGGESTIONS, type StoredSuggestion } from './stored-json.js';

export const STORED_SUGGESTIONS = 3;

export function suggestionsOf(
  prediction: Prediction,
  list: 'suggestions' | 'categories',
): StoredSuggestion[] {
  return (list === 'suggestions' ? SUGGESTIONS : ASSIGNED_CATEGORIES).read(prediction[list]);
}

export function fallbackOf({ fallback }: Prediction): StoredSuggestion | null {
  return fallback === null ? null : FALLBACK.read(fallback);
}

const stored = ({ category, probability, basis }: TreeSuggestion): StoredSuggestion => ({
  categoryId: category.id,
  probability,
  ...(basis === 'NAME' && { byName: true }),
});

/** The columns of a prediction that depend on the answer options and on the current tree. */
function answerColumnsOf({
  category,
  probability,
  abstention,
  measured,
  fallback,
  suggestions,
  categories,
  rule,
}: Classification) {
  return {
    categoryId: category?.id ?? null,
    probability,
    abstention,
    measured,
    ruleId: rule?.id ?? null,
    fallback: fallback && FALLBACK.write(stored(fallback)),
    suggestions: SUGGESTIONS.write(suggestions.map(stored)),
    categories: ASSIGNED_CATEGORIES.write(categories.map(stored)),
  };
}

export interface Answered {
  readonly listingId: number;
  readonly textHash: string;
  readonly answer: Classification;
}

const ANSWER_COLUMNS = [
  'categoryId',
  'probability',
  'abstention',
  'measured',
  'ruleId',
  'fallback',
  'suggestions',
  'categories',
] as const;

const keyOf = ({ listingId, textHash }: Omit<Answered, 'answer'>): string => `${listingId} ${textHash}`;

function rowOf({ listingId, textHash, answer }: Answered, createdAt: Date) {
  const { fallback, suggestions, categories, ...columns } = answerColumnsOf(answer);
  return {
    listingId,
    modelId: answer.model.id,
    textHash,
    createdAt,
    ...columns,
    fallback: fallback && JSON.stringify(fallback),
    suggestions: JSON.stringify(suggestions),
    categories: JSON.stringify(categories),
  };
}

function whereOf(answered: readonly Answered[]) {
  const listingId = { in: answered.map((each) => each.listingId) };
  return { modelId: answered.at(0)?.answer.model.id, listingId };
}

/**
 * Stores one version's answers, and returns those that are new. If the version has answered the same listing text
 * before, that prediction is updated to the new answer.
 */
export async function savePredictions(
  transaction: Transaction,
  answered: readonly Answered[],
): Promise<Answered[]> {
  const unseen = new Map(answered.map((each) => [keyOf(each), each]));
  const revised = (await transaction.prediction.findMany({ where: whereOf(answered) })).flatMap((before) => {
    const again = unseen.get(keyOf(before));
    if (!again) return [];
    unseen.delete(keyOf(before));
    const columns = answerColumnsOf(again.answer);
    const isSame = ANSWER_COLUMNS.every((field) => isDeepStrictEqual(before[field], columns[field]));
    // Giving the row's id keeps the upsert from using up a new id.
    return isSame ? [] : { id: before.id, ...rowOf(again, before.createdAt) };
  });
  const now = new Date();
  const added = [...unseen.values()].map((each) => rowOf(each, now));
  await insertRows(transaction, 'Prediction', added);
  await insertRows(transaction, 'Prediction', revised, replacing(['id'], ANSWER_COLUMNS));
  return [...unseen.values()];
}

/** The saved prediction for each answer, in their order. */
export async function predictionsOf(
  transaction: Transaction,
  answered: readonly Answered[],
): Promise<Prediction[]> {
  const rows = await transaction.prediction.findMany({
    where: whereOf(answered),
    select: { id: true, listingId: true, modelId: true, textHash: true, createdAt: true },
  });
  const byKey = new Map(rows.map((row) => [keyOf(row), row]));
  return answered.map(
    (each) => ({ ...byKey.get(keyOf(each)), ...answerColumnsOf(each.answer) }) as Prediction,
  );
}

/**
 * Among the predictions for the listing's current text, that of the version which classified it last, or else the
 * newest.
 */
export function currentPrediction(listing: Listing, all: readonly Prediction[]): Prediction | null {
  const fitting = all.filter(({ textHash }) => textHash === listing.textHash).sort((a, b) => b.id - a.id);
  return fitting.find(({ modelId }) => modelId === listing.modelId) ?? fitting.at(0) ?? null;
}

export function listPredictions(database: Database, viewer: Viewer, modelId?: number) {
  const where = { modelId, listing: ownListings(viewer) };
  return rowsOf<Prediction, Prisma.PredictionWhereInput>(database.read.prediction, where, 'desc');
}

/** Deleting a prediction does not move its listing. Another account's prediction counts as missing. */
export async function deletePrediction(database: Database, viewer: Viewer, id: number): Promise<void> {
  await database.write(async (transaction) => {
    found(
      await transaction.prediction.findFirst({ where: { id, listing: ownListings(viewer) } }),
      'prediction',
    );
    await transaction.prediction.delete({ where: { id } });
  });
}

export const basisOf = ({ byName }: StoredSuggestion): AnswerBasis => (byName ? 'NAME' : 'EXAMPLES');
