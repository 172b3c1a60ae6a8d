import { plainWords } from '../../../formats/base/names.js';
import { globalIdOf } from '../../base/global-id.js';
import { searchWords } from '../../base/search-words.js';
import { perTree, type Tree, type TreeCategory } from '../../caches/tree.js';

interface Searchable {
  readonly category: TreeCategory;
  /** The category's name in each language, with a space before and after every word. */
  readonly names: readonly string[];
  /** The names of the category and of all its ancestors, joined. */
  readonly lineage: string;
}

const spaced = (words: readonly string[]): string => ` ${words.join(' ')} `;

const searchables = perTree(({ categories }) => {
  const all = new Map<TreeCategory | null, Searchable>();
  for (const category of categories) {
    const names = [category.name, ...Object.values(category.translations)].map((name) =>
      spaced(plainWords(name)),
    );
    all.set(category, {
      category,
      names,
      lineage: (all.get(category.parent)?.lineage ?? '') + names.join(''),
    });
  }
  return [...all.values()];
});

/**
 * Finds the categories whose path contains every search word and whose own name contains at least one, in any language.
 * Exact names come first, then names that start with the search, then names with words that start with its words. Ties
 * go to the higher level. A category whose id or external id is the search comes before them all.
 */
export function searchCategories(
  tree: Tree,
  search: string,
  includeRetired?: boolean | null,
): TreeCategory[] {
  const words = searchWords(search);
  const phrase = spaced(words);
  const closeness = [
    (name: string) => name === phrase,
    (name: string) => name.startsWith(phrase.trimEnd()),
    (name: string) => words.every((word) => name.includes(` ${word}`)),
    (name: string) => words.some((word) => name.includes(` ${word}`)),
    (name: string) => words.some((word) => name.includes(word)),
  ];
  const id = search.trim();
  const byId = tree.categories.filter(
    (each) => each.externalId === id || globalIdOf('Category', each.id) === id,
  );
  const byName = searchables(tree)
    .filter(({ lineage }) => words.every((word) => lineage.includes(word)))
    .map(({ category, names }) => ({ category, rank: closeness.findIndex((holds) => names.some(holds)) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank || a.category.path.length - b.category.path.length)
    .map(({ category }) => category);
  return [...new Set([...byId, ...byName])].filter(({ retired }) => includeRetired === true || !retired);
}
