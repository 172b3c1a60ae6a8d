/** Ids are 32-bit integers. */
export const MAX_ID = 2 ** 31 - 1;

/** Up to `limit` items of a list, starting after the item with the key `after`. */
export interface Slice<Key = number> {
  readonly after?: Key;
  readonly limit: number;
}

export interface Entry<Item, Key = number> {
  readonly key: Key;
  readonly item: Item;
}

/**
 * A list that is read a slice at a time. A slice starts at a key, not an offset, so a late slice costs no more than the
 * first.
 */
export interface Collection<Item, Key = number> {
  /** Whether its keys go beyond 32 bits. */
  readonly hasWideKeys?: boolean;
  slice(slice: Slice<Key>): Promise<readonly Entry<Item, Key>[]> | readonly Entry<Item, Key>[];
  count(): Promise<number> | number;
}

/** The order of rows by id, and so by age: `asc` is oldest first. */
export type Order = 'asc' | 'desc';

interface Table<Row, Where> {
  findMany(query: {
    where: { AND: (Where | IdRange)[] };
    orderBy: { id: Order };
    take: number;
  }): Promise<Row[]>;
  count(query: { where: Where }): Promise<number>;
}

interface IdRange {
  id: { gt?: number; lt?: number };
}

export function keyedById<Row extends { id: number }>(rows: readonly Row[]): Entry<Row>[] {
  return rows.map((item) => ({ key: item.id, item }));
}

export function rowsOf<Row extends { id: number }, Where>(
  table: Table<Row, Where>,
  where: Where,
  order: Order,
): Collection<Row> {
  return {
    slice: async ({ after, limit }) => {
      const range = { id: order === 'asc' ? { gt: after } : { lt: after } };
      return keyedById(
        await table.findMany({ where: { AND: [where, range] }, orderBy: { id: order }, take: limit }),
      );
    },
    count: () => table.count({ where }),
  };
}

/**
 * A collection for a list in memory. Keys must increase along the list. The default key, the index, suits a list that
 * never changes.
 */
export function itemsOf<Item>(
  items: readonly Item[],
  keyOf: (item: Item, index: number) => number = (_, index) => index,
): Collection<Item> {
  return {
    slice: ({ after = -1, limit }) => {
      const start = items.findIndex((item, index) => keyOf(item, index) > after);
      if (start < 0) return [];
      return items
        .slice(start, start + limit)
        .map((item, offset) => ({ key: keyOf(item, start + offset), item }));
    },
    count: () => items.length,
  };
}

export function mapItems<Item, Other>(
  collection: Collection<Item>,
  change: (item: Item) => Other,
): Collection<Other> {
  return {
    ...collection,
    slice: async (slice) =>
      (await collection.slice(slice)).map(({ key, item }) => ({ key, item: change(item) })),
  };
}

const ITEMS_PER_SCAN = 2000;

/** Keeps the items that pass a test which the database cannot make. A rare item costs a scan of the whole list. */
export function filterItems<Item>(
  collection: Collection<Item>,
  passes: (item: Item) => boolean,
): Collection<Item> {
  async function* scan(after?: number): AsyncGenerator<Entry<Item>> {
    for (
      let entries, last = after;
      (entries = await collection.slice({ after: last, limit: ITEMS_PER_SCAN })).length > 0;
      last = entries.at(-1)?.key
    )
      yield* entries.filter(({ item }) => passes(item));
  }
  return {
    slice: async ({ after, limit }) => {
      const found: Entry<Item>[] = [];
      for await (const entry of scan(after)) if (found.push(entry) >= limit) break;
      return found;
    },
    count: async () => {
      let count = 0;
      for (const entries = scan(); !(await entries.next()).done;) count++;
      return count;
    },
  };
}
