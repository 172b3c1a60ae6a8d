import { normalized } from './unicode.js';

/** A category's names from the top level down, such as `['Vehicles', 'Cars']`. */
export type CategoryPath = readonly string[];

/** What is longer can be no stored name, however it is composed. */
const LONGEST_COMPOSED = 200_000;

/** Printable ASCII with single spaces between its words. Most names are such, and testing is quicker than tidying. */
const TIDY = /^[!-~]+(?: [!-~]+)*$/;

/** A name as it is stored: one line, single spaces, composed accents. */
export function tidyName(name: string): string {
  const isShort = name.length <= LONGEST_COMPOSED;
  if (isShort && TIDY.test(name)) return name;
  return (isShort ? normalized(name, 'NFC') : name)
    .toWellFormed()
    .replace(/[\s\p{Cc}\u200b]+/gu, ' ')
    .trim();
}

/** Names that differ only in case or spacing have the same key. Stored trees rely on it to tell siblings apart, so it must never change. */
export function nameKey(name: string): string {
  return tidyName(name).toLowerCase();
}

/** Paths with the same key are one category. No name's key holds a line break, so levels cannot run together. */
export function pathKey(path: CategoryPath): string {
  return path.map(nameKey).join('\n');
}

/** For people to read. Programs get paths as arrays, since a name may hold `>` itself. */
export function showPath(path: CategoryPath): string {
  return path.join(' > ');
}

/** The paths that start with the same names, spelt exactly alike. */
interface Spelling {
  number?: number;
  longer?: Map<string, Spelling>;
}

/** Numbers categories as their paths are met. A category keeps the first spelling of its path. */
export class PathNumbering {
  readonly paths: CategoryPath[];
  private readonly numbersByKey = new Map<string, number>();
  /** Saves working out a key for each of thousands of labels that are spelt alike. */
  private readonly spellings: Spelling = {};

  /** The `known` paths keep their positions as numbers. */
  constructor(known: readonly CategoryPath[] = []) {
    this.paths = [...known];
    known.forEach((path, number) => {
      this.numbersByKey.set(pathKey(path), number);
      this.spellingOf(path).number = number;
    });
  }

  of(path: CategoryPath): number {
    const spelling = this.spellingOf(path);
    if (spelling.number !== undefined) return spelling.number;
    const key = pathKey(path);
    const number = this.numbersByKey.get(key) ?? this.paths.push([...path]) - 1;
    this.numbersByKey.set(key, number);
    return (spelling.number = number);
  }

  private spellingOf(path: CategoryPath): Spelling {
    let spelling = this.spellings;
    for (const name of path) {
      const longer = (spelling.longer ??= new Map<string, Spelling>());
      spelling = longer.get(name) ?? {};
      longer.set(name, spelling);
    }
    return spelling;
  }
}
