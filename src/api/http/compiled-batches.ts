import { type ApolloServerPlugin, HeaderMap } from '@apollo/server';
import {
  BREAK,
  type DocumentNode,
  type GraphQLSchema,
  type OperationDefinitionNode,
  separateOperations,
  visit,
} from 'graphql';
import { type CompiledQuery, compileQuery, isCompiledQuery } from 'graphql-jit';
import type { Context } from '../context.js';

/** These lead to no cycle, so no request can make the compiled code large. */
const COMPILED_FIELDS = new Set([
  '__typename',
  'classifyBatch',
  'abstention',
  'category',
  'id',
  'model',
  'name',
  'path',
  'probability',
  'suggestions',
  'version',
]);

function isPlainBatch(document: DocumentNode): boolean {
  let isPlain = true;
  visit(document, {
    Field({ name, alias, directives }) {
      isPlain = COMPILED_FIELDS.has(name.value) && !alias && !directives?.length;
      return isPlain ? undefined : BREAK;
    },
  });
  return isPlain;
}

function compile(schema: GraphQLSchema, document: DocumentNode, { name }: OperationDefinitionNode) {
  const alone = separateOperations(document)[name?.value ?? ''];
  if (!isPlainBatch(alone)) return null;
  const compiled = compileQuery(schema, alone);
  return isCompiledQuery(compiled) ? compiled : null;
}

/**
 * Runs plain `classifyBatch` queries as compiled code, because graphql-js takes longer to copy a batch's
 * fields than the model takes to classify it. All other requests, and those that fail, run the usual way.
 */
export function compiledBatches(): ApolloServerPlugin<Context> {
  // Apollo keeps the requests that it has parsed, so an entry lasts as long as its request is in use.
  const queries = new WeakMap<OperationDefinitionNode, CompiledQuery | null>();
  return {
    requestDidStart: () =>
      Promise.resolve({
        async responseForOperation({ schema, document, operation, request, contextValue }) {
          // Whatever its type says, Apollo passes none where the request names an unknown operation.
          if (!(operation as OperationDefinitionNode | undefined)) return null;
          if (!queries.has(operation)) queries.set(operation, compile(schema, document, operation));
          const result = await queries.get(operation)?.query(undefined, contextValue, request.variables);
          if (!result || result.errors) return null;
          const singleResult = { data: result.data };
          return { http: { headers: new HeaderMap() }, body: { kind: 'single', singleResult } };
        },
      }),
  };
}
