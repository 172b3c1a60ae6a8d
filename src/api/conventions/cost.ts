import type { GraphQLField } from 'graphql';
import { Extensions } from 'type-graphql';
import { inputLength, type TextInput } from '../../engine/base.js';
import { DEFAULT_TOP } from '../../engine/classify.js';
import { MAX_BATCH_SIZE, MAX_PAGE_SIZE } from '../../platform/base/limits.js';
import type { Context } from '../context/context.js';

/** The usual cost of a kind of work, in points. Returning one plain value costs one point. */
export const WORK = {
  /** Reads one row from the database. */
  ROW: 10,
  /** Stores one item of a batch. */
  STORED_ITEM: 30,
  /** Runs a model on one text. */
  EXPLANATION: 500,
  /** Reads through a tree or many rows. */
  SCAN: 2000,
  /** Works through a whole corpus, vocabulary or file. */
  REPORT: 30_000,
  /** Writes a whole vocabulary out. No field is charged more than this for one call, however large the data. */
  DUMP: 500_000,
};

export const CHARACTERS_PER_POINT = 100;

/** `points` and `repeats` are asked before the arguments have been checked, so any of them may be missing or wrong. */
export interface FieldCost<Args = never, Root = never> {
  /** The field's own work, as far as the request shows it. Without it, the field costs one point. */
  readonly points?: number | ((args: Args) => number);
  /** How many times the field's subfields are returned. */
  readonly repeats?: (args: Args) => number;
  /** For a field of a page that is resolved once, and not for each of the page's items. */
  readonly isPerPage?: boolean;
  /** The field's work on the stored data as it is. Unless `points` is 0, this is charged in its place, if higher. */
  readonly measure?: (root: Root, args: Args, context: Context) => number | Promise<number>;
}

export function Cost<Args = never, Root = never>(cost: FieldCost<Args, Root> | keyof typeof WORK) {
  return Extensions({ cost: typeof cost === 'string' ? { points: WORK[cost] } : cost });
}

export function declaredCostOf(field: GraphQLField<unknown, Context>): FieldCost<object, unknown> {
  return field.extensions.cost ?? {};
}

export function declaredPointsOf({ points = 0 }: FieldCost<object, unknown>, args: object): number {
  return typeof points === 'number' ? points : points(args);
}

/** A size above its own limit is refused later, with a better message than one about cost. */
export const clampedSize = (size: unknown, most: number): number =>
  typeof size === 'number' ? Math.min(Math.max(size, 1), most) : 1;

export const pageLength = (first: unknown): number => clampedSize(first, MAX_PAGE_SIZE);

export const batchLength = (items: unknown): number =>
  clampedSize(Array.isArray(items) ? items.length : 1, MAX_BATCH_SIZE);

/** For a mutation that works through the list `name` of its input, and may return an object for each item. */
export function BatchCost(name: string) {
  const repeats = ({ input }: { input?: Record<string, unknown> | null }) => batchLength(input?.[name]);
  return Cost({ repeats, points: (args) => WORK.STORED_ITEM * repeats(args) });
}

/** For a list of the suggestions for one text. */
export const SuggestionsCost = () => Cost({ repeats: () => DEFAULT_TOP });

export const explanationPoints = (input: TextInput): number => inputLength(input);
