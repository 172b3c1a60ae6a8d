import type { Attributes } from '../base/document.js';
import { IntList } from '../base/number-lists.js';
import { nameKey } from '../base/paths.js';
import { nameTerm, pairTerm, rangeTerms, valueTerm, wordTerm } from './attribute-terms.js';
import { ABSENT } from './fingerprint-index.js';
import { extendHigh, extendLow, HIGH_SEED, LOW_SEED } from './fingerprint.js';
import type { Lexicon } from './lexicon.js';
import { readPrice } from './prices.js';
import { ATTRIBUTE, type TermResolver } from './terms.js';

/** Keeps the fingerprint of an attribute's term apart from that of a word. */
const ATTRIBUTE_SALT = 0x30000000;
/** A longer value is prose or a link. It does not recur as a whole, and its words would drown a title's. */
const MOST_WORDS_IN_VALUE = 12;
/** These two bound the pairs of one text. */
const MOST_PAIRED_WORDS = 12;
const MOST_PAIRED_NUMBERS = 3;

/** One attribute of a text, with the ids of its terms, and the lexicon's words that it adds to the text. */
export interface ScannedAttribute {
  readonly name: string;
  readonly value: string | number;
  readonly terms: number[];
  readonly addedWords: number[];
}

/** The part of a `Scanner` that reads attributes. `ScannedTexts` describes its lists. */
export class AttributeScanner {
  readonly terms = new IntList();
  readonly termStart = new IntList(0);
  readonly words = new IntList();
  readonly wordStart = new IntList(0);
  /** The last text's attributes that have terms. */
  readonly last: ScannedAttribute[] = [];
  /** Equal for two texts whose attributes have the same terms. */
  lastHash = 0;
  /** The distinct spellings met so far. A term's `source` is a position here, and a pair's `extent` is its word. */
  private readonly spellings: string[] = [];
  private readonly sources = new Map<string, number>();

  constructor(
    private readonly read: (text: string) => string,
    private readonly lexicon: Lexicon,
    private readonly resolver: TermResolver,
  ) {}

  /** How many spellings it remembers. */
  get size(): number {
    return this.spellings.length;
  }

  /** Adds the attributes of a text that has the lexicon's `textWords`. The first `titleLength` are its title's. */
  add(attributes: Attributes, textWords: Int32Array, titleLength: number): void {
    this.last.length = this.lastHash = 0;
    const inText = new Set(textWords);
    const paired = new Set(textWords.subarray(0, Math.min(titleLength || Infinity, MOST_PAIRED_WORDS)));
    const numbers: { attribute: ScannedAttribute; ranges: string[] }[] = [];
    for (const [name, attribute] of inOrder(attributes)) {
      if (!this.addTerm(attribute, nameTerm(name))) continue;
      this.last.push(attribute);
      const amount = typeof attribute.value === 'number' ? attribute.value : readPrice(attribute.value);
      if (amount === null) {
        // A brand in the title does not say what the product is, so no number is paired with it.
        for (const word of this.addText(attribute, name, inText)) paired.delete(word);
      } else {
        const ranges = rangeTerms(name, amount);
        // The number itself is a term too, since it may be a code.
        for (const term of [valueTerm(name, amount), ...ranges]) this.addTerm(attribute, term);
        numbers.push({ attribute, ranges });
      }
    }
    this.termStart.push(this.terms.length);
    for (const { attribute, ranges } of numbers.slice(0, MOST_PAIRED_NUMBERS))
      for (const range of ranges) for (const word of paired) this.addTerm(attribute, range, word);
    this.termStart.push(this.terms.length);
    this.wordStart.push(this.words.length);
  }

  /** Adds a text that has no attributes. */
  skip(): void {
    if (this.last.length > 0) this.last.length = 0;
    this.lastHash = 0;
    this.termStart.push(this.terms.length);
    this.termStart.push(this.terms.length);
    this.wordStart.push(this.words.length);
  }

  clear(): void {
    this.terms.length = this.words.length = 0;
    this.termStart.length = this.wordStart.length = 1;
  }

  spell(source: number, extent: number): string {
    const spelling = this.spellings[source];
    return extent === ABSENT ? spelling : pairTerm(spelling, this.lexicon.formOf(extent));
  }

  /** Returns the value's words. Those that are new to `inText` are added to it. */
  private addText(attribute: ScannedAttribute, name: string, inText: Set<number>): number[] {
    const { lexicon } = this;
    const words = lexicon.wordsOf(this.read(String(attribute.value)));
    const forms = words.map((word) => lexicon.formOf(word));
    for (const form of new Set(forms)) this.addTerm(attribute, wordTerm(name, form));
    if (words.length === 0 || words.length > MOST_WORDS_IN_VALUE) return [];
    this.addTerm(attribute, valueTerm(name, forms.join(' ')));
    for (const word of words) {
      if (inText.has(word)) continue;
      inText.add(word);
      attribute.addedWords.push(word);
      this.words.push(word);
    }
    return words;
  }

  /** Adds the term with this spelling, or its pair with a word. Returns whether the term has an id. */
  private addTerm(attribute: ScannedAttribute, spelling: string, word = ABSENT): boolean {
    let source = this.sources.get(spelling);
    if (source === undefined) this.sources.set(spelling, (source = this.spellings.push(spelling) - 1));
    let high = HIGH_SEED + ATTRIBUTE_SALT;
    let low = LOW_SEED - ATTRIBUTE_SALT;
    for (let at = 0; at < spelling.length; at++) {
      high = extendHigh(high, spelling.charCodeAt(at));
      low = extendLow(low, spelling.charCodeAt(at));
    }
    if (word !== ABSENT) {
      high = extendHigh(high, this.lexicon.highs.at(word));
      low = extendLow(low, this.lexicon.lows.at(word));
    }
    this.lastHash = extendHigh(this.lastHash, high);
    const term = this.resolver.resolve(high, low, ATTRIBUTE, source, word);
    if (term === ABSENT) return false;
    this.terms.push(term);
    attribute.terms.push(term);
    return true;
  }
}

/** By the keys of their names, so that neither the order nor the case in which a caller lists them matters. */
function inOrder(attributes: Attributes): [key: string, attribute: ScannedAttribute][] {
  return Object.entries<string | number | null | undefined>(attributes)
    .flatMap(([name, value]): [string, ScannedAttribute][] =>
      value == null || String(value).trim() === ''
        ? []
        : [[nameKey(name), { name, value, terms: [], addedWords: [] }]],
    )
    .sort(([a], [b]) => (a < b ? -1 : 1));
}
