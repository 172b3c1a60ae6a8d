import { countWords } from '../../../engine/inspect.js';
import { checkBatchSize, sift, type ItemRefusal } from '../../base/batch.js';
import type { Reader, Transaction, Write } from '../../database/database.js';
import { Prisma, type Listing, type Model, type Prediction } from '../../database/generated/client.js';
import { found, PlatformError } from '../../base/errors.js';
import { cleanListing, type CleanListing, type ListingFields } from '../listings/listing-fields.js';
import type { Owner } from '../listings/listing-state.js';
import { withModel } from '../models/references.js';
import type { TreeAnswerOptions } from './classification.js';
import { attributeNamesFor, classifyTexts } from './classify-texts.js';
import { announceDrift } from './drift.js';
import { classifyAndStore } from './filing.js';
import { findRewritten, storeListings } from './store-listings.js';
import { predictionsOf, savePredictions, type Answered } from './predictions.js';
import type { Services } from '../../caches/services.js';
import { tallyDay } from './day-totals.js';
import { withAttributes } from '../../database/attributes-column.js';

/** A listing that is sent without attributes keeps those that it has, so it is classified with them. */
async function withKeptAttributes(reader: Reader, owner: Owner, listings: readonly CleanListing[]) {
  const without = listings
    .filter(({ attributes }) => attributes === undefined)
    .map(({ externalId }) => externalId);
  if (without.length === 0) return listings;
  const stored = await reader.listing.findMany({
    where: { ...owner, externalId: { in: without }, attributes: { not: Prisma.DbNull } },
    select: { externalId: true, attributes: true },
  });
  const kept = new Map<string, CleanListing['attributes']>(
    stored.map((row) => [row.externalId, withAttributes(row).attributes]),
  );
  return listings.map((listing) => {
    const { externalId, attributes = kept.get(externalId) } = listing;
    kept.set(externalId, attributes);
    return { ...listing, attributes };
  });
}

/** An edit is classified outside the write lock, so it must not overwrite a deletion or another edit made meanwhile. */
async function requireUnchanged(transaction: Transaction, { id, textHash }: Listing): Promise<void> {
  if (found(await transaction.listing.findUnique({ where: { id } }), 'listing').textHash !== textHash)
    throw new PlatformError(
      'INVALID_INPUT',
      'Another request changed the listing’s text meanwhile. Send this request again.',
    );
}

export interface Filing {
  readonly accountId: number;
  readonly model: Model;
  readonly listings: readonly CleanListing[];
  readonly answerOptions: TreeAnswerOptions;
  readonly write: Write;
  /** For an edit, the stored listing before the edit. */
  readonly edited?: Listing;
}

/** Classifies the listings, and stores them with their predictions. `finish` runs in the same transaction. */
export async function fileWithModel<Result>(
  services: Services,
  { accountId, model, listings, answerOptions, write, edited }: Filing,
  finish: (transaction: Transaction, answered: readonly Answered[]) => Promise<Result>,
): Promise<Result> {
  const loaded = await services.models.load(model.id);
  const owner = { accountId, taxonomyId: model.taxonomyId };
  const texts =
    (await attributeNamesFor(services, model)).length > 0
      ? await withKeptAttributes(services.database.read, owner, listings)
      : listings;
  const options = { ...answerOptions, accountIds: accountId };
  const rewritten = await findRewritten(services.database.read, owner, listings);
  const before =
    rewritten.length > 0 &&
    (await classifyTexts(
      services,
      model,
      rewritten.map(({ text }) => text),
      { ...options, top: 1 },
    ));
  const decided = new Map(before ? rewritten.map(({ id }, at) => [id, before.answers[at]]) : []);
  return classifyAndStore(services, { model, texts, options, write }, async (transaction, answers) => {
    found(await transaction.account.findUnique({ where: { id: accountId } }), 'account');
    if (edited) await requireUnchanged(transaction, edited);
    const answered = await storeListings(transaction, {
      ...answers,
      owner,
      listings,
      decided,
      isEdit: edited !== undefined,
    });
    const fresh = (await savePredictions(transaction, answered)).map(({ answer }) => answer);
    const freshTexts = fresh.map(({ text }) => text);
    const day = await tallyDay(transaction, fresh, countWords(loaded.trained, freshTexts));
    if (day) await announceDrift(transaction, { ...day, model }, loaded, answers.tree);
    return finish(transaction, answered);
  });
}

/** Files the listings by the model that the reference names. For an edit, `edited` is the stored listing before it. */
export function fileListings(
  services: Services,
  accountId: number,
  reference: string,
  listings: readonly CleanListing[],
  answerOptions: TreeAnswerOptions,
  edited?: Listing,
): Promise<Prediction[]> {
  const { write } = services.database;
  return withModel(services.database, reference, (model) =>
    fileWithModel(services, { accountId, model, listings, answerOptions, write, edited }, predictionsOf),
  );
}

/** Classifies, stores and files the listings that can be used, and tells why the others cannot. */
export async function createPredictions(
  services: Services,
  accountId: number,
  input: { readonly model: string; readonly listings: readonly ListingFields[] },
  answerOptions: TreeAnswerOptions,
): Promise<{ predictions: Prediction[]; refusals: ItemRefusal[] }> {
  checkBatchSize(input.listings, 'listings');
  const { accepted, refusals } = sift(input.listings, cleanListing);
  return {
    predictions: await fileListings(services, accountId, input.model, accepted, answerOptions),
    refusals,
  };
}
