import { nameKey, showPath, type CategoryPath } from '../../../engine/base.js';
import { checkPathDepth } from '../../../formats/base/document-fields.js';
import { quote } from '../../../formats/base/errors.js';
import { checkLimit, MAX_CATEGORIES } from '../../../formats/base/limits.js';
import { PlatformError } from '../../base/errors.js';
import { MAX_TRANSLATIONS } from '../../base/limits.js';
import type { Tree } from '../../caches/tree.js';
import type { CategoryRow } from '../../caches/category-row.js';

type ParentId = number | null;
export type NewCategory = Pick<CategoryRow, 'parentId' | 'name'> & Partial<CategoryRow>;

/** A tree that is being changed in memory. It may be invalid between changes; `check` refuses an invalid result. */
export class Draft {
  /** The rows that may differ from the tree's. New ones have negative ids, and come after their parents. */
  readonly touched = new Map<number, CategoryRow>();
  readonly #children = new Map<ParentId, Set<number>>();
  readonly #nextPositions = new Map<ParentId, number>();
  #lastNewId = 0;

  constructor(readonly tree: Tree) {
    for (const row of tree.categories) this.#attach(row);
  }

  row(id: number): CategoryRow {
    return this.touched.get(id) ?? (this.tree.rows.get(id) as CategoryRow);
  }

  childrenOf(parentId: ParentId): CategoryRow[] {
    return Array.from(this.#children.get(parentId) ?? [], (id) => this.row(id)).sort(
      (a, b) => a.position - b.position,
    );
  }

  /** The category's ancestors from the top level down, and then the category itself. Refuses a cycle. */
  lineageOf(id: ParentId): CategoryRow[] {
    const lineage: CategoryRow[] = [];
    for (let next = id; next !== null; next = lineage[0].parentId) {
      if (lineage.some((row) => row.id === next)) {
        const message = `The category ${quote(this.row(next).name)} cannot go under itself or one of its descendants.`;
        throw new PlatformError('INVALID_INPUT', message, 'parentId');
      }
      lineage.unshift(this.row(next));
    }
    return lineage;
  }

  pathOf(id: number): CategoryPath {
    return this.lineageOf(id).map(({ name }) => name);
  }

  /** Adds a category after its siblings, and returns its id in the draft. It gets its slug when the draft is saved. */
  add(category: NewCategory): number {
    const row: CategoryRow = {
      assignable: true,
      retired: false,
      staysRetired: null,
      successorId: null,
      externalId: null,
      slug: '',
      formerSlugs: [],
      formerPaths: [],
      translations: {},
      description: null,
      synonyms: [],
      ...category,
      id: --this.#lastNewId,
      taxonomyId: this.tree.taxonomyId,
      position: this.#nextPositions.get(category.parentId) ?? 0,
    };
    this.touched.set(row.id, row);
    this.#attach(row);
    return row.id;
  }

  /** Changes a category. If it gets another parent, it goes after its new siblings. */
  update(id: number, changes: Partial<CategoryRow>): void {
    const before = this.row(id);
    const { parentId = before.parentId } = changes;
    const position =
      parentId === before.parentId ? before.position : (this.#nextPositions.get(parentId) ?? 0);
    const after = { ...before, position, ...changes };
    this.#children.get(before.parentId)?.delete(id);
    this.touched.set(id, after);
    if (after.successorId === null) this.#attach(after);
  }

  /** Puts these children first, in this order. */
  reorder(parentId: ParentId, ids: readonly number[]): void {
    const now = this.childrenOf(parentId).map(({ id }) => id);
    const wanted = [...new Set([...ids, ...now])];
    if (wanted.some((id, at) => id !== now[at]))
      wanted.forEach((id, position) => this.update(id, { position }));
  }

  /** Merges one category into another. Its children move there too, and merge with any children of the same name. */
  merge(id: number, intoId: number): void {
    const { retired, assignable, translations } = this.row(id);
    const into = this.row(intoId);
    const children = this.childrenOf(id);
    this.update(id, { successorId: intoId, parentId: null });
    this.update(intoId, {
      retired: into.retired && retired,
      assignable: into.assignable || assignable,
      translations:
        nameKey(into.name) === nameKey(this.row(id).name)
          ? { ...translations, ...into.translations }
          : into.translations,
    });
    const twins = new Map(this.childrenOf(intoId).map((row) => [nameKey(row.name), row.id]));
    for (const child of children) {
      const twin = twins.get(nameKey(child.name));
      if (twin === undefined) this.update(child.id, { parentId: intoId });
      else this.merge(child.id, twin);
    }
  }

  /** Retires the category and its descendants. Those that are retired already will not come back with it. */
  retire(id: number): void {
    const { retired, parentId } = this.row(id);
    if (retired) {
      if (parentId !== null && this.row(parentId).retired) this.update(id, { staysRetired: true });
      return;
    }
    this.update(id, { retired: true, staysRetired: null });
    for (const child of this.childrenOf(id)) this.retire(child.id);
  }

  /** Restores the category, and the descendants that were retired with it. */
  restore(id: number): void {
    if (!this.row(id).retired) return;
    this.update(id, { retired: false, staysRetired: null });
    for (const child of this.childrenOf(id)) if (!child.staysRetired) this.restore(child.id);
  }

  check(): void {
    checkLimit('The taxonomy', this.tree.rows.size - this.#lastNewId, 'categories', MAX_CATEGORIES);
    const standing = [...this.touched.values()].filter(({ successorId }) => successorId === null);
    for (const { id, parentId, retired, translations } of standing) {
      checkLimit('A category', Object.keys(translations).length, 'translations', MAX_TRANSLATIONS);
      const depth = this.lineageOf(id).length;
      const hasMoved = this.tree.rows.get(id)?.parentId !== parentId;
      if (hasMoved) checkPathDepth(depth + (id < 0 ? 0 : this.#heightUnder(id)), 'parentId');
      if (!retired && parentId !== null && this.row(parentId).retired) {
        const message = `${quote(showPath(this.pathOf(parentId)))} is retired. Restore it first.`;
        throw new PlatformError('INVALID_INPUT', message, 'parentId');
      }
    }
    for (const parentId of new Set(standing.map((row) => row.parentId))) this.#checkNames(parentId);
  }

  #checkNames(parentId: ParentId): void {
    const seen = new Map<string, CategoryRow>();
    for (const row of this.childrenOf(parentId)) {
      const twin = seen.get(nameKey(row.name));
      if (twin) {
        const advice = twin.retired || row.retired ? ', though retired. Restore or rename it' : '';
        const message = `The category ${quote(showPath(this.pathOf(twin.id)))} already exists${advice}.`;
        throw new PlatformError('ALREADY_EXISTS', message, 'name');
      }
      seen.set(nameKey(row.name), row);
    }
  }

  #heightUnder(id: number): number {
    return this.childrenOf(id).reduce(
      (height, child) => Math.max(height, 1 + this.#heightUnder(child.id)),
      0,
    );
  }

  #attach({ id, parentId, position }: CategoryRow): void {
    this.#children.set(parentId, (this.#children.get(parentId) ?? new Set<number>()).add(id));
    this.#nextPositions.set(parentId, Math.max(this.#nextPositions.get(parentId) ?? 0, position + 1));
  }
}
