import type { Viewer } from '../../access/scopes.js';
import { PlatformError } from '../../base/errors.js';
import { withAttributes } from '../../database/attributes-column.js';
import { requireModel } from '../models/references.js';
import type { TreeAnswerOptions } from './classification.js';
import { classifyTexts } from './classify-texts.js';
import { fileListings, fileWithModel } from './create-predictions.js';
import {
  cleanListing,
  cleanOwnerFields,
  withOwnerFields,
  type ListingFields,
  type OwnerFields,
} from '../listings/listing-fields.js';
import { requireOwnListing } from '../listings/listings.js';
import { saveListings } from '../listings/save-listings.js';
import type { Services } from '../../caches/services.js';

export type ListingUpdate = Omit<ListingFields, 'externalId'> & { readonly model?: string | null };

/**
 * New attributes may meet a rule, or no longer meet one. A withdrawn listing that comes back may meet a rule that was made
 * meanwhile. Returns whether a rule had a say, and the listing has been stored.
 */
async function refileByRules(
  services: Services,
  viewer: Viewer,
  id: number,
  given: OwnerFields,
): Promise<boolean> {
  const { read, write } = services.database;
  const stored = await requireOwnListing(read, viewer, id);
  const { accountId, taxonomyId, externalId, text, title, description, textHash } = stored;
  const { rules, attributeNames } = await services.rules.book(taxonomyId);
  const hasNewAttributes = given.attributes !== undefined && attributeNames.length > 0;
  if (!hasNewAttributes && !(stored.withdrawn && given.published && rules.length > 0)) return false;
  const model =
    (await read.model.findUnique({ where: { id: stored.modelId ?? 0 } })) ??
    (await read.model.findFirst({ where: { taxonomyId }, orderBy: { id: 'desc' } }));
  if (!model) return false;
  const listings = [{ externalId, text, title, description, textHash, ...given }];
  const { attributes = withAttributes(stored).attributes } = given;
  const { answers } = await classifyTexts(services, model, [{ ...listings[0], attributes }], {
    top: 1,
    accountIds: accountId,
  });
  if (answers[0].rule === null && stored.ruleId === null) return false;
  const filing = { accountId, model, listings, answerOptions: {}, write, edited: stored };
  return fileWithModel(services, filing, () => Promise.resolve(true));
}

/** Fields that are absent from the update stay as they are. If it names a model, the listing is classified again. */
export async function updateListing(
  services: Services,
  viewer: Viewer,
  id: number,
  update: ListingUpdate,
  answerOptions: TreeAnswerOptions,
): Promise<void> {
  const { database } = services;
  if (update.model == null) {
    if ([update.text, update.title, update.description].some((part) => part !== undefined))
      throw new PlatformError(
        'INVALID_INPUT',
        'Changing a listing’s text needs a model, to classify the new text.',
        'model',
      );
    if (Object.values<unknown>(answerOptions).some((option) => option !== undefined))
      throw new PlatformError(
        'INVALID_INPUT',
        'minProbability, targetPrecision and within need a model to apply to.',
        'model',
      );
    const given = cleanOwnerFields(update);
    const mayMeetRule = given.attributes !== undefined || given.published;
    if (mayMeetRule && (await refileByRules(services, viewer, id, given))) return;
    return database.write(async (transaction) => {
      const before = await requireOwnListing(transaction, viewer, id);
      await saveListings(transaction, [{ before, after: withOwnerFields(before, given) }]);
    });
  }

  const stored = await requireOwnListing(database.read, viewer, id);
  const { text = stored.text, title = stored.title, description = stored.description } = update;
  if ((await requireModel(database.read, update.model)).taxonomyId !== stored.taxonomyId)
    throw new PlatformError(
      'INVALID_INPUT',
      'The model and the listing belong to different taxonomies.',
      'model',
    );
  const listing = cleanListing({ ...update, externalId: stored.externalId, text, title, description });
  await fileListings(services, stored.accountId, update.model, [listing], answerOptions, stored);
}
