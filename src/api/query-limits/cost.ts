// A request's cost is about the number of values that it could return, plus the work that `@Cost` declares. This estimate
// refuses a request before it runs. `meter.ts` counts the same points on the real data.
import {
  getNamedType,
  getNullableType,
  isCompositeType,
  isListType,
  Kind,
  valueFromASTUntyped,
  type DocumentNode,
  type FieldNode,
  type GraphQLCompositeType,
  type GraphQLField,
  type GraphQLSchema,
  type OperationDefinitionNode,
  type SelectionSetNode,
} from 'graphql';
import { checkLimit } from '../../formats/base/limits.js';
import type { Context } from '../context/context.js';
import { DEFAULT_PAGE_SIZE } from '../conventions/connection.js';
import {
  CHARACTERS_PER_POINT,
  declaredCostOf,
  declaredPointsOf,
  pageLength,
  WORK,
} from '../conventions/cost.js';

export interface Operation {
  readonly schema: GraphQLSchema;
  readonly document: DocumentNode;
  readonly operation: OperationDefinitionNode;
  readonly variables?: Readonly<Record<string, unknown>> | null;
}

export interface Estimate {
  readonly points: number;
  /** Whether any field declares work of its own for these arguments. */
  readonly hasWork: boolean;
}

type Arguments = Readonly<Record<string, unknown>>;
type Field = GraphQLField<unknown, Context>;
/** The fields of a selection that are resolved for each item, or those that are resolved once for a page. */
type Part = 'perItem' | 'perPage';

/** The assumed length of a list whose field declares none. */
const USUAL_LIST_LENGTH = 10;
const MAX_ARGUMENT_DEPTH = 8;

/** The points for reading an argument. `known` keeps a variable from being measured again for every field that uses it. */
function pointsOfValue(value: unknown, known: Map<object, number>, depth = 0): number {
  if (typeof value === 'string') return value.length / CHARACTERS_PER_POINT;
  if (typeof value !== 'object' || value === null || depth > MAX_ARGUMENT_DEPTH) return 0;
  let points = known.get(value);
  if (points !== undefined) return points;
  points = Object.values(value).reduce<number>((sum, part) => sum + pointsOfValue(part, known, depth + 1), 1);
  if (depth === 1) known.set(value, points);
  return points;
}

/** How many times the field's subfields may be returned. */
function repeatsOf(parent: GraphQLCompositeType, field: Field, args: Arguments): number {
  const { repeats } = declaredCostOf(field);
  if (repeats) return repeats(args);
  if (getNamedType(field.type).extensions.isPage) return pageLength(args.first ?? DEFAULT_PAGE_SIZE);
  // A page's or a batch's items have been counted by the field that asks for them.
  const isCounted = Boolean(parent.extensions.isPage) || parent.name.endsWith('Payload');
  return isListType(getNullableType(field.type)) && !isCounted ? USUAL_LIST_LENGTH : 1;
}

/** The cost of an operation without fragment cycles. Each fragment is worked out once, however often it is spread. */
export function estimateCost({ schema, document, operation, variables }: Operation): Estimate {
  const values: Record<string, unknown> = { ...variables };
  for (const { variable, defaultValue } of operation.variableDefinitions ?? [])
    if (defaultValue && values[variable.name.value] === undefined)
      values[variable.name.value] = valueFromASTUntyped(defaultValue);
  const knownSets = {
    perItem: new Map<SelectionSetNode, number>(),
    perPage: new Map<SelectionSetNode, number>(),
  };
  const knownValues = new Map<object, number>();
  let hasWork = false;

  function costOfField(parent: GraphQLCompositeType, node: FieldNode, part: Part): number {
    const field =
      'getFields' in parent ? (parent.getFields()[node.name.value] as Field | undefined) : undefined;
    if (part !== (field && declaredCostOf(field).isPerPage ? 'perPage' : 'perItem')) return 0;
    if (node.name.value === '__schema' || node.name.value === '__type') return WORK.REPORT;
    if (!field) return 1;
    const args: Record<string, unknown> = Object.create(null) as Record<string, unknown>;
    for (const { name, value } of node.arguments ?? []) args[name.value] = valueFromASTUntyped(value, values);
    const isWrite = parent === schema.getMutationType();
    const work = declaredPointsOf(declaredCostOf(field), args) + (isWrite ? WORK.SCAN : 0);
    hasWork ||= work > 0;
    const type = getNamedType(field.type);
    const under =
      node.selectionSet && isCompositeType(type)
        ? repeatsOf(parent, field, args) *
            Math.max(costOfSet(type, node.selectionSet), Number(type.extensions.itemPoints ?? 0)) +
          (type.extensions.isPage ? costOfSet(type, node.selectionSet, 'perPage') : 0)
        : 0;
    // The arguments as a whole count as one point, which stands for the field's own value.
    return work + (node.arguments?.length ? pointsOfValue(args, knownValues) : 1) + under;
  }

  function costOfSet(parent: GraphQLCompositeType, set: SelectionSetNode, part: Part = 'perItem'): number {
    const cost =
      knownSets[part].get(set) ??
      set.selections.reduce((sum, node) => {
        if (node.kind === Kind.FIELD) return sum + costOfField(parent, node, part);
        const fragment =
          node.kind === Kind.INLINE_FRAGMENT
            ? node
            : document.definitions
                .filter((each) => each.kind === Kind.FRAGMENT_DEFINITION)
                .find(({ name }) => name.value === node.name.value);
        const type = schema.getType(fragment?.typeCondition?.name.value ?? parent.name);
        return sum + (fragment && isCompositeType(type) ? costOfSet(type, fragment.selectionSet, part) : 0);
      }, 0);
    knownSets[part].set(set, cost);
    return cost;
  }
  const points = costOfSet(
    schema.getRootType(operation.operation) as GraphQLCompositeType,
    operation.selectionSet,
  );
  return { points: Math.ceil(points), hasWork };
}

export function checkCost(operation: Operation, maxCost: number): void {
  checkLimit(
    'With its aliases, fragments and page sizes multiplied out, the query',
    estimateCost(operation).points,
    'points of cost',
    maxCost,
  );
}
