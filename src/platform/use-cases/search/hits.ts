// The SQL for the listings that a search finds. It starts from the index that is likely to hold the fewest of them.
import type { TreeCategory } from '../../caches/tree.js';
import { Prisma } from '../../database/generated/client.js';
import type { Location } from '../../database/location.js';
import { matching, publishedIn, type Hits } from '../../database/search/full-text.js';
import type { Match } from '../../database/search/match.js';
import { meeting, type Filter } from './filters.js';

export interface Criteria {
  readonly taxonomyId: number;
  readonly branch?: TreeCategory;
  readonly match?: Match;
  readonly filters: readonly Filter[];
}

const id = Prisma.sql`hit."id"`;

export const narrowed = (hits: Hits, ...conditions: Prisma.Sql[]): Hits => ({
  ...hits,
  where: Prisma.join([hits.where, ...conditions], ' AND '),
});

export const having = (condition: Prisma.Sql): Prisma.Sql =>
  Prisma.sql`EXISTS (SELECT 1 FROM "ListingAttribute" AS other WHERE other."id" = hit."id" AND ${condition})`;

/** Each hit is a row of ListingAttribute that meets the filter. */
export const meetingFilter = (taxonomyId: number, filter: Filter): Hits => ({
  from: Prisma.sql`"ListingAttribute" AS hit`,
  where: Prisma.sql`hit."taxonomyId" = ${taxonomyId} AND ${meeting(filter, 'hit')}`,
  id,
});

/** Adds the branch and the filters, other than one that the hits meet already. */
export function within(hits: Hits, { branch, filters }: Criteria, met?: Filter): Hits {
  const inBranch = branch
    ? [
        Prisma.sql`EXISTS (SELECT 1 FROM "ListingPlace" AS place WHERE place."categoryId" = ${branch.id} AND place."id" = hit."id")`,
      ]
    : [];
  return narrowed(
    hits,
    ...inBranch,
    ...filters.filter((each) => each !== met).map((each) => having(meeting(each, 'other'))),
  );
}

export function hitsOf(location: Location, criteria: Criteria): Hits {
  const { taxonomyId, branch, match, filters } = criteria;
  if (match) return within(matching(location, match, taxonomyId), criteria);
  const first = filters.find(({ keys }) => keys.length > 0) ?? filters.at(0);
  if (first) return within(meetingFilter(taxonomyId, first), criteria, first);
  if (!branch) return { from: Prisma.sql`"ListingWords" AS hit`, where: publishedIn(taxonomyId), id };
  return {
    from: Prisma.sql`"ListingPlace" AS place CROSS JOIN "ListingWords" AS hit`,
    where: Prisma.sql`place."categoryId" = ${branch.id} AND hit."id" = place."id"`,
    id: Prisma.sql`place."id"`,
  };
}

/** Joins each hit's attribute of this name, as `own`. Hits that lack it drop out. */
export const withAttribute = (hits: Hits, name: string): Hits =>
  narrowed(
    { ...hits, from: Prisma.sql`${hits.from} CROSS JOIN "ListingAttribute" AS own` },
    Prisma.sql`own."id" = hit."id" AND own."name" = ${name}`,
  );
