import type { Viewer } from '../access/scopes.js';
import { rowsOf } from '../database/collection.js';
import type { Database, Transaction } from '../database/database.js';
import type { Listing, Prediction, Prisma } from '../database/generated/client.js';
import { insertRows, replacing } from '../database/insert-rows.js';
import { found } from '../errors.js';
import { ownListings } from '../listings/listings.js';
import type { Classification, Suggestion } from './classify-texts.js';

export const STORED_SUGGESTIONS = 3;

export type StoredSuggestion = Readonly<{ categoryId: number; probability: number | null }>;

export function suggestionsOf(
  prediction: Prediction,
  list: 'suggestions' | 'categories',
): StoredSuggestion[] {
  return prediction[list] as StoredSuggestion[];
}

const stored = ({ category, probability }: Suggestion): StoredSuggestion => ({
  categoryId: category.id,
  probability,
});

/** The part of a prediction that depends on what was asked, and on the tree of the day. */
export function verdictOf({
  category,
  probability,
  abstention,
  fallback,
  suggestions,
  categories,
}: Classification) {
  return {
    categoryId: category?.id ?? null,
    probability,
    abstention,
    fallback: fallback && stored(fallback),
    suggestions: suggestions.map(stored),
    categories: categories.map(stored),
  };
}

export interface Answered {
  readonly listingId: number;
  readonly textHash: string;
  readonly answer: Classification;
}

const VERDICT = ['categoryId', 'probability', 'abstention', 'fallback', 'suggestions', 'categories'];

/** A text that the version has seen before keeps its prediction, with the verdict that now files the listing. */
export async function savePredictions(
  transaction: Transaction,
  answered: readonly Answered[],
): Promise<void> {
  const createdAt = new Date();
  const rows = answered.map(({ listingId, textHash, answer }) => {
    const { fallback, suggestions, categories, ...verdict } = verdictOf(answer);
    return {
      ...{ listingId, modelId: answer.model.id, textHash, createdAt, ...verdict },
      fallback: fallback && JSON.stringify(fallback),
      suggestions: JSON.stringify(suggestions),
      categories: JSON.stringify(categories),
    };
  });
  await insertRows(transaction, 'Prediction', rows, replacing(['listingId', 'modelId', 'textHash'], VERDICT));
}

/** That of the version which saw the listing last, or else the newest for its words. */
export function currentPrediction(listing: Listing, all: readonly Prediction[]): Prediction | null {
  const fitting = all.filter(({ textHash }) => textHash === listing.textHash).sort((a, b) => b.id - a.id);
  return fitting.find(({ modelId }) => modelId === listing.modelId) ?? fitting.at(0) ?? null;
}

export function listPredictions(database: Database, viewer: Viewer, modelId?: number) {
  const where = { modelId, listing: ownListings(viewer) };
  return rowsOf<Prediction, Prisma.PredictionWhereInput>(database.read.prediction, where, 'desc');
}

/** The listing stays where it is filed. Another account's prediction counts as missing. */
export async function deletePrediction(database: Database, viewer: Viewer, id: number): Promise<void> {
  await database.write(async (transaction) => {
    found(
      await transaction.prediction.findFirst({ where: { id, listing: ownListings(viewer) } }),
      'prediction',
    );
    await transaction.prediction.delete({ where: { id } });
  });
}
