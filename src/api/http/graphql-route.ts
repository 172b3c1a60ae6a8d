import { ApolloServer } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { fastifyApolloHandler } from '@as-integrations/fastify';
import type { FastifyInstance } from 'fastify';
import type { Platform } from '../../platform/platform.js';
import { type Context, createContext } from '../context.js';
import { createSchema } from '../schema.js';
import { viewerOf } from './authentication.js';
import { formatGraphQLError } from './errors.js';
import { stringifyResult, writtenBatches } from './written-batches.js';

export async function graphqlRoute(
  routes: FastifyInstance,
  { platform }: { platform: Platform },
): Promise<void> {
  const apollo = new ApolloServer<Context>({
    schema: createSchema(),
    logger: routes.log,
    stringifyResult,
    formatError: (formatted, error) => formatGraphQLError(formatted, error, routes.log),
    // Apollo would let NODE_ENV decide these three.
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    // A browser never adds a bearer key by itself, so another site has nothing to ride on.
    csrfPrevention: false,
    persistedQueries: false,
    plugins: [
      writtenBatches(),
      // It would run for every field of every result.
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();
  routes.addHook('onClose', () => apollo.stop());

  routes.removeContentTypeParser('text/plain');
  routes.route({
    url: '/graphql',
    method: ['GET', 'POST'],
    handler: fastifyApolloHandler(apollo, {
      context: (request) => Promise.resolve(createContext(platform, viewerOf(request))),
    }),
  });
}
