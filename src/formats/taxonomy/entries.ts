// Checks that a file's rows are a tree.
import { nameKey, pathKey, showPath, type CategoryPath } from '../../engine/base.js';
import { checkExternalId, checkPathDepth, cleanLabel } from '../base/document-fields.js';
import { FormatError, quote } from '../base/errors.js';
import { pathInText } from '../base/label-values.js';
import { checkLimit, MAX_CATEGORIES } from '../base/limits.js';
import { atPlace, traitsOf, type ChildRow, type PathRow, type TaxonomyRows, type Traits } from './rows.js';

/** One category of a file. In a list of these, a parent comes before its children. */
export type TaxonomyEntry = PathRow;

const refusal = (message: string): FormatError => new FormatError('INVALID_FILE', message);

export function checkIds(rows: readonly Traits[]): void {
  checkLimit('The taxonomy', rows.length, 'categories', MAX_CATEGORIES);
  const places = new Map<string, string>();
  for (const { id, place } of rows) {
    if (id === null) continue;
    atPlace(place, () => {
      checkExternalId(id);
      if (places.has(id)) throw refusal(`The id ${quote(id)} is also on ${places.get(id)}.`);
    });
    places.set(id, place);
  }
}

/** A parent that has no row of its own is added. A repeated row is ignored. */
function entriesFromPaths(rows: readonly PathRow[]): TaxonomyEntry[] {
  const given = new Map<string, TaxonomyEntry>();
  for (const row of rows) {
    atPlace(row.place, () => {
      const path = cleanLabel(row.path);
      const twin = given.get(pathKey(path));
      if (twin && twin.id !== row.id)
        throw refusal(`${quote(showPath(path))} has another id on ${twin.place}.`);
      if (!twin) given.set(pathKey(path), { ...row, path });
    });
  }
  checkIds([...given.values()]);
  const entries = new Map<string, TaxonomyEntry>();
  for (const { path, place } of given.values()) {
    for (let depth = 1; depth <= path.length; depth++) {
      const key = pathKey(path.slice(0, depth));
      if (!entries.has(key))
        entries.set(key, given.get(key) ?? { place, id: null, path: path.slice(0, depth) });
    }
  }
  if (entries.size === 0) throw refusal('The file holds no categories.');
  return [...entries.values()];
}

/** pandas writes 3 as 3.0 in a column that has empty cells. */
const ZERO_FRACTION = /\.0$/;
/** What exports write for the parent of a top-level category. */
const NO_PARENT = /^(0|-1|null|none|nan|\\N)$/i;

/** A parent's row, the path that is given in its place, or undefined where the file lacks it. */
type Parent = ChildRow | CategoryPath | undefined;

/** Looks a parent up by id, then by code, and then by name. */
function parentFinder(rows: readonly ChildRow[]): (row: ChildRow) => Parent {
  const byKey = new Map([
    ...rows.map((row) => [row.code, row] as const),
    ...rows.map((row) => [row.id?.replace(ZERO_FRACTION, ''), row] as const),
    ...rows.map((row) => [row.id, row] as const),
  ]);
  const byName = new Map<string, ChildRow[]>();
  for (const row of rows) if (!byName.get(nameKey(row.name))?.push(row)) byName.set(nameKey(row.name), [row]);
  return (row) => {
    const { parent } = row;
    if (typeof parent !== 'string') return parent ?? [];
    const keyed = byKey.get(parent) ?? byKey.get(parent.replace(ZERO_FRACTION, ''));
    // A row that is its own parent is at the top level, unless another row has its name.
    if (keyed && keyed !== row) return keyed;
    const namesakes = byName.get(nameKey(parent)) ?? [];
    const others = namesakes.slice(0, 3).filter((each) => each !== row);
    if (others.length > 1) {
      const places = `${others[0].place} and ${others[1].place}`;
      throw refusal(
        `The parent ${quote(parent)} is ambiguous: ${places} have that name. Give its id or its path.`,
      );
    }
    if (others.length === 1) return others[0];
    if (keyed || namesakes.length > 0 || NO_PARENT.test(parent.replace(ZERO_FRACTION, ''))) return [];
    const path = pathInText(parent);
    return path.length > 1 ? path : undefined;
  };
}

/** Rows may come in any order. */
function pathsFromParents(rows: readonly ChildRow[]): PathRow[] {
  checkIds(rows);
  const findParent = parentFinder(rows);
  const parents = new Map(rows.map((row) => [row, atPlace(row.place, () => findParent(row))]));
  // Shops leave their root, such as "Home", out of an export. It shows as the one missing parent of all top-level rows.
  const tops = rows.filter((row) => !isRow(parents.get(row)));
  const lacksRoot = tops.length < rows.length && tops.every(({ parent }) => parent === tops[0].parent);
  const orphan = lacksRoot ? undefined : tops.find((row) => parents.get(row) === undefined);
  if (orphan) {
    atPlace(orphan.place, () => {
      throw refusal(`No row has the parent id ${quote(orphan.parent)}, nor such a name.`);
    });
  }

  function pathOf(row: ChildRow): CategoryPath {
    const lineage = [row];
    let parent = parents.get(row);
    for (; isRow(parent); parent = parents.get(parent)) {
      if (lineage.includes(parent)) throw refusal(`The category ${quote(parent.name)} lies under itself.`);
      checkPathDepth(lineage.unshift(parent), 'file');
    }
    return [...(parent ?? []), ...lineage.map(({ name }) => name)];
  }
  return rows.map((row) => ({
    place: row.place,
    ...traitsOf(row),
    path: atPlace(row.place, () => pathOf(row)),
  }));
}

function isRow(parent: Parent): parent is ChildRow {
  return parent !== undefined && !Array.isArray(parent);
}

export function entriesOf(rows: TaxonomyRows): TaxonomyEntry[] {
  return entriesFromPaths('paths' in rows ? rows.paths : pathsFromParents(rows.children));
}
