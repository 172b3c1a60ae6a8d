import { FormatError, quote } from './errors.js';

/** The names by which a table's columns and a JSON object's keys are known. */
const COLUMN_NAMES = {
  id: ['id', 'externalid'],
  text: ['text', 'tekst'],
  title: ['title', 'titel'],
  description: ['description', 'beschrijving', 'omschrijving'],
  date: ['date', 'datum'],
  group: ['group', 'groep', 'maincategory', 'hoofdcategorie'],
  category: ['labels', 'label', 'category', 'categorie'],
  subcategory: ['subcategory', 'subcategorie'],
};

export type Role = keyof typeof COLUMN_NAMES;

/** Where each role's value stands in a row. */
export type Columns = Partial<Record<Role, number>>;

export const TEXT_ROLES = ['text', 'title', 'description'] as const;

/** From the top level down. */
export const LABEL_ROLES = ['group', 'category', 'subcategory'] as const;

const ROLES_BY_NAME = new Map(
  Object.entries(COLUMN_NAMES).flatMap(([role, names]) => names.map((name) => [name, role as Role])),
);

export function roleOf(columnName: string): Role | undefined {
  return ROLES_BY_NAME.get(columnName.toLowerCase().replace(/[\s_-]/g, ''));
}

/** Gives each known name its role, and refuses names that leave the text or a needed label in doubt. */
export function chooseColumns(names: readonly string[], needsLabels: boolean): Columns {
  const columns: Columns = {};
  for (const [index, name] of names.entries()) {
    const role = roleOf(name);
    if (!role || !(needsLabels || TEXT_ROLES.some((textRole) => textRole === role))) continue;
    const rival = columns[role];
    if (rival !== undefined) {
      const message = `Both ${quote(names[rival])} and ${quote(name)} could hold the ${role}. Rename or remove one.`;
      throw new FormatError('INVALID_FILE', message);
    }
    columns[role] = index;
  }

  const requireOneOf = (roles: readonly Role[], expected: string) => {
    if (roles.some((role) => role in columns)) return;
    throw new FormatError('INVALID_FILE', `Expected ${expected}, but found ${quote(names)}.`);
  };
  requireOneOf(TEXT_ROLES, 'the text under the name "text", or "title" and "description"');
  if (needsLabels) requireOneOf(LABEL_ROLES, 'the category under the name "labels" or "category"');
  return columns;
}
