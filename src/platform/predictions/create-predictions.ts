import { countWords } from '../../engine/monitoring/unknown-words.js';
import { checkBatchSize, type ItemRefusal, sift } from '../batch.js';
import type { Transaction } from '../database/database.js';
import type { Listing, Prediction } from '../database/generated/client.js';
import { found, PlatformError } from '../errors.js';
import {
  cleanListing,
  withOwnersWishes,
  type CleanListing,
  type ListingFields,
} from '../listings/listing-fields.js';
import { saveListings, type ListingState, type Owner } from '../listings/save-listings.js';
import { withModel } from '../models/references.js';
import { tallyDay } from '../monitoring/days.js';
import type { Services } from '../platform.js';
import type { Classification, Wishes } from './classify-texts.js';
import { classifyAndStore, filedByModel } from './filing.js';
import { savePredictions, verdictOf, type Answered } from './predictions.js';

const NEW_LISTING = {
  metadata: null,
  published: false,
  withdrawn: false,
  categoryId: null,
  filedBy: null,
  modelId: null,
  certainty: null,
};

/** Creates or updates the listings in their order, so that of two with one id the later wins. */
async function storeListings(
  transaction: Transaction,
  owner: Owner,
  listings: readonly CleanListing[],
  answers: readonly Classification[],
  isEdit: boolean,
): Promise<Answered[]> {
  const where = { ...owner, externalId: { in: listings.map(({ externalId }) => externalId) } };
  const stored = new Map((await transaction.listing.findMany({ where })).map((row) => [row.externalId, row]));
  const revised = new Map<string, ListingState>();
  listings.forEach(({ metadata, published, ...words }, at) => {
    const before = revised.get(words.externalId) ??
      stored.get(words.externalId) ?? { ...owner, ...NEW_LISTING };
    const withdrawn = isEdit && before.withdrawn;
    const submitted = withOwnersWishes({ ...before, ...words, withdrawn }, { metadata, published });
    revised.set(words.externalId, filedByModel(submitted, answers[at]));
  });
  const revisions = [...revised.values()].map((after) => ({ before: stored.get(after.externalId), after }));
  const ids = await saveListings(transaction, revisions);
  const byExternalId = new Map(revisions.map(({ after }, at) => [after.externalId, ids[at]]));
  return listings.map(({ externalId, textHash }, at) => ({
    listingId: byExternalId.get(externalId) as number,
    textHash,
    answer: answers[at],
  }));
}

/** An edit is classified outside the write lock, and must not undo an erasure or another edit from that time. */
async function requireUnchanged(transaction: Transaction, { id, textHash }: Listing): Promise<void> {
  if (found(await transaction.listing.findUnique({ where: { id } }), 'listing').textHash !== textHash)
    throw new PlatformError(
      'INVALID_INPUT',
      'Another request changed the listing’s words meanwhile. Send this one again.',
    );
}

const keyOf = ({ listingId, textHash }: Omit<Answered, 'answer'>): string => `${listingId} ${textHash}`;

async function predictionsFor(transaction: Transaction, modelId: number, answered: readonly Answered[]) {
  const rows = await transaction.prediction.findMany({
    where: { modelId, listingId: { in: answered.map(({ listingId }) => listingId) } },
    select: { id: true, listingId: true, modelId: true, textHash: true, createdAt: true },
  });
  return new Map(rows.map((row) => [keyOf(row), row]));
}

/** `edited` is the listing that the one given was made from, where it is an edit and not a submission. */
export function fileListings(
  services: Services,
  accountId: number,
  reference: string,
  listings: readonly CleanListing[],
  wishes: Wishes,
  edited?: Listing,
): Promise<Prediction[]> {
  const { database, models } = services;
  return withModel(database.read, reference, async (model) => {
    const { classifier } = await models.load(model.id);
    const request = { model, texts: listings, wishes, write: database.write };
    return classifyAndStore(services, request, async (transaction, answers) => {
      found(await transaction.account.findUnique({ where: { id: accountId } }), 'account');
      if (edited) await requireUnchanged(transaction, edited);
      const answered = await storeListings(
        transaction,
        { accountId, taxonomyId: model.taxonomyId },
        listings,
        answers,
        edited !== undefined,
      );
      const earlier = await predictionsFor(transaction, model.id, answered);
      const distinct = [...new Map(answered.map((each) => [keyOf(each), each])).values()];
      const fresh = distinct.filter((each) => !earlier.has(keyOf(each)));
      await savePredictions(transaction, distinct);
      const freshAnswers = fresh.map(({ answer }) => answer);
      await tallyDay(
        transaction,
        freshAnswers,
        countWords(
          classifier,
          freshAnswers.map(({ text }) => text),
        ),
      );
      const all = new Map([...earlier, ...(await predictionsFor(transaction, model.id, fresh))]);
      return answered.map((each) => ({ ...all.get(keyOf(each)), ...verdictOf(each.answer) }) as Prediction);
    });
  });
}

/** Classifies, stores and files the listings that can be used, and tells why the others cannot. */
export async function createPredictions(
  services: Services,
  accountId: number,
  input: { readonly model: string; readonly listings: readonly ListingFields[] },
  wishes: Wishes,
): Promise<{ predictions: Prediction[]; refusals: ItemRefusal[] }> {
  checkBatchSize(input.listings, 'listings');
  const { accepted, refusals } = sift(input.listings, cleanListing);
  return { predictions: await fileListings(services, accountId, input.model, accepted, wishes), refusals };
}
