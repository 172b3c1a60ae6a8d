// Finds the first rule that matches without trying thousands. Each rule is kept under one of its conditions, the one
// that the fewest listings are likely to meet, and is tried only for listings that meet it.
import { matches, type PreparedRule } from './conditions.js';
import type { AnswerFacts, ListingFacts } from './facts.js';

/** In the order of the rules. */
type Shelf = PreparedRule[];

function shelfIn<Key, Item>(shelves: Map<Key, Item>, key: Key, make: () => Item): Item {
  if (!shelves.has(key)) shelves.set(key, make());
  return shelves.get(key) as Item;
}

const newShelf = (): Shelf => [];

/** Rules by a range of numbers. */
class Ranges {
  /** By their start. `reach` is the highest end of this range and those before it. */
  readonly #ranges: { min: number; max: number; reach: number; shelf: Shelf }[] = [];
  readonly #shelves = new Map<string, Shelf>();
  #isSorted = true;

  get isEmpty(): boolean {
    return this.#ranges.length === 0;
  }

  add(rule: PreparedRule, min = -Infinity, max = Infinity): void {
    const shelf = shelfIn(this.#shelves, [min, max].join(), newShelf);
    if (shelf.push(rule) === 1) this.#ranges.push({ min, max, reach: max, shelf });
    this.#isSorted = false;
  }

  visit(number: number, visit: (shelf: Shelf) => void): void {
    const ranges = this.#sorted();
    let [low, high] = [0, ranges.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ranges[middle].min <= number) low = middle + 1;
      else high = middle;
    }
    for (let at = low - 1; at >= 0 && ranges[at].reach >= number; at--)
      if (ranges[at].max >= number) visit(ranges[at].shelf);
  }

  #sorted() {
    if (this.#isSorted) return this.#ranges;
    let reach = -Infinity;
    for (const range of this.#ranges.sort((a, b) => a.min - b.min || 0))
      range.reach = reach = Math.max(reach, range.max);
    this.#isSorted = true;
    return this.#ranges;
  }
}

class AttributeShelves {
  readonly byValue = new Map<string, Shelf>();
  readonly byStart = new Map<string, Shelf>();
  readonly startLengths = new Set<number>();
  readonly byRange = new Ranges();
}

export class RuleIndex {
  readonly #byAttribute = new Map<string, AttributeShelves>();
  readonly #byWord = new Map<string, Shelf>();
  readonly #byAccount = new Map<number | undefined, Shelf>();
  readonly #byBranch = new Map<number, Shelf>();
  readonly #byProbability = new Ranges();

  /** `rules` are in their order. */
  constructor(rules: readonly PreparedRule[]) {
    for (const rule of rules) this.#shelve(rule);
  }

  /** The first rule that matches, among those that `counts`. */
  first(listing: ListingFacts, answer: AnswerFacts, counts?: (rule: PreparedRule['rule']) => boolean) {
    let found: PreparedRule | undefined;
    const visit = (shelf: Shelf | undefined): void => {
      if (!shelf) return;
      for (const each of shelf) {
        if (found && each.position >= found.position) return;
        if ((counts?.(each.rule) ?? true) && matches(each, listing, answer)) found = each;
      }
    };
    listing.attributes.forEach((value, name) => {
      const shelves = this.#byAttribute.get(name);
      if (!shelves) return;
      if (shelves.byValue.size > 0) visit(shelves.byValue.get(value.key));
      for (const length of shelves.startLengths) visit(shelves.byStart.get(value.key.slice(0, length)));
      if (!shelves.byRange.isEmpty) shelves.byRange.visit(value.number, visit);
    });
    if (this.#byWord.size > 0) for (const word of listing.words) visit(this.#byWord.get(word));
    visit(this.#byAccount.get(listing.accountId));
    for (const id of answer.branchIds) visit(this.#byBranch.get(id));
    this.#byProbability.visit(answer.probability ?? 0, visit);
    return found?.rule;
  }

  #shelve(prepared: PreparedRule): void {
    const { attributes, phrases, accountId, branchId, minProbability, belowProbability } = prepared;
    const put = <Key>(shelves: Map<Key, Shelf>, key: Key) =>
      void shelfIn(shelves, key, newShelf).push(prepared);
    const shelvesOf = (name: string) => shelfIn(this.#byAttribute, name, () => new AttributeShelves());

    for (const { name, equals } of attributes)
      if (equals !== undefined) return put(shelvesOf(name).byValue, equals);
    const firstWords = phrases.map(({ firstWord }) => firstWord);
    if (firstWords.length > 0 && firstWords.every((word) => word !== null))
      return new Set(firstWords).forEach((word) => put(this.#byWord, word));
    for (const { name, startsWith } of attributes) {
      if (startsWith === undefined) continue;
      shelvesOf(name).startLengths.add(startsWith.length);
      return put(shelvesOf(name).byStart, startsWith);
    }
    if (branchId !== undefined) return put(this.#byBranch, branchId);
    for (const { name, min, max } of attributes) return shelvesOf(name).byRange.add(prepared, min, max);
    if (accountId !== undefined) return put(this.#byAccount, accountId);
    this.#byProbability.add(prepared, minProbability, belowProbability);
  }
}
