import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { packageFile } from '../engine/base.js';
import { ensureOperatorAccount } from './access/accounts.js';
import type { Services } from './caches/services.js';
import type { WorkContext } from './jobs/work-context.js';
import { importFile } from './use-cases/corpora/import-file.js';
import type { ListingFields } from './use-cases/listings/listing-fields.js';
import { promoteModel } from './use-cases/models/aliases.js';
import { findModel, PRODUCTION } from './use-cases/models/references.js';
import { trainModel } from './use-cases/models/train-model.js';
import { createPredictions } from './use-cases/predictions/create-predictions.js';

/** The name of the demo's corpus and of its model. */
export const DEMO = 'demo';

async function publishListings(services: Services): Promise<void> {
  const lines = (await readFile(packageFile('sample/listings.jsonl'), 'utf8')).trimEnd().split('\n');
  const listings = lines.map((line) => ({ ...(JSON.parse(line) as ListingFields), published: true }));
  const { id: accountId } = await ensureOperatorAccount(services.database);
  await createPredictions(services, accountId, { model: DEMO, listings }, {});
}

/** Imports the sample ads, trains on them and publishes some listings, unless an earlier start has. */
export async function ensureDemo(services: Services, context: WorkContext<unknown>): Promise<void> {
  const { database } = services;
  if (await findModel(database.read, DEMO)) return;
  const sample = { bytes: createReadStream(packageFile('sample/ads.jsonl')), size: 0 };
  const { corpusId } = await importFile(database, { corpus: DEMO, source: sample, options: {} }, context);
  const { modelId } = await trainModel(services, { corpusId, name: DEMO, settings: {} }, context);
  await promoteModel(database, modelId, PRODUCTION);
  await publishListings(services);
}
