import { isDeepStrictEqual } from 'node:util';
import { wholeText } from '../../../engine/base.js';
import { withoutMarkup } from '../../../engine/inspect.js';
import { plainWords } from '../../../formats/base/names.js';
import type { Transaction } from '../../database/database.js';
import type { Listing } from '../../database/generated/client.js';
import { chunksOf, insertRows, replacing } from '../../database/insert-rows.js';
import { groupBy } from '../../base/group-by.js';
import { addToChangeFeeds } from './changes.js';
import { isFiledByPerson, isHeld, KEY, SHOWN, STATE, type ListingState } from './listing-state.js';
import { announceRefiled } from './refiled-events.js';
import { refreshPlaces } from './places.js';
import { indexListings } from './search-index.js';
import { selectListings } from './selection.js';
import { attributesText } from '../../database/attributes-column.js';

export interface ListingWrite {
  readonly before: Listing | undefined;
  readonly after: ListingState;
}

function differs({ before, after }: ListingWrite, fields: readonly (keyof ListingState)[]): boolean {
  return !before || fields.some((field) => !isDeepStrictEqual(before[field], after[field]));
}

function rowOf(revision: ListingWrite, now: Date) {
  const { before, after } = revision;
  return {
    ...Object.fromEntries(
      [...KEY, ...STATE].map((field) => [field, after[field] as string | number | boolean | null]),
    ),
    attributes: attributesText(after.attributes),
    metadata: after.metadata === null ? null : JSON.stringify(after.metadata),
    decidedText: after.decidedText === null ? null : JSON.stringify(after.decidedText),
    filedBy: after.filer && (isFiledByPerson(after) ? 'PERSON' : 'MODEL'),
    searchText:
      before?.textHash === after.textHash
        ? before.searchText
        : plainWords(withoutMarkup(wholeText(after))).join(' '),
    createdAt: now,
    updatedAt: before && !differs(revision, SHOWN) ? before.updatedAt : now,
  };
}

async function idsOf(
  transaction: Transaction,
  revisions: readonly ListingWrite[],
): Promise<Map<ListingWrite, number>> {
  const ids = new Map(revisions.flatMap((each) => (each.before ? [[each, each.before.id]] : [])));
  const added = revisions.filter(({ before }) => !before);
  for (const group of groupBy(added, ({ after }) => [after.accountId, after.taxonomyId].join()).values()) {
    const { accountId, taxonomyId } = group[0].after;
    const byExternalId = new Map(group.map((each) => [each.after.externalId, each]));
    const where = { accountId, taxonomyId, externalId: { in: [...byExternalId.keys()] } };
    for (const { id, externalId } of await transaction.listing.findMany({
      where,
      select: { id: true, externalId: true },
    }))
      ids.set(byExternalId.get(externalId) as ListingWrite, id);
  }
  return ids;
}

/**
 * Writes listings, and updates their category pages, search index, change feeds, webhooks and pending feedback. A listing may occur only once.
 * Returns the listings' ids, in the given order.
 */
export async function saveListings(
  transaction: Transaction,
  revisions: readonly ListingWrite[],
): Promise<number[]> {
  const now = new Date();
  const changed = revisions.filter((each) => differs(each, STATE));
  const added = changed.filter(({ before }) => !before).map((each) => rowOf(each, now));
  // Giving the row's id keeps the upsert from using up a new id.
  const updated = changed.flatMap((each) => (each.before ? { id: each.before.id, ...rowOf(each, now) } : []));
  await insertRows(transaction, 'Listing', added);
  await insertRows(
    transaction,
    'Listing',
    updated,
    replacing(['id'], [...STATE, 'filedBy', 'searchText', 'updatedAt']),
  );
  const ids = await idsOf(transaction, revisions);
  const idsWhere = (holds: (revision: ListingWrite) => boolean): number[] =>
    revisions.filter(holds).map((each) => ids.get(each) as number);

  await indexListings(
    transaction,
    changed.map((each) => ({ ...each, id: ids.get(each) as number })),
  );
  const isOrWasPublished = ({ before, after }: ListingWrite): boolean =>
    after.published || before?.published === true;
  const refiled = idsWhere((each) => isOrWasPublished(each) && differs(each, ['published', 'categoryId']));
  for (const selection of selectListings('id', refiled)) await refreshPlaces(transaction, selection);
  for (const selection of selectListings(
    'id',
    idsWhere((each) => differs(each, SHOWN)),
  ))
    await addToChangeFeeds(transaction, selection);
  const moved = changed.flatMap(({ before, after }) =>
    before && (before.categoryId !== after.categoryId || isHeld(before) !== isHeld(after))
      ? { ...after, id: before.id, formerCategoryId: before.categoryId }
      : [],
  );
  if (moved.length > 0) await announceRefiled(transaction, () => moved);
  // Pending feedback is about the old text, so it is deleted when the text changes.
  for (const rewritten of chunksOf(
    idsWhere((each) => each.before !== undefined && differs(each, ['textHash'])),
  ))
    await transaction.feedback.deleteMany({ where: { listingId: { in: rewritten }, status: 'PENDING' } });
  return idsWhere(() => true);
}
