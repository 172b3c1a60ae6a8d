import type { Database } from './database/database.js';
import { CorpusReports } from './evaluations/corpus-reports.js';
import type { JobQueue } from './jobs/queue.js';
import { ModelCache } from './models/model-cache.js';
import { TreeCache } from './taxonomies/tree-cache.js';

/** What a serving process shares between its requests. */
export interface Platform {
  readonly database: Database;
  readonly queue: JobQueue;
  readonly trees: TreeCache;
  readonly models: ModelCache;
  readonly reports: CorpusReports;
}

export function createPlatform(database: Database, queue: JobQueue): Platform {
  const models = new ModelCache(database);
  return {
    database,
    queue,
    trees: new TreeCache(database),
    models,
    reports: new CorpusReports(database, models),
  };
}
