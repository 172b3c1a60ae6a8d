import type { Configuration } from './base/configuration.js';
import type { Database } from './database/database.js';
import type { Stamps } from './database/stamps.js';
import { CorpusReports } from './use-cases/evaluations/corpus-reports.js';
import type { ServicesWithQueue } from './jobs/queue.js';
import { DocumentCounts } from './caches/document-counts.js';
import { createServices, type ServiceOptions } from './caches/services.js';

/** What one thread of a server shares between its requests. */
export interface Platform extends ServicesWithQueue {
  readonly reports: CorpusReports;
  readonly documentCounts: DocumentCounts;
}

export function createPlatform(
  database: Database,
  configuration: Configuration,
  queue: Platform['queue'],
  options?: ServiceOptions,
): Platform {
  const services = createServices(database, configuration, options);
  return {
    ...services,
    queue,
    reports: new CorpusReports(services),
    documentCounts: new DocumentCounts(database),
  };
}

/**
 * Returns a check for each request. It empties the caches once a backup has replaced the database's contents, and frees
 * deleted models.
 */
export function watchChanges(platform: Platform, onRestored: () => void): () => Promise<void> {
  const { database, models, trees, rules, reports, documentCounts } = platform;
  let known: Stamps | undefined;
  return async () => {
    const stamps = await database.stamps();
    const before = known;
    known = stamps;
    if (!before) return;
    if (stamps.restoration !== before.restoration) {
      for (const cache of [models, trees, rules, reports, documentCounts]) cache.clear();
      onRestored();
    } else if (stamps.change !== before.change) {
      await models.forgetDeleted();
    }
  };
}
