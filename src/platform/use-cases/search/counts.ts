import type { Tree, TreeCategory } from '../../caches/tree.js';
import type { Database } from '../../database/database.js';
import { Prisma } from '../../database/generated/client.js';
import { hitsOf, withAttribute, type Criteria } from './hits.js';

export interface Counts {
  readonly total: number;
  /** The branch's children, or the top level, in their set order. Those with no hit are left out. */
  readonly byChild: readonly { readonly category: TreeCategory; readonly count: number }[];
}

/** By the id of the category that a hit is filed in, or 0 for none. One text is far quicker to read than a row for each. */
async function countByCategory(
  { read, location }: Database,
  criteria: Criteria,
): Promise<Map<number, number>> {
  const { from, where } = hitsOf(location, criteria);
  const category = Prisma.sql`COALESCE(hit."categoryId", 0)`;
  const counts = new Map<number, number>();
  // SQLite groups by sorting, which takes longer than counting here.
  const [{ list }] = await ('url' in location
    ? read.$queryRaw<
        { list: string | null }[]
      >`SELECT string_agg("id" || ',' || "count", ',') AS "list" FROM (
        SELECT ${category} AS "id", COUNT(*) AS "count" FROM ${from} WHERE ${where} GROUP BY 1) AS counted`
    : read.$queryRaw<
        { list: string | null }[]
      >`SELECT group_concat(${category}) AS "list" FROM ${from} WHERE ${where}`);
  const numbers = JSON.parse(`[${list ?? ''}]`) as number[];
  for (let at = 0; at < numbers.length;) {
    const id = numbers[at++];
    counts.set(id, (counts.get(id) ?? 0) + ('url' in location ? numbers[at++] : 1));
  }
  return counts;
}

/** With nothing to search for, the counts are stored ones. */
async function storedCounts(
  { read }: Database,
  children: readonly TreeCategory[],
  { taxonomyId, branch }: Criteria,
) {
  const where = { category: { taxonomyId, OR: [{ parentId: branch?.id ?? null }, { id: branch?.id ?? 0 }] } };
  const byId = new Map(
    (await read.branchCount.findMany({ where })).map(({ id, listingCount }) => [id, listingCount]),
  );
  if (branch) return { byId, total: byId.get(branch.id) ?? 0 };
  const unfiled = await read.listing.count({ where: { categoryId: null, published: true, taxonomyId } });
  return { byId, total: children.reduce((sum, { id }) => sum + (byId.get(id) ?? 0), unfiled) };
}

async function foundCounts(database: Database, tree: Tree, criteria: Criteria) {
  const [{ branch = null }, byId] = [criteria, new Map<number, number>()];
  let total = 0;
  // The tree in memory tells the branch more quickly than the database does.
  for (const [id, count] of await countByCategory(database, { ...criteria, branch: undefined })) {
    let child = tree.byId.get(id) ?? null;
    if (child === branch) total += count;
    while (child && child.parent !== branch) child = child.parent;
    if (!child) continue;
    byId.set(child.id, (byId.get(child.id) ?? 0) + count);
    total += count;
  }
  return { byId, total };
}

export async function countHits(database: Database, tree: Tree, criteria: Criteria): Promise<Counts> {
  const children = criteria.branch?.children ?? tree.roots;
  const { byId, total } = await (criteria.match || criteria.filters.length > 0
    ? foundCounts(database, tree, criteria)
    : storedCounts(database, children, criteria));
  const byChild = children.map((category) => ({ category, count: byId.get(category.id) ?? 0 }));
  return { total, byChild: byChild.filter(({ count }) => count > 0) };
}

/** Values that differ only in case or spacing count as one, in their commonest spelling. */
export async function countValues(
  { read, location }: Database,
  criteria: Criteria,
  name: string,
  limit: number,
) {
  const { from, where } = withAttribute(hitsOf(location, criteria), name);
  const inOneOrder = 'url' in location ? Prisma.sql`COLLATE "C"` : Prisma.empty;
  const rows = await read.$queryRaw<{ value: string; count: bigint }[]>`
    SELECT "value", "count" FROM (
      SELECT own."key", own."value", CAST(SUM(COUNT(*)) OVER (PARTITION BY own."key") AS BIGINT) AS "count",
        ROW_NUMBER() OVER (PARTITION BY own."key" ORDER BY COUNT(*) DESC, own."value" ${inOneOrder}) AS "place"
      FROM ${from} WHERE ${where} GROUP BY own."key", own."value") AS spelling
    WHERE "place" = 1 ORDER BY "count" DESC, "key" ${inOneOrder} LIMIT ${limit}`;
  return rows.map(({ value, count }) => ({ value, count: Number(count) }));
}
