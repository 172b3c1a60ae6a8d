// Downloads and uploads of model files, which move versions between installations and the command line.
import { z } from 'zod';
import { classifyIn, encoderOf, ownContext, withEvidence } from '../../../engine/classify.js';
import { EngineError, type OpenEncoder } from '../../../engine/base.js';
import { modelFromBytes, modelToBytes, type Model as EngineModel } from '../../../engine/model.js';
import { cleanLabel } from '../../../formats/base/document-fields.js';
import { FormatError, quote } from '../../../formats/base/errors.js';
import { listPaths } from '../../../formats/base/names.js';
import { findCorpus, noSuchCorpus } from '../corpora/corpora.js';
import { requireAllowedName } from '../../access/key-limits.js';
import type { Reader, Transaction } from '../../database/database.js';
import type { Model } from '../../database/generated/client.js';
import { PlatformError } from '../../base/errors.js';
import { readWholeFile } from '../../database/stored-files.js';
import { submitUpload } from '../../jobs/jobs.js';
import type { WorkContext } from '../../jobs/work-context.js';
import { growTree } from '../taxonomies/grow-tree.js';
import { findByPath } from '../taxonomies/look-up.js';
import { addTaxonomy, findTaxonomy, noSuchTaxonomy } from '../taxonomies/taxonomies.js';
import { lastIdIn, readTree } from '../../caches/tree.js';
import { storeModel, type ModelLinks } from './store-model.js';
import { detailsIn } from './tree-of-model.js';
import type { Services } from '../../caches/services.js';
import type { ServicesWithQueue } from '../../jobs/queue.js';
import { cleanModelName } from '../../base/model-name.js';
import { storedAs } from '../../database/json-column.js';
import { defineJob, type JobWith } from '../../jobs/job-definition.js';

export type ModelUpload = { name: string; taxonomy?: string; corpus?: string };

export const modelUploadJob = defineJob({
  kind: 'UPLOAD_MODEL',
  lane: 'uploads',
  input: storedAs(
    z.object({ name: z.string(), taxonomy: z.string().optional(), corpus: z.string().optional() }),
  ).column<ModelUpload>('Job.input of a model upload'),
  handler: { run: runModelUpload },
});

/** The version's model file, with the category paths from the time of training and any thresholds fitted since. */
export async function modelFile({ models }: Services, { id }: Model): Promise<Uint8Array> {
  const { trained } = await models.load(id);
  return modelToBytes(withEvidence(trained, (await models.fittedEvidence(id)) ?? trained.evidence));
}

/**
 * Finds the taxonomy and corpus for an upload. Those that it does not name come from the latest version of the same
 * name. The taxonomy is undefined if there is no such version and the upload names neither.
 */
async function findPlace(reader: Reader, { name, taxonomy: taxonomyName, corpus: corpusName }: ModelUpload) {
  const taxonomy = taxonomyName === undefined ? undefined : await findTaxonomy(reader, taxonomyName);
  const corpus = corpusName === undefined ? undefined : await findCorpus(reader, corpusName);
  if (taxonomy === null) throw noSuchTaxonomy(taxonomyName ?? '');
  if (corpus === null) throw noSuchCorpus(corpusName ?? '');
  if (taxonomy && corpus && corpus.taxonomyId !== taxonomy.id)
    throw new PlatformError(
      'INVALID_INPUT',
      `The corpus ${quote(corpus.name)} does not belong to that taxonomy.`,
      'corpus',
    );
  const latest = await reader.model.findFirst({ where: { name }, orderBy: { id: 'desc' } });
  const taxonomyId = taxonomy?.id ?? corpus?.taxonomyId ?? latest?.taxonomyId;
  return {
    taxonomyId,
    corpusId: corpus?.id ?? (latest && latest.taxonomyId === taxonomyId ? latest.corpusId : null),
  };
}

export async function submitModelUpload(
  services: ServicesWithQueue,
  given: ModelUpload,
  bytes: AsyncIterable<Uint8Array>,
) {
  const input = { ...given, name: cleanModelName(given.name) };
  requireAllowedName(services.database.read, 'models', input.name);
  await findPlace(services.database.read, input);
  return submitUpload(services, modelUploadJob, bytes, () => Promise.resolve({ input }));
}

async function findLinks(
  transaction: Transaction,
  upload: ModelUpload,
  trained: EngineModel,
): Promise<ModelLinks> {
  const paths = trained.categories.map(({ path }) => cleanLabel(path));
  const { corpusId, ...place } = await findPlace(transaction, upload);
  let { taxonomyId } = place;
  if (taxonomyId === undefined) {
    ({ id: taxonomyId } = await addTaxonomy(transaction, upload.name));
    await growTree(transaction, await readTree(transaction, taxonomyId), paths, detailsIn(trained, paths));
  }
  const tree = await readTree(transaction, taxonomyId);
  const lacking = paths.filter((path) => !findByPath(tree, path));
  if (lacking.length > 0)
    throw new FormatError(
      'UNKNOWN_CATEGORY',
      `The taxonomy lacks categories of the model: ${listPaths(lacking)}.`,
    );
  const last = await transaction.document.findFirst({ orderBy: { id: 'desc' }, select: { id: true } });
  const categoryIds = paths.map((path) => findByPath(tree, path)?.id as number);
  return { taxonomyId, corpusId, categoryIds, lastCategoryId: lastIdIn(tree), lastDocumentId: last?.id ?? 0 };
}

/** Every text is matched with all names, so a few texts try them all. */
const TRIED_NAMES = 20;

/** A checksum shows that a file is whole, not that it holds a model that works. */
async function tryOut(trained: EngineModel, openEncoder: OpenEncoder): Promise<void> {
  await encoderOf(trained, openEncoder);
  try {
    const texts = trained.categories
      .filter(({ documentCount }, at) => documentCount > 0 || at < TRIED_NAMES)
      .map(({ path }) => (trained.settings.input === 'TEXT' ? path.join(' ') : '1:1'));
    await classifyIn(ownContext(trained), trained, texts, {
      openEncoder,
      threads: 1,
      targetPrecision: trained.supportsProbabilities && trained.evaluation ? 0.5 : undefined,
    });
  } catch (error) {
    if (error instanceof EngineError && error.code === 'ENCODER_UNAVAILABLE') throw error;
    throw new EngineError(
      'INVALID_MODEL_FILE',
      'The upload is damaged: its contents are not a working model.',
    );
  }
}

async function runModelUpload(
  { database, openEncoder }: Services,
  job: JobWith<ModelUpload>,
  context: WorkContext,
) {
  const upload = job.input;
  const trained = modelFromBytes(await readWholeFile(database, job.uploadId as number), 'The upload');
  await tryOut(trained, openEncoder);
  context.onProgress({ fraction: 0.5, stage: 'Storing the model' });
  const { warnings } = trained;
  const parts = { name: upload.name, trained, heldOut: { outcomes: [] }, statistics: null, warnings };
  return storeModel(
    database,
    { ...parts, findLinks: (transaction) => findLinks(transaction, upload, trained) },
    context,
  );
}
