import { LRUCache } from 'lru-cache';
import type { Database } from '../database/database.js';
import { readTrees, type Tree, type TreeCategory } from './tree.js';

const MAX_CACHED_CATEGORIES = 500_000;

/** Keeps trees by taxonomy version. The version is read on each use, so a change by any process shows at once. */
export class TreeCache {
  readonly #cached = new LRUCache<number, { version: number; tree: Tree }>({
    maxSize: MAX_CACHED_CATEGORIES,
    sizeCalculation: ({ tree }) => tree.byId.size + 1,
  });

  constructor(private readonly database: Database) {}

  async trees(taxonomyIds: readonly number[]): Promise<Map<number, Tree>> {
    const taxonomies = await this.database.read.taxonomy.findMany({
      where: { id: { in: [...taxonomyIds] } },
      select: { id: true, version: true },
    });
    const trees = new Map<number, Tree>();
    for (const { id, version } of taxonomies) {
      const cached = this.#cached.get(id);
      if (cached?.version === version) trees.set(id, cached.tree);
    }

    const stale = taxonomies.filter(({ id }) => !trees.has(id));
    if (stale.length === 0) return trees;
    const fresh = await readTrees(
      this.database.read,
      stale.map(({ id }) => id),
    );
    for (const [index, { id, version }] of stale.entries()) {
      this.#cached.set(id, { version, tree: fresh[index] });
      trees.set(id, fresh[index]);
    }
    return trees;
  }

  /** Finds categories by id, in whichever taxonomies they are. */
  async categories(ids: readonly number[]): Promise<TreeCategory[]> {
    const taxonomies = await this.database.read.category.groupBy({
      by: 'taxonomyId',
      where: { id: { in: [...ids] } },
    });
    const trees = await this.trees(taxonomies.map(({ taxonomyId }) => taxonomyId));
    return [...trees.values()].flatMap((tree) => ids.flatMap((id) => tree.byId.get(id) ?? []));
  }
}
