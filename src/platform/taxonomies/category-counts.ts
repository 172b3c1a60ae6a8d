import type { Reader } from '../database/database.js';
import { groupBy } from '../group-by.js';
import { lineageOf, type Tree, type TreeCategory } from './tree.js';

/** How many items lie in each category's branch, in all and for each corpus. */
export class BranchCounts {
  readonly #counts = new Map<string, number>();

  /** Counts items once in each branch, however many of their categories lie in it. */
  add(categories: readonly TreeCategory[], count: number, corpusId?: number): void {
    for (const { id } of new Set(categories.flatMap(lineageOf))) {
      for (const corpus of new Set([undefined, corpusId])) {
        this.#counts.set([id, corpus].join(), this.get(id, corpus) + count);
      }
    }
  }

  get(categoryId: number, corpusId?: number): number {
    return this.#counts.get([categoryId, corpusId].join()) ?? 0;
  }
}

type Trees = ReadonlyMap<number, Tree>;

function prepare(trees: Trees) {
  const byId = new Map([...trees.values()].flatMap((tree) => [...tree.byId]));
  return {
    counts: new BranchCounts(),
    inTrees: { taxonomyId: { in: [...trees.keys()] } },
    // A category that is newer than the trees is left for the next request.
    categoriesOf: (rows: { categoryId: number | null }[]) =>
      rows.flatMap(({ categoryId }) => (categoryId === null ? [] : (byId.get(categoryId) ?? []))),
  };
}

export async function countDocuments(reader: Reader, trees: Trees): Promise<BranchCounts> {
  const { counts, inTrees, categoriesOf } = prepare(trees);
  const groups = await reader.documentLabel.groupBy({
    by: ['categoryId', 'corpusId', 'position'],
    where: { category: inTrees },
    _count: true,
  });
  for (const group of groups) {
    if (group.position === 0) counts.add(categoriesOf([group]), group._count, group.corpusId);
  }
  if (groups.every(({ position }) => position === 0)) return counts;

  // A document with several labels has been counted by its first. Count it by all of them instead.
  const labels = await reader.documentLabel.findMany({
    where: { category: inTrees, document: { labels: { some: { position: 1 } } } },
    orderBy: { position: 'asc' },
  });
  for (const all of groupBy(labels, (label) => label.documentId).values()) {
    counts.add(categoriesOf([all[0]]), -1, all[0].corpusId);
    counts.add(categoriesOf(all), 1, all[0].corpusId);
  }
  return counts;
}

export async function countPublishedListings(reader: Reader, trees: Trees): Promise<BranchCounts> {
  const { counts, inTrees, categoriesOf } = prepare(trees);
  const groups = await reader.listing.groupBy({
    by: 'categoryId',
    where: { published: true, category: inTrees },
    _count: true,
  });
  for (const group of groups) counts.add(categoriesOf([group]), group._count);
  return counts;
}
