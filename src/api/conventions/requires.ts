import {
  defaultFieldResolver,
  GraphQLError,
  type GraphQLField,
  type GraphQLSchema,
  isObjectType,
} from 'graphql';
import { Extensions } from 'type-graphql';
import { may, type Scope, type Viewer } from '../../platform/access/scopes.js';
import type { Context } from '../context.js';

/** Opens a field only to keys with one of these scopes. Root fields need it, as do edges that cross a scope. */
export function Requires(...scopes: Scope[]) {
  return Extensions({ scopes });
}

export function forbidden(message: string): GraphQLError {
  return new GraphQLError(message, { extensions: { code: 'FORBIDDEN' } });
}

export function requireScope(viewer: Viewer, scopes: readonly Scope[], subject: string): void {
  if (may(viewer, ...scopes)) return;
  throw forbidden(`${subject} needs a key with the scope ${scopes.join(' or ')}.`);
}

function guard(field: GraphQLField<unknown, Context>, scopes: readonly Scope[], name: string): void {
  const resolve = field.resolve ?? defaultFieldResolver;
  field.description = `${field.description ?? ''} Scope: ${scopes.join(' or ')}.`;
  field.resolve = (source, args, context, info) => {
    requireScope(context.viewer, scopes, name);
    return resolve(source, args, context, info);
  };
}

/**
 * Enforces `@Requires`. Unlike TypeGraphQL's `@Authorized`, it costs no promise, `simpleResolvers` does not
 * turn it off, and a root field without a rule stops the server from starting.
 */
export function enforceScopes(schema: GraphQLSchema): void {
  const roots = [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()];
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    for (const field of Object.values(type.getFields())) {
      const name = `${type.name}.${field.name}`;
      const scopes = field.extensions.scopes as Scope[] | undefined;
      if (scopes) guard(field as GraphQLField<unknown, Context>, scopes, name);
      else if (roots.includes(type)) throw new Error(`${name} has no @Requires.`);
    }
  }
}
