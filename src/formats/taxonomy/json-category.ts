// Reads the fields of one category from a JSON object.
import type { CategoryPath } from '../../engine/base.js';
import { FormatError } from '../base/errors.js';
import { pathFromCell, plain } from '../base/label-values.js';
import { cleanLanguage, cleanName } from '../base/names.js';
import { kindOf, languageOf, mainName, readFlag, readWording, type FieldKind } from './field-names.js';
import type { Traits } from './rows.js';

export type JsonObject = Readonly<Record<string, unknown>>;

export interface JsonCategory extends Omit<Traits, 'place'> {
  readonly name?: string;
  readonly path?: CategoryPath;
  readonly code?: string | null;
  readonly parent?: string | null;
  /** As the file has them. */
  readonly children?: unknown;
}

const LANGUAGE_TAG = /^[a-z]{2}([-_][a-z]{2,4})?$/i;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function textOf(value: unknown): string | null {
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER)
    throw new FormatError(
      'INVALID_FILE',
      `The number ${value} is too large to read exactly. Put it in quotes.`,
    );
  return typeof value === 'object' || value === undefined
    ? null
    : `${value as string | number | boolean}`.trim() || null;
}

/** The first value of each kind that is not null. */
function fieldsOf(object: JsonObject): Partial<Record<FieldKind, unknown>> {
  const fields: Partial<Record<FieldKind, unknown>> = {};
  for (const [key, value] of Object.entries(object)) {
    const kind = kindOf(key);
    if (kind) fields[kind] ??= value;
  }
  return fields;
}

/** Only under a key in lower case, since a tree of names may have a category "Children". */
export function childrenOf(object: JsonObject): unknown {
  const key = Object.keys(object).find((each) => /^[a-z]/.test(each) && kindOf(each) === 'children');
  return key && object[key];
}

/** As in `{"en": "Kitchen", "nl": "Keuken"}`. */
function namesByLanguage(value: unknown): [tag: string, name: unknown][] {
  const entries = isObject(value) ? Object.entries(value) : [];
  return entries.every(([tag, name]) => LANGUAGE_TAG.test(tag) && textOf(name) !== null) ? entries : [];
}

export function categoryOf(object: JsonObject): JsonCategory {
  const { id, code, name, label, path, parent, assignable, children, description, synonyms } =
    fieldsOf(object);
  const translated = [
    ...namesByLanguage(name ?? label).map(([tag, text]) => [cleanLanguage(tag, 'file'), textOf(text)]),
    ...Object.entries(object).map(([key, text]) => [
      languageOf(key),
      typeof text === 'string' && text.trim(),
    ]),
  ];
  const translations = Object.fromEntries(
    translated.flatMap(([language, text]) => (language && text ? [[language, cleanName(text, 'file')]] : [])),
  ) as Record<string, string>;
  const ownName = textOf(name) ?? textOf(label) ?? mainName(translations);
  const levels = Array.isArray(path)
    ? path.map((each) => textOf(each) ?? '')
    : pathFromCell(textOf(path) ?? '');
  // Beside a name, a `path` that does not end in that name is a URL's or one of ids.
  const isPath = ownName === undefined ? levels.some(Boolean) : levels.at(-1)?.trim() === ownName;
  const above = isObject(parent) ? fieldsOf(parent) : { id: parent };
  return {
    id: textOf(id) ?? textOf(code),
    code: textOf(code),
    name: ownName && plain(ownName),
    path: isPath ? levels : undefined,
    parent: textOf(above.id) ?? textOf(above.code) ?? textOf(above.name),
    assignable: readFlag(textOf(assignable)),
    translations,
    ...readWording(description, synonyms),
    children: Array.isArray(children) && children.length === 0 ? undefined : children,
  };
}

export function isCategory(value: JsonObject): boolean {
  const { name, label, path } = fieldsOf(value);
  const hasPath = Array.isArray(path) && Object.hasOwn(value, 'path');
  return (
    hasPath ||
    [name, label, path].some((field) => textOf(field) !== null || namesByLanguage(field).length > 0) ||
    Object.keys(value).some(languageOf)
  );
}
