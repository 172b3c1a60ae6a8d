// Changes to single categories. Each function returns the id of the category that results.
import { cleanDescription, cleanSynonyms } from '../../../formats/base/category-wording.js';
import { checkExternalId } from '../../../formats/base/document-fields.js';
import { quote } from '../../../formats/base/errors.js';
import { cleanLanguage, cleanName } from '../../../formats/base/names.js';
import { showPath } from '../../../engine/base.js';
import { found, PlatformError } from '../../base/errors.js';
import { Draft } from '../taxonomies/draft.js';
import { findByExternalId } from '../taxonomies/look-up.js';
import { applyDraft } from './apply-draft.js';
import { lineageOf, type TreeCategory } from '../../caches/tree.js';
import type { Services } from '../../caches/services.js';

function editTaxonomy({ database, trees }: Services, taxonomyId: number, edit: (draft: Draft) => number) {
  return database.write(async (transaction) => {
    found(await transaction.taxonomy.findUnique({ where: { id: taxonomyId } }), 'taxonomy', 'taxonomyId');
    const draft = new Draft(await trees.tree(taxonomyId, transaction));
    const id = edit(draft);
    return (await applyDraft(transaction, draft))(id);
  });
}

async function editAround(services: Services, id: number, edit: (draft: Draft) => number): Promise<number> {
  const { taxonomyId } = found(
    await services.database.read.category.findUnique({ where: { id } }),
    'category',
  );
  return editTaxonomy(services, taxonomyId, edit);
}

/** Finds a category that an edit refers to. A merged category's id gives its successor. */
function target({ tree }: Draft, id: number, field: string): TreeCategory {
  return found(tree.byId.get(id), 'category in this taxonomy', field);
}

/** Finds the category to edit. Refuses a merged category's id, so that the edit does not hit its successor. */
function subject(draft: Draft, id: number): TreeCategory {
  const category = target(draft, id, 'id');
  if (category.id === id) return category;
  throw new PlatformError(
    'INVALID_INPUT',
    `This category has been merged into ${quote(showPath(category.path))}.`,
    'id',
  );
}

function editCategory(services: Services, id: number, edit: (draft: Draft, category: TreeCategory) => void) {
  return editAround(services, id, (draft) => {
    edit(draft, subject(draft, id));
    return id;
  });
}

const parentIn = (draft: Draft, parentId?: number): number | null =>
  parentId === undefined ? null : target(draft, parentId, 'parentId').id;

export function createCategory(
  services: Services,
  input: {
    taxonomyId: number;
    parentId?: number;
    name: string;
    assignable: boolean;
    externalId?: string | null;
  },
): Promise<number> {
  const name = cleanName(input.name, 'name');
  const externalId = input.externalId == null ? null : checkExternalId(input.externalId);
  return editTaxonomy(services, input.taxonomyId, (draft) => {
    if (externalId !== null && findByExternalId(draft.tree, externalId))
      throw new PlatformError(
        'ALREADY_EXISTS',
        `A category has the id ${quote(externalId)} already.`,
        'externalId',
      );
    return draft.add({
      parentId: parentIn(draft, input.parentId),
      name,
      externalId,
      assignable: input.assignable,
    });
  });
}

export function renameCategory(services: Services, id: number, name: string): Promise<number> {
  return editCategory(services, id, (draft) => draft.update(id, { name: cleanName(name, 'name') }));
}

/** Without a name, the translation is removed. */
export function translateCategory(services: Services, id: number, language: string, name?: string | null) {
  const tag = cleanLanguage(language, 'language');
  return editCategory(services, id, (draft, { translations }) => {
    const names = Object.entries(translations).filter(([each]) => each !== tag);
    if (name != null) names.push([tag, cleanName(name, 'name')]);
    draft.update(id, { translations: Object.fromEntries(names) });
  });
}

/** What is undefined stays as it is, and null removes it. */
export function describeCategory(
  services: Services,
  id: number,
  { description, synonyms }: { description?: string | null; synonyms?: readonly string[] | null },
): Promise<number> {
  const changes = {
    ...(description !== undefined && { description: cleanDescription(description ?? '') }),
    ...(synonyms !== undefined && { synonyms: cleanSynonyms(synonyms ?? []) }),
  };
  return editCategory(services, id, (draft) => draft.update(id, changes));
}

export function setAssignable(services: Services, id: number, assignable: boolean): Promise<number> {
  return editCategory(services, id, (draft) => draft.update(id, { assignable }));
}

export function moveCategory(services: Services, id: number, parentId?: number): Promise<number> {
  return editCategory(services, id, (draft) => draft.update(id, { parentId: parentIn(draft, parentId) }));
}

/** The given siblings come first, in that order. */
export function reorderCategories(services: Services, ids: readonly number[]): Promise<number> {
  if (ids.length === 0) throw new PlatformError('INVALID_INPUT', 'Name at least one category.', 'ids');
  return editCategory(services, ids[0], (draft, { parentId }) => {
    if (new Set(ids).size < ids.length || ids.some((id) => subject(draft, id).parentId !== parentId))
      throw new PlatformError(
        'INVALID_INPUT',
        'The categories must have one parent, and be named once each.',
        'ids',
      );
    draft.reorder(parentId, ids);
  });
}

export function mergeCategory(services: Services, id: number, intoId: number): Promise<number> {
  return editAround(services, id, (draft) => {
    const into = target(draft, intoId, 'intoId');
    // Repeating a merge that has been made succeeds, and changes nothing.
    if (into.mergedIds.includes(id) && id !== intoId) return into.id;
    const category = subject(draft, id);
    const refuse = (reason: string) => new PlatformError('INVALID_INPUT', reason, 'intoId');
    if (lineageOf(into).includes(category))
      throw refuse('A category cannot be merged into itself or one of its descendants.');
    if (into.retired) throw refuse(`${quote(showPath(into.path))} is retired. Restore it first.`);
    if (category.assignable && !into.assignable)
      throw refuse(`${quote(showPath(into.path))} is not assignable.`);
    draft.merge(id, into.id);
    return into.id;
  });
}

export function setRetired(services: Services, id: number, retired: boolean): Promise<number> {
  return editCategory(services, id, (draft) => (retired ? draft.retire(id) : draft.restore(id)));
}
