import type { Collection } from '../../database/collection.js';
import type { Database, Reader } from '../../database/database.js';
import type { Listing, Prisma } from '../../database/generated/client.js';
import { PlatformError } from '../../base/errors.js';
import { MAX_PAGE_SIZE } from '../../base/limits.js';
import { FULL_CERTAINTY } from '../listings/listing-state.js';

/** A listing's key in the queue is its certainty times this number, plus its id. */
const ID_RANGE = 2 ** 31;

export const CLAIM_MINUTES = 10;

export interface QueueFilter {
  readonly reviewer: string;
  readonly taxonomyId?: number | { in: number[] };
  readonly maxProbability?: number;
  readonly ids?: number[];
}

/** The listings that wait for a decision and that no other reviewer has claimed, most doubtful first. */
export function reviewQueue(
  read: Reader,
  { reviewer, taxonomyId, maxProbability = 1, ids }: QueueFilter,
): Collection<Listing> {
  if (!(maxProbability >= 0 && maxProbability <= 1))
    throw new PlatformError(
      'INVALID_INPUT',
      `maxProbability must be from 0 to 1, but is ${maxProbability}.`,
      'maxProbability',
    );
  const where = {
    taxonomyId,
    id: ids && { in: ids },
    withdrawn: false,
    NOT: { claim: { reviewer: { not: reviewer }, expiresAt: { gt: new Date() } } },
    certainty: { lte: Math.round(FULL_CERTAINTY * maxProbability) },
  };
  return {
    hasWideKeys: true,
    slice: async ({ after = 0, limit }) => {
      const [certainty, id] = [Math.floor(after / ID_RANGE), after % ID_RANGE];
      const beyond: Prisma.ListingWhereInput = {
        certainty: { gte: certainty },
        OR: [{ certainty: { gt: certainty } }, { id: { gt: id } }],
      };
      const listings = await read.listing.findMany({
        where: { AND: [where, beyond] },
        orderBy: [{ certainty: 'asc' }, { id: 'asc' }],
        take: limit,
      });
      return listings.map((item) => ({ key: (item.certainty ?? 0) * ID_RANGE + item.id, item }));
    },
    count: () => read.listing.count({ where }),
  };
}

/** Gives the reviewer the head of the queue, in place of any listings that they had claimed. */
export async function claimListings(database: Database, filter: QueueFilter, count: number) {
  if (count < 0 || count > MAX_PAGE_SIZE)
    throw new PlatformError(
      'INVALID_INPUT',
      `count must be from 0 to ${MAX_PAGE_SIZE}, but is ${count}.`,
      'count',
    );
  // A transaction sees every taxonomy, also for a limited key.
  const visible = (await database.read.taxonomy.findMany({ where: { id: filter.taxonomyId } })).map(
    ({ id }) => id,
  );
  return database.write(async (transaction) => {
    const queue = reviewQueue(transaction, { ...filter, taxonomyId: { in: visible } });
    const listings = (await queue.slice({ limit: count })).map(({ item }) => item);
    const { reviewer } = filter;
    const expiresAt = new Date(Date.now() + CLAIM_MINUTES * 60_000);
    await transaction.listingClaim.deleteMany({
      where: { OR: [{ reviewer }, { expiresAt: { lte: new Date() } }] },
    });
    await transaction.listingClaim.createMany({
      data: listings.map(({ id }) => ({ listingId: id, reviewer, expiresAt })),
    });
    return { listings, expiresAt };
  });
}
