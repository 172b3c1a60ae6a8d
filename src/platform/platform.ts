import type { Database } from './database/database.js';
import type { JobQueue } from './jobs/queue.js';
import { ModelCache } from './models/model-cache.js';
import { TreeCache } from './taxonomies/tree-cache.js';

/** What a serving process shares between its requests. */
export interface Platform {
  readonly database: Database;
  readonly queue: JobQueue;
  readonly trees: TreeCache;
  readonly models: ModelCache;
}

export function createPlatform(database: Database, queue: JobQueue): Platform {
  return { database, queue, trees: new TreeCache(database), models: new ModelCache(database) };
}
