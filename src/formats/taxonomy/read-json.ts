// Taxonomies as JSON: categories that are nested, or that name their parents or paths.
import { checkPathDepth } from '../base/document-fields.js';
import { FormatError, quote } from '../base/errors.js';
import { pathFromCell } from '../base/label-values.js';
import { checkLimit, MAX_CATEGORIES } from '../base/limits.js';
import { LINE_END } from '../streams/lines.js';
import {
  categoryOf,
  childrenOf,
  isCategory,
  isObject,
  textOf,
  type JsonCategory,
  type JsonObject,
} from './json-category.js';
import { atPlace, traitsOf, type ChildRow, type TaxonomyRows } from './rows.js';

const JSON_START = /^\s*(\{\s*["}]|\[\s*[{["\]])/;
/** The keys under which an API's answer or an export holds its categories. */
const WRAPPER =
  /^(data|taxonomy|tree|root|results?|_embedded|edges|node|items|nodes|(product_?)?[cC]ategories|collections)$/;
const ABOUT_THE_FILE = /^(_?meta(data)?|_?links|pageInfo|pagination|extensions)$/;
const MOST_WRAPPERS = 5;

function parse(content: string): unknown {
  try {
    return JSON.parse(content);
  } catch (error) {
    const lines = content.split(LINE_END).filter((line) => line.trim() !== '');
    try {
      return lines.map((line): unknown => JSON.parse(line));
    } catch {
      throw new FormatError(
        'INVALID_FILE',
        `The file starts like JSON, but is not valid: ${(error as Error).message}`,
      );
    }
  }
}

/** Steps into `{"data": {"categories": …}}` and the like. */
function unwrapped(value: unknown, depth = 0): unknown {
  if (!isObject(value) || depth === MOST_WRAPPERS) return value;
  // In Shopify's file, a vertical repeats the name of its first category.
  if (Array.isArray(value.verticals))
    return value.verticals.filter(isObject).flatMap(({ categories }) => categories ?? []);
  const inner = Object.keys(value).filter((key) => WRAPPER.test(key) && typeof value[key] === 'object');
  // A name beside `categories` is the taxonomy's own, unless it comes with an id.
  if (inner.length !== 1 || (isCategory(value) && categoryOf(value).id !== null)) return value;
  // In a tree of names, "collections" may be one category among others.
  const content = value[inner[0]];
  const isAlone = Object.entries(value).every(
    ([key, each]) =>
      key === inner[0] || ABOUT_THE_FILE.test(key) || each === null || typeof each !== 'object',
  );
  return isAlone ||
    (Array.isArray(content) &&
      content.some((each) => isObject(each) && isCategory(each) && categoryOf(each).id !== null))
    ? unwrapped(content, depth + 1)
    : value;
}

/** The keys of an object are codes where its values are categories, and otherwise the categories' names. */
function membersOfObject(value: JsonObject): JsonCategory[] {
  return Object.entries(value).map(([key, member]): JsonCategory => {
    if (isObject(member) && isCategory(member)) {
      const category = categoryOf(member);
      return { ...category, id: category.id ?? key, code: key };
    }
    if (typeof member === 'string' && member !== '') return { id: key, name: member };
    if (typeof member === 'number') return { id: textOf(member), name: key };
    if (isObject(member) && (categoryOf(member).id !== null || childrenOf(member) !== undefined))
      return { ...categoryOf(member), name: key };
    return { id: null, name: key, children: member };
  });
}

function membersOf(value: unknown): JsonCategory[] {
  if (value == null || value === '') return [];
  if (typeof value === 'string' || typeof value === 'number') return [{ id: null, name: String(value) }];
  if (Array.isArray(value))
    return value.flatMap((member) =>
      Array.isArray(member)
        ? { id: null, path: member.map((name) => textOf(name) ?? '') }
        : membersOf(unwrapped(member)),
    );
  if (isObject(value) && isCategory(value)) return [categoryOf(value)];
  if (isObject(value) && categoryOf(value).id === null) return membersOfObject(value);
  throw new FormatError('INVALID_FILE', `Expected a category with a "name", but found ${quote(value)}.`);
}

/** In a flat list, a category's `children` may only refer to others of the list, by their ids. */
function rowsOf(listed: readonly JsonCategory[]): ChildRow[] {
  const isFlat = listed.some(({ parent }) => parent);
  const listedIds = new Set(listed.map(({ id }) => id));
  const referrers = new Map<string, ChildRow>();
  const rows: ChildRow[] = [];
  function add(
    { children, path, name = path?.at(-1) ?? '', ...category }: JsonCategory,
    above: ChildRow | null,
    depth: number,
  ): void {
    const row = {
      ...category,
      name,
      place: `category ${rows.length + 1}`,
      parent: above ?? category.parent ?? null,
    };
    checkLimit('The taxonomy', rows.push(row), 'or more categories', MAX_CATEGORIES);
    const members = atPlace(row.place, () => {
      checkPathDepth(depth, 'file');
      return membersOf(unwrapped(children));
    });
    for (const member of members) {
      const id = member.id ?? member.name ?? '';
      if (depth > 1 || !listedIds.has(id) || id === row.id) add(member, row, depth + 1);
      else if (!isFlat) referrers.set(id, row);
    }
  }
  for (const category of listed) add(category, null, 1);
  return rows.map((row) => Object.assign(row, { parent: row.parent ?? referrers.get(row.id ?? '') ?? null }));
}

/** Returns null unless the text is JSON or JSON Lines. A list of paths may start with one that is written as JSON. */
export function readTaxonomyJson(content: string): TaxonomyRows | null {
  const [first, second = ''] = content.trimStart().split(LINE_END, 2);
  if (
    !JSON_START.test(content) ||
    (/^\[\s*"/.test(first) && first.trimEnd().endsWith(']') && second.trim() !== '')
  )
    return null;
  const listed = membersOf(unwrapped(parse(content)));
  if (listed.some(({ parent, children }) => parent ?? children)) return { children: rowsOf(listed) };
  const paths = listed.map(({ name = '', path, ...traits }, at) => {
    const place = `category ${at + 1}`;
    return { place, ...traitsOf(traits), path: path ?? atPlace(place, () => pathFromCell(name)) };
  });
  return { paths };
}
