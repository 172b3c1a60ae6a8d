// Changes a draft to match a taxonomy file.
import { nameKey, pathKey } from '../../../engine/base.js';
import type { TaxonomyEntry } from '../../../formats/taxonomy/entries.js';
import type { Draft } from '../taxonomies/draft.js';
import { findBySlug } from '../taxonomies/look-up.js';
import { perTree, type Tree } from '../../caches/tree.js';
import type { CategoryRow } from '../../caches/category-row.js';

/**
 * In an exported file, a category with no external id is identified by its slug, which stays valid after any change.
 */
const OWN_ID = 'slug:';

export const idInFile = ({ externalId, slug }: CategoryRow): string => externalId ?? OWN_ID + slug;

const rowsByExternalId = perTree(
  ({ rows }) => new Map([...rows.values()].map((row) => [row.externalId, row])),
);

/** Finds the category with this id in a taxonomy file. It may be a merged category. */
export function rowWithIdInFile(tree: Tree, id: string | null): CategoryRow | undefined {
  if (id === null) return undefined;
  if (!id.startsWith(OWN_ID)) return rowsByExternalId(tree).get(id);
  const slug = id.slice(OWN_ID.length);
  const category = findBySlug(tree, slug);
  const rows = [category?.id ?? [], category?.mergedIds ?? []].flat().map((each) => tree.rows.get(each));
  return rows.find((row) => row?.slug === slug || row?.formerSlugs.includes(slug));
}

/**
 * Finds each entry's category by id, or else by name under its parent, or else adds it. Returns the ids in the file's
 * order.
 */
function placeEntries(draft: Draft, entries: readonly TaxonomyEntry[]): Set<number> {
  const { tree } = draft;
  const claimed = new Set(entries.map(({ id }) => rowWithIdInFile(tree, id)?.id));
  const byPlace = new Map(tree.categories.map((each) => [[each.parentId, nameKey(each.name)].join(), each]));
  const idsByPath = new Map<string, number>();
  const placed = new Set<number>();
  for (const { id: fileId, path, assignable, translations, description, synonyms } of entries) {
    const [name, parentId] = [path[path.length - 1], idsByPath.get(pathKey(path.slice(0, -1))) ?? null];
    const isOwn = fileId?.startsWith(OWN_ID) ?? false;
    const externalId = isOwn ? null : fileId;
    const namesake = byPlace.get([parentId, nameKey(name)].join());
    const isFree =
      namesake && !claimed.has(namesake.id) && (externalId === null || namesake.externalId === null);
    const known = rowWithIdInFile(tree, fileId) ?? (isFree ? namesake : undefined);
    const id = known?.id ?? draft.add({ parentId, name, slug: isOwn ? fileId?.slice(OWN_ID.length) : '' });
    // A merge cannot be undone, so an entry for a merged category only says where its children go.
    idsByPath.set(pathKey(path), tree.byId.get(id)?.id ?? id);
    const row = draft.row(id);
    if (row.successorId !== null) continue;
    placed.add(id);
    draft.update(id, {
      parentId,
      name,
      retired: false,
      externalId: externalId ?? row.externalId,
      assignable: assignable ?? row.assignable,
      translations: { ...row.translations, ...translations },
      description: description ?? row.description,
      synonyms: synonyms ?? row.synonyms,
    });
  }
  return placed;
}

/**
 * Applies a new edition of a taxonomy file. A category that the file lacks is retired, unless `keepMissing`, or unless
 * it has no external id while the file has ids: then a user added it. If an entry has taken its name and parent, it is
 * merged into that entry.
 */
export function applyEdition(draft: Draft, entries: readonly TaxonomyEntry[], keepMissing: boolean): void {
  const placed = placeEntries(draft, entries);
  const needed = new Set([...placed].flatMap((id) => draft.lineageOf(id).map((row) => row.id)));
  const isExport = entries.some(({ id }) => id?.startsWith(OWN_ID));
  const keepsOwn = !isExport && entries.some(({ id }) => id !== null);
  const order = new Map([...placed].map((id, at) => [id, at]));

  function settleUnder(parentId: number | null): void {
    const listed = draft.childrenOf(parentId).filter(({ id }) => placed.has(id));
    const byName = new Map(listed.map(({ id, name }) => [nameKey(name), id]));
    for (const { id, name } of draft.childrenOf(parentId)) {
      const heir = byName.get(nameKey(name));
      if (heir !== undefined && !needed.has(id)) draft.merge(id, heir);
    }
    const inFileOrder = listed.map(({ id }) => id).sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0));
    if (inFileOrder.some((id, at) => id !== listed[at].id)) draft.reorder(parentId, inFileOrder);
    for (const { id, externalId, retired } of draft.childrenOf(parentId)) {
      if (needed.has(id) || keepMissing || (keepsOwn && externalId === null)) settleUnder(id);
      else if (!retired) draft.retire(id);
    }
  }
  settleUnder(null);
}
