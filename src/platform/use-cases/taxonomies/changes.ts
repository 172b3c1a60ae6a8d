// What a draft changes, for previews and for the audit.
import { isDeepStrictEqual } from 'node:util';
import { showPath, type CategoryPath } from '../../../engine/base.js';
import { groupBy } from '../../base/group-by.js';
import type { Draft } from './draft.js';
import type { CategoryRow } from '../../caches/category-row.js';

export const CHANGE_KINDS = [
  'ADDED',
  'RENAMED',
  'MOVED',
  'MERGED',
  'RETIRED',
  'RESTORED',
  'REORDERED',
  'ASSIGNABILITY',
  'TRANSLATED',
  'DESCRIBED',
] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

export interface TaxonomyChange {
  readonly kind: ChangeKind;
  readonly externalId: string | null;
  /** The category's path after the change, or its successor's if it is merged. Empty if the top level is reordered. */
  readonly path: CategoryPath;
  readonly formerPath: CategoryPath | null;
}

function kindsOf(before: CategoryRow | undefined, after: CategoryRow): ChangeKind[] {
  if (!before) return ['ADDED'];
  if (after.successorId !== null) return before.successorId === null ? ['MERGED'] : [];
  const holds: Partial<Record<ChangeKind, boolean>> = {
    RENAMED: before.name !== after.name,
    MOVED: before.parentId !== after.parentId,
    RETIRED: !before.retired && after.retired,
    RESTORED: before.retired && !after.retired,
    ASSIGNABILITY: before.assignable !== after.assignable,
    TRANSLATED: !isDeepStrictEqual(before.translations, after.translations),
    DESCRIBED:
      before.description !== after.description || !isDeepStrictEqual(before.synonyms, after.synonyms),
  };
  return CHANGE_KINDS.filter((kind) => holds[kind]);
}

export function changesIn(draft: Draft): TaxonomyChange[] {
  const { tree } = draft;
  const pathOf = (id: number): CategoryPath => {
    const { successorId } = draft.row(id);
    return successorId === null ? draft.pathOf(id) : pathOf(successorId);
  };
  const changes = [...draft.touched.values()].flatMap((row) =>
    kindsOf(tree.rows.get(row.id), row).map((kind) => ({
      kind,
      externalId: row.externalId,
      path: pathOf(row.id),
      formerPath: tree.byId.get(row.id)?.path ?? null,
    })),
  );
  for (const parent of [null, ...tree.categories]) {
    const stayed = (parent?.children ?? tree.roots)
      .map(({ id }) => draft.row(id))
      .filter((row) => row.successorId === null && row.parentId === (parent?.id ?? null));
    if (stayed.every((row, at) => at === 0 || stayed[at - 1].position < row.position)) continue;
    const [externalId, formerPath] = [parent?.externalId ?? null, parent?.path ?? []];
    changes.push({ kind: 'REORDERED', externalId, path: parent ? pathOf(parent.id) : [], formerPath });
  }
  return changes.sort((a, b) => CHANGE_KINDS.indexOf(a.kind) - CHANGE_KINDS.indexOf(b.kind));
}

export function describeChange({ kind, path, formerPath }: TaxonomyChange): string {
  const hasLeft = formerPath && (kind === 'RENAMED' || kind === 'MOVED' || kind === 'MERGED');
  return `${hasLeft ? `${showPath(formerPath)} → ` : ''}${showPath(path) || 'The top level'}`;
}

/** One line for the audit log: for each kind of change, the first example and how many more there are. */
export function summarise(changes: readonly TaxonomyChange[]): string {
  const parts = [...groupBy(changes, ({ kind }) => kind)].map(
    ([kind, [first, ...others]]) =>
      `${kind.toLowerCase()} ${describeChange(first)}${others.length > 0 ? ` and ${others.length} more` : ''}`,
  );
  return parts.join('; ') || 'changed ids or positions';
}
