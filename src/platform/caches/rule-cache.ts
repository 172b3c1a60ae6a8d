import { LRUCache } from 'lru-cache';
import type { Database, Reader } from '../database/database.js';
import { remember } from '../database/remember.js';
import { readRules, RuleBook } from '../rules/rule-book.js';

const MAX_CACHED_RULES = 200_000;
const NO_RULES = new RuleBook(null, []);

async function readVersions(reader: Reader): Promise<Map<number, number | null>> {
  const taxonomies = await reader.taxonomy.findMany({ select: { id: true, rulesVersion: true } });
  return new Map(taxonomies.map(({ id, rulesVersion }) => [id, rulesVersion]));
}

/** Keeps each taxonomy's rules by their version. The version is checked on each use, as a tree's is. */
export class RuleCache {
  readonly #cached = new LRUCache<number, RuleBook>({
    maxSize: MAX_CACHED_RULES,
    sizeCalculation: ({ rules }) => rules.length + 1,
  });

  constructor(private readonly database: Database) {}

  /** `transaction` must not have changed these rules. */
  async book(taxonomyId: number, transaction?: Reader): Promise<RuleBook> {
    const versions = await (transaction
      ? readVersions(transaction)
      : remember(this.database, 'rule versions', readVersions));
    const [version, cached] = [versions.get(taxonomyId) ?? null, this.#cached.get(taxonomyId)];
    if (version === null) return NO_RULES;
    if (cached?.version === version) return cached;
    const book = new RuleBook(version, await readRules(transaction ?? this.database.read, taxonomyId));
    this.#cached.set(taxonomyId, book);
    return book;
  }

  clear(): void {
    this.#cached.clear();
  }
}
