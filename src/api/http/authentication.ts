import type { FastifyInstance, FastifyRequest } from 'fastify';
import { GraphQLError } from 'graphql';
import type { Authenticate } from '../../platform/access/authenticate.js';
import type { Viewer } from '../../platform/access/scopes.js';

function unauthenticated(message: string): GraphQLError {
  return new GraphQLError(message, { extensions: { code: 'UNAUTHENTICATED' } });
}

/** Refuses each request to these routes that has no valid key, before its body is read. */
export function requireKey(routes: FastifyInstance, authenticate: Authenticate): void {
  routes.decorateRequest('viewer', null);
  routes.addHook('onRequest', async (request) => {
    const secret = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (!secret) throw unauthenticated('Send a key in the header "Authorization: Bearer KEY".');
    const viewer = await authenticate(secret);
    if (!viewer) throw unauthenticated('The key is not known, or has been deleted.');
    request.setDecorator('viewer', viewer);
  });
}

export function viewerOf(request: FastifyRequest): Viewer {
  return request.getDecorator<Viewer>('viewer');
}
