import { quote } from '../../../formats/base/errors.js';
import { cleanLanguage, cleanName } from '../../../formats/base/names.js';
import {
  readTaxonomy,
  readTranslation,
  type TranslatedName,
} from '../../../formats/taxonomy/read-taxonomy.js';
import { TAXONOMY_WRITERS, type TaxonomyFormat } from '../../../formats/taxonomy/write-taxonomy.js';
import { beyondLimits, isLimited } from '../../access/key-limits.js';
import type { Database } from '../../database/database.js';
import { PlatformError } from '../../base/errors.js';
import { changesIn, type TaxonomyChange } from '../taxonomies/changes.js';
import { Draft } from '../taxonomies/draft.js';
import { applyEdition, idInFile, rowWithIdInFile } from './edition.js';
import { applyDraft } from './apply-draft.js';
import { addTaxonomy, findTaxonomy } from '../taxonomies/taxonomies.js';
import { pathIn } from '../taxonomies/translations.js';
import { buildTree, readTree, type Tree } from '../../caches/tree.js';

export interface TaxonomyImport {
  readonly name: string;
  readonly file: string;
  /** The file's names are translations into this language, and its structure is not read. */
  readonly translation?: string | null;
  /**
   * Whether to store the changes. If absent, they are stored only if they do nothing but add, translate and describe categories.
   */
  readonly apply?: boolean | null;
  readonly keepMissing?: boolean | null;
  readonly expectedVersion?: number | null;
}

export interface ImportedTaxonomy {
  readonly taxonomyId: number | null;
  readonly applied: boolean;
  readonly changes: readonly TaxonomyChange[];
  readonly warnings: readonly string[];
}

function applyTranslation(draft: Draft, entries: readonly TranslatedName[], language: string): string[] {
  const unknown: TranslatedName[] = [];
  for (const entry of entries) {
    const row = rowWithIdInFile(draft.tree, entry.id);
    if (!row) unknown.push(entry);
    else if (row.successorId === null)
      draft.update(row.id, {
        translations: { ...row.translations, [language]: entry.name },
      });
  }
  if (unknown.length === entries.length) {
    const message =
      'A translation is matched by id, but none of this file’s ids is in the taxonomy. Import the taxonomy’s main file first.';
    throw new PlatformError('INVALID_INPUT', message, 'translation');
  }
  const lackingCount = draft.tree.categories.filter(
    ({ id, retired }) => !retired && !Object.hasOwn(draft.row(id).translations, language),
  ).length;
  return [
    unknown.length > 0 &&
      `Rows with an id that the taxonomy lacks: ${unknown.length}, the first on ${unknown[0].place}.`,
    lackingCount > 0 &&
      `Categories with no name in ${quote(language)}, which keep their untranslated name: ${lackingCount}.`,
  ].filter((warning) => warning !== false);
}

/** Creates the taxonomy, or brings it into line with the file. */
export async function importTaxonomy(database: Database, input: TaxonomyImport): Promise<ImportedTaxonomy> {
  if (isLimited(database.read) && !(await findTaxonomy(database.read, input.name)))
    throw beyondLimits('what this taxonomy belongs to');
  const name = cleanName(input.name, 'name');
  const language = input.translation == null ? null : cleanLanguage(input.translation, 'translation');
  const entries = language === null ? readTaxonomy(input.file) : [];
  const names = language === null ? [] : readTranslation(input.file, language);
  return database.write(async (transaction) => {
    const taxonomy =
      (await findTaxonomy(transaction, name)) ??
      (input.apply === false ? null : await addTaxonomy(transaction, name));
    if (input.expectedVersion != null && input.expectedVersion !== taxonomy?.version) {
      const message = `The taxonomy is no longer at version ${input.expectedVersion}. Preview the file again.`;
      throw new PlatformError('INVALID_INPUT', message, 'expectedVersion');
    }
    const draft = new Draft(taxonomy ? await readTree(transaction, taxonomy.id) : buildTree(0, 0, []));
    const warnings = language === null ? [] : applyTranslation(draft, names, language);
    if (language === null) applyEdition(draft, entries, input.keepMissing ?? false);
    draft.check();
    const changes = changesIn(draft);
    const applied =
      input.apply ?? changes.every(({ kind }) => ['ADDED', 'TRANSLATED', 'DESCRIBED'].includes(kind));
    if (applied) await applyDraft(transaction, draft);
    return { taxonomyId: taxonomy?.id ?? null, applied, changes, warnings };
  });
}

/** Writes the taxonomy as a file, without its retired categories. */
export function exportTaxonomy(tree: Tree, format: TaxonomyFormat, language?: string | null): string {
  const categories = tree.categories
    .filter(({ retired }) => !retired)
    .map((each) => ({
      ...each,
      id: idInFile(each),
      parentId: each.parent && idInFile(each.parent),
      path: pathIn(each, language),
    }));
  return TAXONOMY_WRITERS[format](categories, tree.version);
}
