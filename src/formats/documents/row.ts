import { parseDate, type DateOrder } from '../base/dates.js';
import { cleanDocument, type CleanDocument } from '../base/document-fields.js';
import { FormatError, quote } from '../base/errors.js';
import type { RawRow } from '../rows/raw-row.js';
import { readAttributes, type AttributeColumn } from './attribute-columns.js';
import type { Role } from './column-names.js';
import { pickMethodIn, type Columns } from './columns.js';
import type { LabelShapes } from './label-shapes.js';
import { readLabels, type LabelRules } from './row-labels.js';

export interface FileDocument extends CleanDocument {
  /** Where the document starts in its file, counted from 1. */
  readonly line: number;
}

/** Where a row holds each part of its document. */
export interface RowLayout {
  readonly columns: Columns;
  readonly attributes: readonly AttributeColumn[];
}

export interface RowRules extends LabelRules {
  readonly dateOrder?: DateOrder;
}

/** Is told what reading a row left out or found odd. */
export interface RowObserver {
  readonly onUnread: (part: 'UNREAD_DATE' | 'UNREAD_ATTRIBUTE', line: number) => void;
  readonly shapes: LabelShapes;
}

/** What a spreadsheet leaves of a barcode. A picked row is then known by its text. */
const ROUNDED_ID = /^\d([.,]\d+)?E\+\d\d$/i;

function readString(value: unknown, role: Role): string | null {
  if (value == null) return null;
  if (typeof value === 'string') return value.trim() || null;
  // JSON parsing rounds integers beyond this size, which could turn two ids into one.
  if (typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER) return String(value);
  throw new FormatError('INVALID_FILE', `The ${role} must be a string in quotes, but is ${quote(value)}.`);
}

export function documentFromRow(
  raw: RawRow,
  { columns, attributes }: RowLayout,
  rules: RowRules,
  observer?: RowObserver,
): FileDocument {
  const { line, values } = raw;
  // A feed may repeat an element, of which the first counts.
  const valueAt = (at: number): unknown =>
    raw.item && Array.isArray(values[at]) ? values[at][0] : values[at];
  const stringOf = (role: Role) =>
    columns[role].flatMap((at) => readString(valueAt(at), role) ?? []).join('\n') || null;
  const description = stringOf('description');
  const givenDate = valueAt(columns.date[0]) ?? '';
  const date =
    typeof givenDate === 'string' && givenDate !== '' ? parseDate(givenDate, rules.dateOrder) : null;
  if (!date && (typeof givenDate !== 'string' || givenDate.trim() !== ''))
    observer?.onUnread('UNREAD_DATE', line);
  const [id, picked] = [stringOf('id'), pickMethodIn(values[columns.picked[0]])];
  const document = cleanDocument({
    externalId: picked && ROUNDED_ID.test(id ?? '') ? null : id,
    text: stringOf('text'),
    title: stringOf('title'),
    description: description && (rules.shop?.entry.unescape?.(description) ?? description),
    date,
    labels: readLabels(raw, columns, rules, observer?.shapes),
  });
  return {
    ...document,
    ...(picked && { picked }),
    attributes: readAttributes(raw, attributes, () => observer?.onUnread('UNREAD_ATTRIBUTE', line)),
    line,
  };
}
