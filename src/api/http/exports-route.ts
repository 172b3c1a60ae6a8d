import { Readable } from 'node:stream';
import type { FastifyPluginCallback } from 'fastify';
import { z } from 'zod';
import { PlatformError } from '../../platform/errors.js';
import { EXPORT_PARTS, exportLibsvm } from '../../platform/models/libsvm-export.js';
import type { Platform } from '../../platform/platform.js';
import { requireScope } from '../conventions/requires.js';
import { viewerOf } from './authentication.js';

const parameters = z.strictObject({
  model: z.string(),
  corpus: z.string(),
  part: z.enum(EXPORT_PARTS).default('vectors'),
});

export const exportsRoute: FastifyPluginCallback<{ platform: Platform }> = (routes, { platform }, done) => {
  routes.get('/exports/libsvm', async (request, reply) => {
    requireScope(viewerOf(request), ['ANALYZE'], 'GET /exports/libsvm');
    const { data } = parameters.safeParse(request.query);
    if (!data) {
      const message =
        'Ask for /exports/libsvm?model=REF&corpus=NAME, with &part=terms or &part=labels for the lists.';
      throw new PlatformError('INVALID_INPUT', message);
    }
    const text = Readable.from(await exportLibsvm(platform, data), { objectMode: false });
    return reply.type('text/plain; charset=utf-8').header('x-content-type-options', 'nosniff').send(text);
  });
  done();
};
