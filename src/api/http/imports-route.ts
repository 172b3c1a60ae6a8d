import type { IncomingMessage } from 'node:http';
import type { FastifyPluginCallback, FastifyRequest } from 'fastify';
import { quote } from '../../formats/errors.js';
import { checkLimit } from '../../formats/limits.js';
import { submitImport } from '../../platform/corpora/import-job.js';
import { PlatformError } from '../../platform/errors.js';
import { MAX_UPLOAD_BYTES } from '../../platform/limits.js';
import type { Platform } from '../../platform/platform.js';
import { toGlobalId } from '../conventions/global-id.js';
import { requireScope } from '../conventions/requires.js';
import { viewerOf } from './authentication.js';

function corpusOf(request: FastifyRequest): string {
  const { corpus, ...others } = request.query as Record<string, unknown>;
  if (typeof corpus !== 'string') {
    throw new PlatformError('INVALID_INPUT', 'Name one corpus, as in POST /imports?corpus=NAME.', 'corpus');
  }
  const unknown = Object.keys(others).at(0);
  if (unknown !== undefined)
    throw new PlatformError('INVALID_INPUT', `There is no parameter ${quote(unknown)}.`);
  return corpus;
}

function checkHeaders({ headers }: FastifyRequest): void {
  checkLimit('The file', Number(headers['content-length'] ?? 0), 'bytes', MAX_UPLOAD_BYTES);
  if (/^multipart\//i.test(headers['content-type'] ?? '')) {
    const message = 'Send the file itself as the body, not a form. With curl, use --data-binary @FILE.';
    throw new PlatformError('INVALID_INPUT', message);
  }
}

async function* bodyOf(request: IncomingMessage): AsyncGenerator<Uint8Array> {
  let size = 0;
  // The connection must outlive a refusal, or the client would never read it.
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    checkLimit('The file', (size += chunk.length), 'or more bytes', MAX_UPLOAD_BYTES);
    yield chunk;
  }
}

export const importsRoute: FastifyPluginCallback<{ platform: Platform }> = (routes, { platform }, done) => {
  // The content tells what a file is, so the body stays unread whatever its declared type.
  routes.removeAllContentTypeParsers();
  routes.addContentTypeParser('*', (_request, _body, parsed) => parsed(null));

  routes.post('/imports', async (request, reply) => {
    requireScope(viewerOf(request), ['MANAGE'], 'POST /imports');
    checkHeaders(request);
    const job = await submitImport(platform, corpusOf(request), bodyOf(request.raw));
    return reply.code(202).send({ jobId: toGlobalId('Job', job.id) });
  });
  done();
};
