import type { Configuration } from './configuration.js';
import type { Database } from './database/database.js';
import { CorpusReports } from './evaluations/corpus-reports.js';
import type { JobQueue } from './jobs/queue.js';
import { ModelCache } from './models/model-cache.js';
import { DocumentCounts } from './taxonomies/category-counts.js';
import { TreeCache } from './taxonomies/tree-cache.js';

/** The database with its caches. Each thread has its own. */
export interface Services {
  readonly database: Database;
  readonly configuration: Configuration;
  readonly trees: TreeCache;
  readonly models: ModelCache;
}

/** What a serving process shares between its requests. */
export interface Platform extends Services {
  readonly queue: JobQueue;
  readonly reports: CorpusReports;
  readonly documentCounts: DocumentCounts;
}

export function createServices(database: Database, configuration: Configuration): Services {
  const models = new ModelCache(database, configuration.modelCacheBytes);
  return { database, configuration, trees: new TreeCache(database), models };
}

export function createPlatform(database: Database, configuration: Configuration, queue: JobQueue): Platform {
  const services = createServices(database, configuration);
  return {
    ...services,
    queue,
    reports: new CorpusReports(services),
    documentCounts: new DocumentCounts(database),
  };
}
