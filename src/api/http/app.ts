import { fastify, type FastifyBaseLogger, type FastifyInstance } from 'fastify';
import type { Authenticate } from '../../platform/access/authenticate.js';
import { PlatformError } from '../../platform/errors.js';
import { MAX_REQUEST_BYTES } from '../../platform/limits.js';
import type { Platform } from '../../platform/platform.js';
import { requireKey } from './authentication.js';
import { sendError } from './errors.js';
import { exportsRoute } from './exports-route.js';
import { serveGraphiQL } from './graphiql.js';
import { graphqlRoute } from './graphql-route.js';
import { importsRoute } from './imports-route.js';

export interface AppParts {
  readonly platform: Platform;
  readonly authenticate: Authenticate;
  readonly log: FastifyBaseLogger;
  readonly isReady: () => boolean;
}

/** All the routes. */
export function createApp({ platform, authenticate, log, isReady }: AppParts): FastifyInstance {
  const app = fastify({ loggerInstance: log, bodyLimit: MAX_REQUEST_BYTES });
  app.setErrorHandler(sendError);
  app.setNotFoundHandler(() => {
    throw new PlatformError(
      'NOT_FOUND',
      'There is no such route. The API is at /graphql, and files go to POST /imports.',
    );
  });

  serveGraphiQL(app);
  app.get('/healthz', (_, reply) =>
    isReady() ? reply.send({ status: 'ready' }) : reply.code(503).send({ status: 'starting' }),
  );
  void app.register(async (routes) => {
    requireKey(routes, authenticate);
    await routes.register(graphqlRoute, { platform });
    await routes.register(importsRoute, { platform });
    await routes.register(exportsRoute, { platform });
  });
  return app;
}
