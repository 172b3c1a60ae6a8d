import { hashText } from '../../formats/identity.js';
import { checkBatchSize, type ItemRefusal, sift } from '../batch.js';
import type { Transaction } from '../database/database.js';
import { type Prediction, Prisma } from '../database/generated/client.js';
import { insertRows } from '../database/insert-rows.js';
import { found } from '../errors.js';
import { requireModel } from '../models/references.js';
import type { Platform } from '../platform.js';
import { type Classification, classifyTexts } from './classify-texts.js';
import { cleanListing, type ListingFields } from './listing-fields.js';
import type { StoredSuggestion } from './predictions.js';
import { storeListings } from './store-listings.js';

const STORED_SUGGESTIONS = 3;

interface Answered {
  readonly listingId: number;
  readonly textHash: string;
  readonly answer: Classification;
}

function predictionRow({ listingId, textHash, answer }: Answered, createdAt: Date) {
  const { model, category, probability, abstention } = answer;
  const stored = (list: Classification['suggestions']): string =>
    JSON.stringify(
      list.map((each): StoredSuggestion => ({ categoryId: each.category.id, probability: each.probability })),
    );

  return {
    listingId,
    modelId: model.id,
    textHash,
    categoryId: category?.id ?? null,
    probability,
    abstention,
    suggestions: stored(answer.suggestions),
    categories: stored(answer.categories),
    createdAt,
  };
}

/** Adds the predictions that are new, and returns one, new or old, for each answer. */
async function appendPredictions(transaction: Transaction, modelId: number, answered: readonly Answered[]) {
  const now = new Date();
  const rows = answered.map((each) => predictionRow(each, now));
  await insertRows(transaction, 'Prediction', rows, Prisma.sql`ON CONFLICT DO NOTHING`);

  const keyOf = ({ listingId, textHash }: Omit<Answered, 'answer'>) => `${listingId} ${textHash}`;
  const stored = await transaction.prediction.findMany({
    where: { modelId, listingId: { in: answered.map(({ listingId }) => listingId) } },
  });
  const byKey = new Map(stored.map((prediction) => [keyOf(prediction), prediction]));
  return answered.map((each) => byKey.get(keyOf(each)) as Prediction);
}

/** Classifies, stores and files the listings that can be used, and tells why the others cannot. */
export async function createPredictions(
  platform: Platform,
  accountId: number,
  input: { readonly model: string; readonly listings: readonly ListingFields[] },
): Promise<{ predictions: Prediction[]; refusals: ItemRefusal[] }> {
  checkBatchSize(input.listings, 'listings');
  const model = await requireModel(platform.database.read, input.model);
  const { accepted, refusals } = sift(input.listings, cleanListing);
  const answers = await classifyTexts(platform, model, accepted, { top: STORED_SUGGESTIONS });

  const predictions = await platform.database.write(async (transaction) => {
    // Either may have been deleted while the texts were classified.
    found(await transaction.model.findUnique({ where: { id: model.id } }), 'model', 'model');
    found(await transaction.account.findUnique({ where: { id: accountId } }), 'account');
    const filed = accepted.map((listing, index) => ({
      ...listing,
      categoryId: answers[index].category?.id ?? null,
    }));
    const listingIds = await storeListings(transaction, { accountId, taxonomyId: model.taxonomyId }, filed);
    const answered = accepted.map((listing, index) => ({
      listingId: listingIds.get(listing.externalId) as number,
      textHash: hashText(listing),
      answer: answers[index],
    }));
    return appendPredictions(transaction, model.id, answered);
  });
  return { predictions, refusals };
}
