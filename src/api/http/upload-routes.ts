import type { FastifyPluginCallback, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { FILL_VALUES } from '../../formats/fill/cell-values.js';
import { fillOptionsOf } from '../../formats/fill/fill-file.js';
import { storable } from '../../formats/base/document-fields.js';
import { checkLimit } from '../../formats/base/limits.js';
import { cleanName } from '../../formats/base/names.js';
import type { Scope } from '../../platform/access/scopes.js';
import { submitImport } from '../../platform/use-cases/corpora/import-job.js';
import type { Job } from '../../platform/database/generated/client.js';
import { PlatformError } from '../../platform/base/errors.js';
import { submitModelUpload } from '../../platform/use-cases/models/model-files.js';
import { submitFileToClassify } from '../../platform/use-cases/predictions/classify-file.js';
import { submitListingFile } from '../../platform/use-cases/predictions/import-listings.js';
import { answerOptionsOf } from '../arguments/answer-options.js';
import type { Context } from '../context/context.js';
import { toGlobalId } from '../conventions/global-id.js';
import { contextOf } from './authentication.js';
import {
  FILE_PARAMETERS,
  fileOptionsOf,
  flag,
  LABEL_PARAMETERS,
  one,
  parametersOf,
  SEPARATOR_PARAMETERS,
  several,
  share,
} from './parameters.js';

type Submit = (request: FastifyRequest, context: Context, body: AsyncIterable<Uint8Array>) => Promise<Job>;

const ANSWER_PARAMETERS = { targetPrecision: share, minProbability: share, within: several };

function bodyOf({ headers, raw }: FastifyRequest, maxBytes: number): AsyncIterable<Uint8Array> {
  checkLimit('The file', Number(headers['content-length'] ?? 0), 'bytes', maxBytes);
  if (/^multipart\//i.test(headers['content-type'] ?? '')) {
    const message = 'Send the file itself as the body, not a form. With curl, use --data-binary @FILE.';
    throw new PlatformError('INVALID_INPUT', message);
  }
  return (async function* () {
    let size = 0;
    // The connection must stay open after a refusal, or the client would never read the error.
    for await (const chunk of raw.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      checkLimit('The file', (size += chunk.length), 'or more bytes', maxBytes);
      yield chunk;
    }
  })();
}

const importFile: Submit = (request, context, body) => {
  const shape = { corpus: one, dryRun: flag, ...FILE_PARAMETERS, ...LABEL_PARAMETERS };
  const { corpus, dryRun = false, ...options } = parametersOf(request, shape, 'POST /imports?corpus=NAME');
  return submitImport(context, { corpus, options: fileOptionsOf(options) }, dryRun, body);
};

const classifyFile: Submit = (request, context, body) => {
  const shape = {
    model: one,
    ...ANSWER_PARAMETERS,
    fill: several,
    fillWith: one
      .transform((value) => value.toUpperCase())
      .pipe(z.enum(FILL_VALUES))
      .optional(),
    fillParents: flag,
    overwrite: flag,
    ...SEPARATOR_PARAMETERS,
    ...FILE_PARAMETERS,
  };
  const {
    model,
    targetPrecision,
    minProbability,
    within,
    fill,
    fillWith,
    fillParents,
    overwrite,
    ...options
  } = parametersOf(request, shape, 'POST /classifications?model=REF');
  const answerOptions = answerOptionsOf({ targetPrecision, minProbability, within });
  return submitFileToClassify(
    context,
    {
      model,
      accountId: context.viewer.accountId,
      answerOptions,
      options: fileOptionsOf(options),
      fill: fillOptionsOf({ ...options, fill, fillWith, fillParents, overwrite }),
    },
    body,
  );
};

const importListings: Submit = (request, context, body) => {
  const shape = { model: one, published: flag, ...ANSWER_PARAMETERS, ...FILE_PARAMETERS };
  const { model, published, targetPrecision, minProbability, within, ...options } = parametersOf(
    request,
    shape,
    'POST /listings?model=REF',
  );
  const answerOptions = answerOptionsOf({ targetPrecision, minProbability, within });
  const { accountId } = context.viewer;
  return submitListingFile(
    context,
    { model, accountId, published, answerOptions, options: fileOptionsOf(options) },
    body,
  );
};

const uploadModel: Submit = (request, context, body) => {
  const shape = { name: one, taxonomy: one.optional(), corpus: one.optional() };
  const upload = parametersOf(request, shape, 'POST /models?name=NAME');
  return submitModelUpload(context, upload, body);
};

/** The routes that take a file as the request's body, and answer with the id of a job. */
export const uploadRoutes: FastifyPluginCallback = (routes, _, done) => {
  // A file's format is detected from its content, so no parser reads the body, whatever its Content-Type.
  routes.removeAllContentTypeParsers();
  routes.addContentTypeParser('*', (_request, _body, parsed) => parsed(null));

  const add = (url: string, scope: Scope, submit: Submit) =>
    routes.post(url, { config: { scopes: [scope] } }, async (request, reply) => {
      const context = contextOf(request);
      const { 'file-name': name, ...others } = request.query as Record<string, unknown>;
      request.query = others;
      const fileName = typeof name === 'string' ? cleanName(storable(name), 'file-name') : undefined;
      const body = Object.assign(bodyOf(request, context.configuration.maxUploadBytes), { fileName });
      const job = await submit(request, context, body);
      return reply.code(202).send({ jobId: toGlobalId('Job', job.id) });
    });
  add('/imports', 'MANAGE', importFile);
  add('/classifications', 'SUBMIT', classifyFile);
  add('/listings', 'SUBMIT', importListings);
  add('/models', 'MANAGE', uploadModel);
  done();
};
