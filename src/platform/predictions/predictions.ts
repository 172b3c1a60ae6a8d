import type { Viewer } from '../access/scopes.js';
import { rowsOf } from '../database/collection.js';
import type { Database } from '../database/database.js';
import type { Prediction, Prisma } from '../database/generated/client.js';
import { found } from '../errors.js';
import { ownListings } from './listings.js';

export type StoredSuggestion = Readonly<{ categoryId: number; probability: number | null }>;

export function suggestionsOf(
  prediction: Prediction,
  list: 'suggestions' | 'categories',
): StoredSuggestion[] {
  return prediction[list] as StoredSuggestion[];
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
