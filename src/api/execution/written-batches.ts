// Writes the answers of a plain `classify` or `classifyBatch` query straight to JSON, because graphql-js and graphql-jit
// both take about as long over the fields as the model takes to classify. `collectFields` is private to graphql-js, whose
// version is therefore pinned.
import {
  type ASTVisitor,
  BREAK,
  type DocumentNode,
  type ExecutionResult,
  getArgumentValues,
  getVariableValues,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  Kind,
  locatedError,
  type OperationDefinitionNode,
  separateOperations,
  TypeInfo,
  visit,
  visitWithTypeInfo,
} from 'graphql';
import { collectFields } from 'graphql/execution/collectFields.js';
import type { Context } from '../context/context.js';
import type { Operation } from '../query-limits/cost.js';
import { unmeteredResolverOf, type Field } from '../query-limits/metered-fields.js';
import { jsonWriter } from './json-writer.js';

const ROOT_FIELDS = new Set(['classify', 'classifyBatch']);

/** The fields that resolve without waiting and cannot lead to a cycle. */
const PLAIN_FIELDS = new Set([
  ...ROOT_FIELDS,
  '__typename',
  'abstention',
  'action',
  'basis',
  'category',
  'externalId',
  'fallback',
  'id',
  'measured',
  'model',
  'name',
  'path',
  'probability',
  'rule',
  'slug',
  'suggestions',
  'version',
]);

/** Operations come from caches of parsed queries, so each is looked at once. */
const plainOperations = new WeakMap<OperationDefinitionNode, boolean>();

function isPlain(schema: GraphQLSchema, document: DocumentNode): boolean {
  const types = new TypeInfo(schema);
  let holds = true;
  const visitor: ASTVisitor = {
    Field({ name, arguments: given = [] }) {
      // `Model.categories` has the same name as `Classification.categories`, but needs the database.
      holds =
        name.value === 'categories'
          ? types.getParentType()?.name === 'Classification'
          : PLAIN_FIELDS.has(name.value);
      holds &&= given.length === 0 || ROOT_FIELDS.has(name.value);
      return holds ? undefined : BREAK;
    },
  };
  visit(document, visitWithTypeInfo(types, visitor));
  return holds;
}

/**
 * The response's data as JSON, or a result with the error. Null, with nothing run, unless the operation selects one plain
 * root field and has valid variables.
 */
export async function writeBatch(
  { schema, document, operation, variables: given }: Operation,
  context: Context,
): Promise<string | ExecutionResult | null> {
  const root = schema.getQueryType() as GraphQLObjectType;
  const plain =
    plainOperations.get(operation) ??
    isPlain(schema, separateOperations(document)[operation.name?.value ?? '']);
  plainOperations.set(operation, plain);
  if (!plain) return null;
  const definitions = operation.variableDefinitions ?? [];
  const { coerced: variables } = getVariableValues(schema, definitions, given ?? {}, { maxErrors: 1 });
  if (!variables) return null;
  const fragments = Object.fromEntries(
    document.definitions
      .filter((node) => node.kind === Kind.FRAGMENT_DEFINITION)
      .map((node) => [node.name.value, node]),
  );
  const fields = [...collectFields(schema, fragments, variables, root, operation.selectionSet)];
  if (fields.length !== 1 || !ROOT_FIELDS.has(fields[0][1][0].name.value)) return null;
  const [[key, nodes]] = fields;
  const field = root.getFields()[nodes[0].name.value];
  try {
    const args = getArgumentValues(field, nodes[0], variables);
    const info = { fieldName: field.name } as GraphQLResolveInfo;
    const answers = await unmeteredResolverOf(field as Field)(undefined, args, context, info);
    return `{"${key}":${jsonWriter({ schema, fragments, variables, context }, field.type, nodes)(answers)}}`;
  } catch (error) {
    return { errors: [locatedError(error, nodes, [key])], data: null };
  }
}
