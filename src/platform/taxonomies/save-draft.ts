import { isDeepStrictEqual } from 'node:util';
import { relabelMerged } from '../corpora/relabel.js';
import type { Transaction } from '../database/database.js';
import { insertRows, replacing } from '../database/insert-rows.js';
import { followTreeChange } from '../listings/follow-tree.js';
import { changesIn, summarise } from './changes.js';
import type { Draft } from './draft.js';
import { assignSlugs, noteFormerPaths } from './forwarding.js';
import { markChanged } from './taxonomies.js';
import { branchIds, categoryIn, type CategoryRow } from './tree.js';

function storedForm({ formerSlugs, formerPaths, translations, ...row }: CategoryRow) {
  return {
    ...row,
    formerSlugs: JSON.stringify(formerSlugs),
    formerPaths: JSON.stringify(formerPaths),
    translations: JSON.stringify(translations),
  };
}

/** Creates bare rows, so that every category has its id before any refers to another. */
async function reserveIds(transaction: Transaction, taxonomyId: number, added: readonly CategoryRow[]) {
  const last = await transaction.category.findFirst({ orderBy: { id: 'desc' }, select: { id: true } });
  const bare = added.map((row) => ({ ...storedForm(row), id: undefined, parentId: null }));
  await insertRows(transaction, 'Category', bare);
  const created = await transaction.category.findMany({
    where: { taxonomyId, id: { gt: last?.id ?? 0 } },
    select: { id: true, slug: true },
  });
  const bySlug = new Map(created.map(({ id, slug }) => [slug, id]));
  return new Map(added.map(({ id, slug }) => [id, bySlug.get(slug) as number]));
}

/** Checks and stores a draft, and brings documents and listings into line. Returns the stored id for each of the draft's. */
export async function saveDraft(transaction: Transaction, draft: Draft): Promise<(id: number) => number> {
  const { tree } = draft;
  draft.check();
  assignSlugs(draft);
  noteFormerPaths(draft);
  const changed = [...draft.touched.values()].filter((row) => !isDeepStrictEqual(row, tree.rows.get(row.id)));
  if (changed.length === 0) return (id) => id;

  await markChanged(transaction, tree.taxonomyId, summarise(changesIn(draft)));
  const newIds = await reserveIds(
    transaction,
    tree.taxonomyId,
    changed.filter(({ id }) => id < 0),
  );
  const idOf = (id: number): number => newIds.get(id) ?? id;
  const rows = changed.map((row) =>
    storedForm({
      ...row,
      id: idOf(row.id),
      parentId: row.parentId && idOf(row.parentId),
      successorId: row.successorId && idOf(row.successorId),
    }),
  );
  await insertRows(transaction, 'Category', rows, replacing(['id'], Object.keys(rows[0])));

  const existing = changed.filter(({ id }) => id > 0 && tree.rows.get(id)?.successorId === null);
  const finalIdOf = (id: number): number => {
    const { successorId } = draft.row(id);
    return successorId === null ? idOf(id) : finalIdOf(successorId);
  };
  const merges = new Map(
    existing.filter((row) => row.successorId !== null).map(({ id }) => [id, finalIdOf(id)]),
  );
  const before = (row: CategoryRow) => categoryIn(tree, row.id);
  await relabelMerged(transaction, merges);
  await followTreeChange(transaction, {
    merges,
    movedIds: existing
      .filter((row) => row.parentId !== before(row).parentId)
      .flatMap((row) => branchIds(before(row))),
    retiredIds: existing.filter((row) => row.retired && !before(row).retired).map(({ id }) => id),
    restoredIds: existing.filter((row) => !row.retired && before(row).retired).map(({ id }) => id),
  });
  return idOf;
}
