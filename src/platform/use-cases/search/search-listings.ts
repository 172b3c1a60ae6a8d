import { found } from '../../base/errors.js';
import type { Services } from '../../caches/services.js';
import type { Collection } from '../../database/collection.js';
import type { Listing } from '../../database/generated/client.js';
import { countHits, countValues, type Counts } from './counts.js';
import { attributeKey, cleanFilters, type AttributeFilter } from './filters.js';
import type { Criteria } from './hits.js';
import { byDate, byNumber, byRelevance, readPositions, type Direction, type Position } from './order.js';
import { matchOf, ranksOf, termsOf, withCompounds } from './terms.js';
import { mendTypos, respelt } from './typos.js';

export interface SearchRequest {
  readonly taxonomyId: number;
  readonly categoryId?: number;
  readonly query: string;
  readonly filters: readonly AttributeFilter[];
  readonly sort?: { readonly attribute?: string | null; readonly direction?: Direction | null } | null;
}

export interface Search {
  readonly listings: Collection<Listing, Position>;
  readonly counts: Counts;
  /** Null unless a typing mistake was mended. */
  readonly correctedQuery: string | null;
  readonly countValues: (
    attribute: string,
    limit: number,
    ignoresOwnFilter: boolean,
  ) => ReturnType<typeof countValues>;
}

const NOTHING_FOUND: Search = {
  listings: { count: () => 0, slice: () => Promise.resolve([]) },
  counts: { total: 0, byChild: [] },
  correctedQuery: null,
  countValues: (attribute) => {
    // A bad name is refused whatever the query.
    attributeKey(attribute, 'attribute');
    return Promise.resolve([]);
  },
};

export async function searchListings({ database, trees }: Services, request: SearchRequest): Promise<Search> {
  const { taxonomyId, categoryId, query, sort } = request;
  const { read, location } = database;
  const [typed, filters] = [termsOf(query), cleanFilters(request.filters)];
  const sortName = sort?.attribute == null ? undefined : attributeKey(sort.attribute, 'sort.attribute');
  // Raw SQL knows nothing of a key's limits, so this look-up stands in for them.
  found(await read.taxonomy.findUnique({ where: { id: taxonomyId } }), 'taxonomy', 'taxonomyId');
  const tree = await trees.tree(taxonomyId);
  const branch =
    categoryId === undefined
      ? undefined
      : found(tree.byId.get(categoryId), 'category in this taxonomy', 'categoryId');
  if (typed.length === 0 && query.trim() !== '') return NOTHING_FOUND;

  async function attempt(terms: typeof typed) {
    const criteria: Criteria = {
      taxonomyId,
      branch,
      filters,
      match: terms.length > 0 ? matchOf(terms) : undefined,
    };
    return { terms, criteria, counts: await countHits(database, tree, criteria) };
  }
  const first = await attempt(await withCompounds(database, typed));
  const mended = first.counts.total === 0 ? await mendTypos(database, taxonomyId, first.terms) : null;
  const { terms, criteria, counts } = mended ? await attempt(mended) : first;

  function runsOf() {
    if (sortName !== undefined) return byNumber(location, criteria, sortName, sort?.direction ?? 'ASC');
    return sort || terms.length === 0
      ? byDate(location, criteria, sort?.direction ?? 'DESC')
      : byRelevance(location, criteria, ranksOf(terms));
  }
  return {
    counts,
    correctedQuery: mended && respelt(query, typed, mended),
    listings: {
      count: () => counts.total,
      slice: async ({ after, limit }) => {
        const positions = await readPositions(database, runsOf(), { after, limit, total: counts.total });
        const rows = await read.listing.findMany({ where: { id: { in: positions.map(([, , id]) => id) } } });
        const byId = new Map(rows.filter(({ published }) => published).map((row) => [row.id, row]));
        return positions.flatMap((key) =>
          byId.has(key[2]) ? { key, item: byId.get(key[2]) as Listing } : [],
        );
      },
    },
    countValues: (attribute, limit, ignoresOwnFilter) => {
      const name = attributeKey(attribute, 'attribute');
      const others = filters.filter((filter) => !ignoresOwnFilter || filter.name !== name);
      return countValues(database, { ...criteria, filters: others }, name, limit);
    },
  };
}
