import type { CategoryPath } from '../../engine/document.js';
import type { Reader } from '../database/database.js';
import { groupBy } from '../group-by.js';

export interface TreeCategory {
  readonly id: number;
  readonly taxonomyId: number;
  readonly name: string;
  readonly path: CategoryPath;
  readonly position: number;
  readonly assignable: boolean;
  readonly parent: TreeCategory | null;
  readonly children: readonly TreeCategory[];
}

/** A whole taxonomy in memory, so that walking it costs no queries. */
export interface Tree {
  readonly roots: readonly TreeCategory[];
  readonly byId: ReadonlyMap<number, TreeCategory>;
}

export const EMPTY_TREE: Tree = { roots: [], byId: new Map() };

type CategoryRow = Pick<TreeCategory, 'id' | 'taxonomyId' | 'name' | 'position' | 'assignable'> & {
  readonly parentId: number | null;
};

function buildTree(rows: readonly CategoryRow[]): Tree {
  const rowsByParent = groupBy(rows, (row) => row.parentId);
  const byId = new Map<number, TreeCategory>();
  const childrenOf = (parent: TreeCategory | null): TreeCategory[] =>
    (rowsByParent.get(parent?.id ?? null) ?? []).map(({ id, taxonomyId, name, position, assignable }) => {
      const path = [...(parent?.path ?? []), name];
      const category = {
        id,
        taxonomyId,
        name,
        path,
        position,
        assignable,
        parent,
        children: [] as TreeCategory[],
      };
      byId.set(id, category);
      category.children = childrenOf(category);
      return category;
    });
  return { roots: childrenOf(null), byId };
}

/** The trees of several taxonomies, in their order, from one query. */
export async function readTrees(reader: Reader, taxonomyIds: readonly number[]): Promise<Tree[]> {
  const rows = await reader.category.findMany({
    where: { taxonomyId: { in: [...taxonomyIds] } },
    orderBy: { position: 'asc' },
  });
  const rowsByTaxonomy = groupBy(rows, (row) => row.taxonomyId);
  return taxonomyIds.map((id) => buildTree(rowsByTaxonomy.get(id) ?? []));
}

export async function readTree(reader: Reader, taxonomyId: number): Promise<Tree> {
  return (await readTrees(reader, [taxonomyId]))[0];
}

/** From the top level down to the category itself. */
export function lineageOf(category: TreeCategory): TreeCategory[] {
  return category.parent ? [...lineageOf(category.parent), category] : [category];
}

/** The ids of the category and of everything under it. */
export function branchIds(category: TreeCategory): number[] {
  return [category.id, ...category.children.flatMap(branchIds)];
}

/** For an id that a foreign key guarantees. */
export function categoryIn(tree: Tree, id: number): TreeCategory {
  const category = tree.byId.get(id);
  if (!category) throw new Error(`Category ${id} is missing from its tree.`);
  return category;
}
