import type { Attributes, CategoryPath, PickMethod, TextParts } from '../../engine/base.js';
import { FormatError, quote } from './errors.js';
import {
  checkLimit,
  MAX_ATTRIBUTES,
  MAX_ATTRIBUTES_LENGTH,
  MAX_LABELS,
  MAX_NAME_LENGTH,
  MAX_PATH_DEPTH,
  MAX_TEXT_LENGTH,
} from './limits.js';
import { cleanName } from './names.js';

export interface CleanText {
  readonly text: string | null;
  readonly title: string | null;
  readonly description: string | null;
}

/** A document that is within the limits, and that either database can store. */
export interface CleanDocument extends CleanText {
  readonly externalId: string | null;
  readonly date: Date | null;
  readonly itemGroup: string | null;
  readonly attributes?: Attributes | null;
  readonly picked?: PickMethod | null;
  readonly labels: readonly CategoryPath[];
}

export interface DocumentFields extends TextParts {
  readonly externalId?: string | null;
  readonly date?: Date | null;
  readonly itemGroup?: string | null;
  readonly labels: readonly CategoryPath[];
}

/** Replaces what a database cannot store: a NUL, and half a surrogate pair, which UTF-8 cannot encode. */
export function storable(text: string): string {
  return text.toWellFormed().replaceAll('\0', ' ');
}

/** PostgreSQL has no year 0, and ISO 8601 has no year past 9999. */
export const isStorableDate = (date: Date): boolean =>
  date.getUTCFullYear() >= 1 && date.getUTCFullYear() <= 9999;

export function checkDate(date: Date | null | undefined, field: string): Date | null {
  if (!date || isStorableDate(date)) return date ?? null;
  throw new FormatError('INVALID_INPUT', 'A date must lie in the years 1 to 9999, in UTC.', field);
}

function checkTextLength({ text, title, description }: TextParts, subject = 'The text'): void {
  const length = (text?.length ?? 0) + (title?.length ?? 0) + (description?.length ?? 0);
  checkLimit(subject, length, 'characters', MAX_TEXT_LENGTH, 'text');
}

export function cleanText(parts: TextParts): CleanText {
  checkTextLength(parts);
  const clean = (part?: string | null) =>
    storable(part ?? '')
      .replace(/\r\n?/g, '\n')
      .trim() || null;
  return { text: clean(parts.text), title: clean(parts.title), description: clean(parts.description) };
}

function cleanAttributeValue(name: string, value: unknown): string | number {
  if (typeof value === 'string') return storable(value).trim();
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  if (value == null) return '';
  const message = `The attribute ${quote(name)} must be a string or a number, but is ${typeof value === 'number' ? value : quote(value)}.`;
  throw new FormatError('INVALID_INPUT', message, 'attributes');
}

/** Sorts attributes by name, and leaves out those that are null or blank. Null where none is left. */
export function cleanAttributes(given: unknown, subject = 'The item'): Attributes | null {
  if (given == null) return null;
  if (typeof given !== 'object' || Array.isArray(given)) {
    const message = `The attributes must be an object such as {"brand": "Lego"}, but are ${quote(given)}.`;
    throw new FormatError('INVALID_INPUT', message, 'attributes');
  }
  checkLimit(subject, Object.keys(given).length, 'attributes', MAX_ATTRIBUTES, 'attributes');
  const entries = Object.entries(given)
    .map(([name, value]) => [name, cleanAttributeValue(name, value)] as const)
    .filter(([, value]) => value !== '');
  const length = entries.reduce((sum, [name, value]) => sum + name.length + String(value).length, 0);
  checkLimit(subject, length, 'characters in its attributes', MAX_ATTRIBUTES_LENGTH, 'attributes');
  const named = entries.map(([name, value]) => [cleanName(name, 'attributes'), value] as const);
  return named.length > 0 ? Object.fromEntries(named.sort(([a], [b]) => (a < b ? -1 : 1))) : null;
}

/** Checks an input that is classified as it is, and not stored. */
export function checkTextInput(parts: TextParts, subject?: string): void {
  checkTextLength(parts, subject);
  cleanAttributes(parts.attributes, subject);
}

export function isBlank({ text, title, description }: TextParts): boolean {
  return !text?.trim() && !title?.trim() && !description?.trim();
}

/** Refuses an id that `storable` would change, because two different ids could then become the same. */
export function checkExternalId(id: string): string {
  checkLimit('The id', id.length, 'characters', MAX_NAME_LENGTH, 'externalId');
  if (id.trim() === '' || id !== storable(id)) {
    const message = `The id ${quote(id)} is blank, or holds a NUL or half a surrogate pair.`;
    throw new FormatError('INVALID_INPUT', message, 'externalId');
  }
  return id.trim();
}

function cleanItemGroup(given?: string | null): string | null {
  const itemGroup = storable(given ?? '').trim();
  checkLimit('The item group', itemGroup.length, 'characters', MAX_NAME_LENGTH, 'itemGroup');
  return itemGroup || null;
}

export function checkPathDepth(depth: number, field: string): void {
  checkLimit('A category path', depth, 'levels', MAX_PATH_DEPTH, field);
}

export function cleanLabel(path: CategoryPath): CategoryPath {
  if (path.length === 0) throw new FormatError('INVALID_INPUT', 'A label needs at least one name.', 'labels');
  checkPathDepth(path.length, 'labels');
  return path.map((name) => cleanName(name, 'labels'));
}

export function cleanDocument(fields: DocumentFields): CleanDocument {
  checkLimit('The document', fields.labels.length, 'labels', MAX_LABELS, 'labels');
  return {
    ...cleanText(fields),
    externalId: fields.externalId == null ? null : checkExternalId(fields.externalId),
    date: checkDate(fields.date, 'date'),
    itemGroup: cleanItemGroup(fields.itemGroup),
    attributes: cleanAttributes(fields.attributes),
    labels: fields.labels.map(cleanLabel),
  };
}
