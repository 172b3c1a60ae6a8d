// Reads a search's hits in order. An order is a list of runs, such as the ranks of relevance, that are read one after another.
import type { Database } from '../../database/database.js';
import { Prisma } from '../../database/generated/client.js';
import type { Location } from '../../database/location.js';
import type { Hits } from '../../database/search/full-text.js';
import type { Match } from '../../database/search/match.js';
import { having, hitsOf, meetingFilter, narrowed, withAttribute, within, type Criteria } from './hits.js';

export type Direction = 'ASC' | 'DESC';

/** A hit's run, its number within a run that is sorted by one or else 0, and its listing's id. */
export type Position = readonly [run: number, number: number, id: number];

export interface Run {
  readonly hits: Hits;
  readonly direction: Direction;
  readonly number?: Prisma.Sql;
}

export const byDate = (location: Location, criteria: Criteria, direction: Direction): Run[] => [
  { hits: hitsOf(location, criteria), direction },
];

/** Newest first within a rank. */
export const byRelevance = (location: Location, criteria: Criteria, ranks: readonly Match[]): Run[] =>
  ranks.flatMap((match) => byDate(location, { ...criteria, match }, 'DESC'));

/** Listings without such a number come last, newest first. */
export function byNumber(location: Location, criteria: Criteria, name: string, direction: Direction): Run[] {
  const { taxonomyId, match, filters } = criteria;
  const all = hitsOf(location, criteria);
  const range = filters.find((each) => each.name === name && (each.min ?? each.max) !== undefined);
  // Words and values leave few hits to sort. Otherwise the index of numbers has them in order already.
  const [hits, number] =
    match || filters.some(({ keys }) => keys.length > 0)
      ? [withAttribute(all, name), Prisma.sql`own."number"`]
      : [
          within(meetingFilter(taxonomyId, range ?? { name, keys: [] }), criteria, range),
          Prisma.sql`hit."number"`,
        ];
  const sorted = { hits: narrowed(hits, Prisma.sql`${number} IS NOT NULL`), direction, number };
  const lacksNumber = Prisma.sql`NOT ${having(Prisma.sql`other."name" = ${name} AND other."number" IS NOT NULL`)}`;
  return range ? [sorted] : [sorted, { hits: narrowed(all, lacksNumber), direction: 'DESC' }];
}

interface Row {
  readonly id: number;
  readonly number: number | bigint;
}

/** From this many hits on, sorting them all takes longer than trying the next `NEARBY_COUNT` listings one by one. */
const MANY_HITS = 1000;
const NEARBY_COUNT = 3000;

function pageBy(keys: readonly Prisma.Sql[], direction: Direction, after: Position | undefined) {
  const beyond = after
    ? Prisma.sql`(${Prisma.join(keys)}) ${Prisma.raw(direction === 'ASC' ? '>' : '<')} (${Prisma.join(after.slice(-keys.length))})`
    : Prisma.sql`TRUE`;
  return { beyond, order: Prisma.join(keys.map((key) => Prisma.sql`${key} ${Prisma.raw(direction)}`)) };
}

function readRun(
  { read }: Database,
  { hits, direction, number }: Run,
  after: Position | undefined,
  limit: number,
) {
  const { beyond, order } = pageBy(number ? [number, hits.id] : [hits.id], direction, after);
  return read.$queryRaw<Row[]>`
    SELECT hit."id", ${number ?? Prisma.raw('0')} AS "number" FROM ${hits.from} WHERE ${hits.where} AND ${beyond}
    ORDER BY ${order} LIMIT ${limit}`;
}

/** The run's hits among the listings whose ids come next. */
function readNearby(
  { read }: Database,
  { hits, direction }: Run,
  after: Position | undefined,
  limit: number,
) {
  const { beyond, order } = pageBy([Prisma.sql`hit."id"`], direction, after);
  return read.$queryRaw<Row[]>`
    SELECT hit."id", 0 AS "number"
    FROM (SELECT * FROM ${hits.from} WHERE ${beyond} ORDER BY ${order} LIMIT ${NEARBY_COUNT}) AS hit
    WHERE ${hits.where} ORDER BY ${order} LIMIT ${limit}`;
}

/** `total` is the number of hits in all runs. */
export async function readPositions(
  database: Database,
  runs: readonly Run[],
  { after, limit, total }: { after?: Position; limit: number; total: number },
): Promise<Position[]> {
  const positions: Position[] = [];
  const wanted = Math.min(limit, total);
  for (let at = after?.[0] ?? 0; at < runs.length && positions.length < wanted; at++) {
    const [run, start, count] = [runs[at], at === after?.[0] ? after : undefined, wanted - positions.length];
    const triesNearby = run.hits.isUnordered && !run.number && total >= MANY_HITS;
    const nearby = triesNearby ? await readNearby(database, run, start, count) : [];
    const rows = nearby.length === count ? nearby : await readRun(database, run, start, count);
    positions.push(...rows.map(({ id, number }): Position => [at, Number(number), id]));
  }
  return positions;
}
