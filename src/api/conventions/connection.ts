import { ArgsType, type ClassType, Extensions, Field, Int, ObjectType } from 'type-graphql';
import { quote } from '../../formats/base/errors.js';
import { checkLimit } from '../../formats/base/limits.js';
import { MAX_ID, type Collection } from '../../platform/database/collection.js';
import { PlatformError } from '../../platform/base/errors.js';
import { MAX_PAGE_SIZE } from '../../platform/base/limits.js';
import { WORK } from './cost.js';

export const DEFAULT_PAGE_SIZE = 50;

@ArgsType()
export class PageArgs {
  @Field(() => Int, {
    nullable: true,
    defaultValue: DEFAULT_PAGE_SIZE,
    description: `The largest number of items to return, up to ${MAX_PAGE_SIZE}.`,
  })
  first?: number | null;

  @Field(() => String, {
    nullable: true,
    description: 'The cursor after which the page starts, such as the `endCursor` of the previous page.',
  })
  after?: string | null;
}

@ObjectType({
  simpleResolvers: true,
  description: 'The position of a page in its list, for fetching the next page.',
})
class PageInfo {
  @Field(() => Boolean, { description: 'Whether more items follow this page.' })
  hasNextPage!: boolean;

  @Field(() => Boolean, {
    description: 'Whether this page was requested with `after`, and so continues an earlier page.',
  })
  hasPreviousPage!: boolean;

  @Field(() => String, {
    nullable: true,
    description: 'The cursor of the page’s first item. Null if the page is empty.',
  })
  startCursor!: string | null;

  @Field(() => String, {
    nullable: true,
    description:
      'The cursor of the page’s last item, to pass as `after` for the next page. Null if the page is empty.',
  })
  endCursor!: string | null;
}

/**
 * Declares the Relay connection and edge types for one type of item. An item costs at least `itemPoints`, since it is read
 * whichever of its fields are selected.
 */
export function connectionOf(
  name: string,
  itemType: ClassType,
  itemPoints = WORK.ROW,
  prefix = name,
): ClassType {
  @ObjectType(`${prefix}Edge`, {
    simpleResolvers: true,
    description: `One ${name} in a list, with its cursor.`,
  })
  class Edge {
    @Field(() => String, {
      description:
        'The item’s position in the list. Pass the cursor as `after` to get the items that follow.',
    })
    cursor!: string;

    @Field(() => itemType, { description: `The ${name} at this position in the list.` })
    node!: unknown;
  }

  @Extensions({ isPage: true, itemPoints })
  @ObjectType(`${prefix}Connection`, {
    simpleResolvers: true,
    description: `One page of a list of ${name} items.`,
  })
  class Connection {
    @Field(() => [itemType], { description: `The ${name} items on this page.` })
    nodes!: unknown[];

    @Field(() => [Edge], { description: `The ${name} items on this page, each with its cursor.` })
    edges!: Edge[];

    @Field(() => PageInfo, { description: 'The page’s cursors, and whether more pages follow.' })
    pageInfo!: PageInfo;

    @Field(() => Int, { description: 'The number of items in the whole list, over all pages.' })
    totalCount!: number;
  }
  return Connection;
}

function toCursor(key: unknown): string {
  return Buffer.from(String(key)).toString('base64url');
}

/** Takes a key as `String` writes it, and gives undefined for any other text. */
type ReadKey<Key> = (text: string) => Key | undefined;

function fromCursor<Key>(cursor: string, readKey: ReadKey<Key>): Key {
  const key = readKey(Buffer.from(cursor, 'base64url').toString());
  if (key !== undefined) return key;
  throw new PlatformError(
    'INVALID_INPUT',
    `${quote(cursor)} is not a cursor. Pass a page’s endCursor.`,
    'after',
  );
}

export function pageSize(first: number): number {
  if (first < 0)
    throw new PlatformError('INVALID_INPUT', `first cannot be negative, but is ${first}.`, 'first');
  checkLimit('The page', first, 'items', MAX_PAGE_SIZE, 'first');
  return first;
}

export function paginate<Item>(collection: Collection<Item>, page: PageArgs) {
  const most = collection.hasWideKeys ? Number.MAX_SAFE_INTEGER : MAX_ID;
  return paginateBy(collection, page, (text) =>
    /^\d+$/.test(text) && Number(text) <= most ? Number(text) : undefined,
  );
}

export async function paginateBy<Item, Key>(
  collection: Collection<Item, Key>,
  { first, after }: PageArgs,
  readKey: ReadKey<Key>,
) {
  const size = pageSize(first ?? DEFAULT_PAGE_SIZE);
  // Fetching one extra item shows whether another page follows.
  const entries = await collection.slice({
    after: after == null ? undefined : fromCursor(after, readKey),
    limit: size + 1,
  });
  const shown = entries.slice(0, size);
  const cursorAt = (index: number) => (shown.length > 0 ? toCursor(shown[index].key) : null);
  const pageInfo: PageInfo = {
    hasNextPage: entries.length > size,
    hasPreviousPage: after != null,
    startCursor: cursorAt(0),
    endCursor: cursorAt(shown.length - 1),
  };
  // A function runs only if the query selects its field, and does its work once for all aliases.
  let edges: object[] | undefined;
  let totalCount: Promise<number> | number | undefined;
  return {
    nodes: shown.map(({ item }) => item),
    edges: () => (edges ??= shown.map(({ key, item }) => ({ cursor: toCursor(key), node: item }))),
    pageInfo,
    totalCount: () => (totalCount ??= collection.count()),
  };
}
