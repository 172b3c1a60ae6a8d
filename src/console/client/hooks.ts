// The hooks through which views run GraphQL queries and mutations.
import {
  keepPreviousData,
  skipToken,
  useInfiniteQuery,
  useMutation,
  useQuery,
  useQueryClient,
} from '@tanstack/react-query';
import type { TadaDocumentNode } from 'gql.tada';
import { graphql } from './graphql.js';
import { ApiError, request } from './http.js';

/** What `Loaded` needs to show each state of a request. */
export interface Loading<Data> {
  readonly data: Data | undefined;
  readonly error: Error | null;
  readonly refetch: () => unknown;
}

interface Connection<Item> {
  readonly nodes: readonly Item[];
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null };
  readonly totalCount?: number;
}

interface Options<Data> {
  /** Keeps the previous result on screen while the next one loads, which avoids flicker during typing. */
  readonly keepsPrevious?: boolean;
  /** The query is polled for as long as this returns true. */
  readonly isChanging?: (data: Data) => boolean;
  /** Polls slowly at all other times, for a list that other people change. */
  readonly isShared?: boolean;
}

const POLL_MS = 700;
const SLOW_POLL_MS = 3000;

export const NEXT_PAGE = graphql(`
  fragment NextPage on PageInfo {
    hasNextPage
    endCursor
  }
`);

function optionsOf<Data>({ keepsPrevious, isChanging, isShared = false }: Options<Data>) {
  return {
    placeholderData: keepsPrevious ? keepPreviousData : undefined,
    refetchInterval: ({ state }: { state: { data?: Data } }) =>
      state.data !== undefined && isChanging?.(state.data) ? POLL_MS : isShared && SLOW_POLL_MS,
  };
}

const cursorAfter = ({ pageInfo }: Connection<unknown>) => (pageInfo.hasNextPage ? pageInfo.endCursor : null);

function existing<Value>(value: Value | null | undefined | false): Value {
  if (value) return value;
  throw new ApiError('This does not exist, or has been deleted.', 'NOT_FOUND');
}

/** Runs a query. No request is sent while `variables` is null. */
export function useApi<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables> | null,
  options: Options<Data> = {},
) {
  return useQuery<Data>({
    queryKey: [document, variables],
    queryFn: variables ? () => request(document, variables) : skipToken,
    ...optionsOf(options),
  });
}

/** Loads one object, which `pick` takes from the response. A missing object is a NOT_FOUND error. */
export function useOne<Data, Variables, Item>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables> | null,
  pick: (data: Data) => Item | null | undefined | false,
  options: Options<Item> = {},
) {
  return useQuery<Item>({
    queryKey: [document, variables, 'one'],
    queryFn: variables ? async () => existing(pick(await request(document, variables))) : skipToken,
    ...optionsOf(options),
  });
}

type ListIn<Data, Item> = (data: Data) => Connection<Item> | null | undefined | false;

/** Loads every page of a list. The query must have the variable `$after`. */
export function useAll<Data, Variables, Item>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  pick: ListIn<Data, Item>,
) {
  return useQuery({
    queryKey: [document, variables, 'all'],
    queryFn: async () => {
      const items: Item[] = [];
      let after: string | null = null;
      do {
        const page: Connection<Item> = existing(pick(await request(document, { ...variables, after })));
        items.push(...page.nodes);
        after = cursorAfter(page);
      } while (after !== null);
      return items;
    },
  });
}

export interface Pages<Item> extends Loading<readonly Item[]> {
  readonly totalCount?: number;
  readonly showMore?: () => void;
}

/** Loads a list one page at a time, as `showMore` is called. The query must have the variable `$after`. */
export function usePages<Data, Variables, Item>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  pick: ListIn<Data, Item>,
  { isChanging, ...options }: Options<readonly NoInfer<Item>[]> = {},
): Pages<Item> {
  const itemsOf = ({ pages }: { pages: Connection<Item>[] }) => pages.flatMap(({ nodes }) => nodes);
  const { data, error, refetch, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: [document, variables, 'pages'],
    queryFn: async ({ pageParam: after }): Promise<Connection<Item>> =>
      existing(pick(await request(document, { ...variables, after }))),
    initialPageParam: null as string | null,
    getNextPageParam: cursorAfter,
    ...optionsOf<{ pages: Connection<Item>[] }>({
      ...options,
      isChanging: (loaded) => isChanging?.(itemsOf(loaded)) ?? false,
    }),
  });
  return {
    data: data && itemsOf(data),
    error,
    refetch,
    totalCount: data?.pages.at(-1)?.totalCount,
    showMore: hasNextPage ? () => void fetchNextPage() : undefined,
  };
}

export interface Payload {
  readonly userErrors: readonly { readonly message: string }[];
}

/** Sends a mutation that takes `$input`. It fails on any `userErrors`. */
export async function act<Data extends Record<string, Payload>, Input>(
  document: TadaDocumentNode<Data, { input: Input }>,
  input: NoInfer<Input>,
) {
  const [payload] = Object.values(await request(document, { input })) as Data[keyof Data][];
  if (payload.userErrors.length > 0)
    throw new ApiError(payload.userErrors.map(({ message }) => message).join(' '));
  return payload;
}

/** Like `act`, and pending until the views have refetched. */
export function useAction<Data extends Record<string, Payload>, Input>(
  document: TadaDocumentNode<Data, { input: Input }>,
  onDone?: (payload: Data[keyof Data]) => void,
) {
  const cache = useQueryClient();
  return useMutation({
    mutationFn: (input: Input) => act(document, input),
    onSuccess: (payload) => {
      onDone?.(payload);
      return cache.invalidateQueries();
    },
  });
}
