// Warns of labels that were read as plain names, but look like a list or a path in another notation.
import { nameKey, showPath, type CategoryPath } from '../../engine/base.js';
import { quote } from '../base/errors.js';
import { looksStructured } from '../base/label-structures.js';
import { MAX_NAME_LENGTH, MAX_PATH_DEPTH } from '../base/limits.js';
import { isPlaceholder } from '../base/placeholders.js';

/** Keeps memory flat where every row has a label of its own. */
const MOST_LABELS = 20_000;
/** No name contains one of these for another reason. */
const SURE_SEPARATORS = ['»', '›', '→', '＞', '///', '::', '\\'];
/** These also occur in names, such as "AC/DC", so most labels must have them. */
const LIKELY_SEPARATORS = ['/', ' - ', ' – ', ':', '.'];

interface SeenLabel {
  readonly path: CategoryPath;
  readonly line: number;
  /** Whether it was a flat list of names, which may have been meant as several labels. */
  readonly wasList: boolean;
}

const shown = ({ path, line }: SeenLabel): string => `${quote(showPath(path))} on line ${line}`;

function unreadStructure(labels: readonly SeenLabel[]): string | undefined {
  const isStructure = (name: string) =>
    (looksStructured(name) && /['",:]/.test(name)) || name.includes(' > ');
  const odd = labels.find(({ path }) => path.some(isStructure));
  return (
    odd &&
    `The label ${shown(odd)} has a name that looks like a list or a path, but was read as one name. Write a path as A > B, in a single column, or give --level-separator.`
  );
}

function unreadPath(labels: readonly SeenLabel[]): string | undefined {
  const flat = labels.filter(({ path }) => path.length === 1 && !isPlaceholder(path[0]));
  const names = new Set(flat.map(({ path }) => nameKey(path[0])));
  const having = (separator: string) => flat.filter(({ path }) => path[0].slice(1, -1).includes(separator));
  function isLikely(separator: string): boolean {
    const found = having(separator);
    const tops = found.map(({ path }) => nameKey(path[0].slice(0, path[0].indexOf(separator, 1))));
    const sharesTops = new Set(tops).size < tops.length || tops.some((top) => names.has(top));
    if (separator === '/')
      return found.length * 2 >= labels.length || (sharesTops && found.length * 4 >= labels.length);
    return sharesTops && found.length * 2 >= labels.length;
  }
  const separator =
    SURE_SEPARATORS.find((each) => having(each).length > 0) ?? LIKELY_SEPARATORS.find(isLikely);
  return (
    separator &&
    `The label ${shown(having(separator)[0])} looks like a path, but was read as one name. If ${quote(separator)} separates levels, give --level-separator '${separator}'.`
  );
}

/** "Kitchen, Bar" may well be a name, but hardly where "Kitchen" is a category too, or where it ends one path and starts another. */
function unreadList(labels: readonly SeenLabel[]): string | undefined {
  const tops = new Set(labels.map(({ path }) => nameKey(path[0])));
  const withComma = labels.filter(({ path }) => path.some((name) => name.includes(',')));
  const partsOf = (name: string) => (name.includes(',') ? name.split(',').map(nameKey) : []);
  const odd =
    withComma.find(({ path }) =>
      path.some((name, level) =>
        partsOf(name)
          .slice(level > 0 ? 1 : 0)
          .some((part) => tops.has(part)),
      ),
    ) ?? (withComma.length * 2 > labels.length ? withComma.find(({ path }) => path.length === 1) : undefined);
  return (
    odd &&
    `The label ${shown(odd)} looks like a list, but was read as one label. If commas separate labels, give --label-separator ','. If they separate levels, give --level-separator ','.`
  );
}

/** In a tree, a name is seldom both at the top and below, or under two parents that also stand alone. */
function listsThatAreNoPaths(labels: readonly SeenLabel[]): string | undefined {
  const lists = labels.filter(({ wasList }) => wasList);
  const tops = new Set(lists.map(({ path }) => nameKey(path[0])));
  const alone = new Set(lists.filter(({ path }) => path.length === 1).map(({ path }) => nameKey(path[0])));
  const parents = new Map<string, string>();
  const odd = lists.find(({ path }) => {
    if (path.length < 2) return false;
    const [parent, name] = path.slice(0, 2).map(nameKey);
    const other = parents.get(name) ?? parent;
    parents.set(name, other);
    return (
      (name !== parent && tops.has(name)) || (other !== parent && (alone.has(parent) || alone.has(other)))
    );
  });
  return (
    odd &&
    `Lists of names were read as paths, but ${quote(odd.path[1])} stands in several places, as in ${shown(odd)}. If each name is a label of its own, give --label-separator '|'.`
  );
}

function placeholder(labels: readonly SeenLabel[]): string | undefined {
  const odd = labels.find(({ path }) => path.some(isPlaceholder));
  return (
    odd &&
    `The label ${shown(odd)} looks like a missing value, but was read as a label. Leave the cell empty where there is none.`
  );
}

export class LabelShapes {
  readonly #labels = new Map<string, SeenLabel>();

  add(path: CategoryPath, line: number, wasList: boolean): void {
    const isRefused = path.length > MAX_PATH_DEPTH || path.some((name) => name.length > MAX_NAME_LENGTH);
    if (isRefused || this.#labels.size >= MOST_LABELS) return;
    const key = path.join('\n');
    if (!this.#labels.has(key)) this.#labels.set(key, { path, line, wasList });
  }

  /** A label that `isCategory` is no mistake, whatever it looks like. */
  warnings(isCategory?: (path: CategoryPath) => boolean): string[] {
    const labels = [...this.#labels.values()].filter(({ path }) => !isCategory?.(path));
    if (labels.length === 0) return [];
    return [unreadStructure, unreadPath, unreadList, listsThatAreNoPaths, placeholder].flatMap(
      (check) => check(labels) ?? [],
    );
  }
}
