import { z } from 'zod';
import { type Columns, LABEL_ROLES, type Role } from './columns.js';
import { type CleanDocument, cleanDocument } from './document-fields.js';
import { FormatError, quote } from './errors.js';
import { labelsFromLevels, labelsFromValue } from './label-values.js';

export interface FileDocument extends CleanDocument {
  /** Where the document starts in its file, counted from 1. */
  readonly line: number;
}

export interface ReadOptions {
  /** Without this, only the text is read. */
  readonly needsLabels: boolean;
  readonly onWarning?: (warning: string) => void;
}

const isoDate = z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]);

function readString(value: unknown, role: Role): string | null {
  if (value == null) return null;
  if (typeof value === 'string') return value.trim() || null;
  // JSON rounds longer whole numbers, which would turn two ids into one.
  if (typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER) return String(value);
  throw new FormatError('INVALID_FILE', `The ${role} must be a string in quotes, but is ${quote(value)}.`);
}

/** Only ISO 8601 is read, because 01/02/2024 is two different days. A time with no zone is UTC. */
function readDate(value: string | null): Date | null {
  if (value === null) return null;
  const iso = value.replace(' ', 'T');
  if (!isoDate.safeParse(iso).success) {
    const message = `Cannot read the date ${quote(value)}. Write it as 2024-12-31 or 2024-12-31T09:30:00Z.`;
    throw new FormatError('INVALID_FILE', message);
  }
  return new Date(/T[\d:.]+$/.test(iso) ? `${iso}Z` : iso);
}

/** Turns a table's row, or a JSON object's values, into a document. */
export function documentFromRow(values: readonly unknown[], columns: Columns, line: number): FileDocument {
  const valueOf = (role: Role) => (columns[role] === undefined ? undefined : values[columns[role]]);
  const stringOf = (role: Role) => readString(valueOf(role), role);
  const levels = LABEL_ROLES.filter((role) => role in columns).map(valueOf);
  const document = cleanDocument({
    externalId: stringOf('id'),
    text: stringOf('text'),
    title: stringOf('title'),
    description: stringOf('description'),
    date: readDate(stringOf('date')),
    labels: levels.length === 1 ? labelsFromValue(levels[0]) : labelsFromLevels(levels),
  });
  return { ...document, line };
}
