import { unwrapResolverError } from '@apollo/server/errors';
import type { FastifyBaseLogger, FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import { isRefusal, type Refusal } from '../../platform/errors.js';
import { MAX_REQUEST_BYTES } from '../../platform/limits.js';

const INTERNAL_ERROR: GraphQLFormattedError = {
  message: 'The server failed unexpectedly. Its log has the details.',
  extensions: { code: 'INTERNAL_SERVER_ERROR' },
};

const STATUS_BY_CODE = new Map<unknown, number>([
  ['UNAUTHENTICATED', 401],
  ['FORBIDDEN', 403],
  ['NOT_FOUND', 404],
  ['LIMIT_EXCEEDED', 413],
  ['INTERNAL_SERVER_ERROR', 500],
]);

function fromRefusal({ message, code, field }: Refusal): GraphQLFormattedError {
  return { message, extensions: { code, field: field?.split('.') } };
}

/** Passes on what was written for the client, and hides the rest, which may hold SQL or paths. */
export function formatGraphQLError(
  formatted: GraphQLFormattedError,
  error: unknown,
  log: FastifyBaseLogger,
): GraphQLFormattedError {
  const cause = unwrapResolverError(error);
  if (isRefusal(cause)) return { ...formatted, ...fromRefusal(cause) };
  if (cause instanceof GraphQLError) return formatted;
  log.error({ err: cause }, 'A GraphQL request failed');
  return { ...formatted, ...INTERNAL_ERROR };
}

function explain(error: FastifyError): GraphQLFormattedError {
  if (isRefusal(error)) return fromRefusal(error);
  if (error instanceof GraphQLError) return error.toJSON();
  if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    const message = `The request is larger than the limit of ${MAX_REQUEST_BYTES / 2 ** 20} MiB.`;
    return { message, extensions: { code: 'LIMIT_EXCEEDED' } };
  }
  if (error.code === 'FST_ERR_CTP_INVALID_MEDIA_TYPE') {
    return {
      message: 'Send JSON, with the header "Content-Type: application/json".',
      extensions: { code: 'BAD_REQUEST' },
    };
  }
  const isClientsFault = (error.statusCode ?? 500) < 500;
  return isClientsFault ? { message: error.message, extensions: { code: 'BAD_REQUEST' } } : INTERNAL_ERROR;
}

/** Outside GraphQL, errors have the same shape as inside, and an HTTP status as well. */
export function sendError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const explained = explain(error);
  // A client that hangs up halfway through an upload is no fault of the server's.
  if (explained === INTERNAL_ERROR && error.code !== 'ECONNRESET')
    request.log.error({ err: error }, 'A request failed');
  const status = STATUS_BY_CODE.get(explained.extensions?.code) ?? error.statusCode ?? 400;
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  // What is left of a refused body is not worth receiving.
  if (!request.raw.complete && status === 413) reply.header('connection', 'close');
  reply.code(status).send({ errors: [explained] });
}
