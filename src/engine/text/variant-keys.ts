// Finds what the variants of one product have in common, so that they can be held out together.
import type { LabelledDocument } from '../base/document.js';
import { IntList } from '../base/number-lists.js';
import { ABSENT, FingerprintIndex } from './fingerprint-index.js';
import { extendHigh, extendLow, HIGH_SEED, LOW_SEED } from './fingerprint.js';
import type { Scanner } from './scanner.js';
import type { TextSettings } from './text-settings.js';
import { TOKENIZER_VERSION } from './tokenizer-versions.js';
import { COLOUR_WORDS, SIZE_WORDS, UNIT_WORDS } from './variant-words.js';
import { wordReducer } from './word-reducer.js';

/** For each document, a number that is equal where that part of two documents is, or ABSENT where it has no such part. */
export interface VariantKeys {
  /** The title without its sizes and colours. */
  readonly titles: Int32Array;
  /** The first word of that title. */
  readonly titleStarts: Int32Array;
  /** The description, where it is long. */
  readonly descriptions: Int32Array;
  readonly itemGroups: Int32Array;
}

/** Unrelated listings share shorter descriptions, such as "Good condition, collection only". */
const FEWEST_DESCRIPTION_WORDS = 8;
/** The same for a script without spaces, where a word is a whole clause. */
const FEWEST_DESCRIPTION_LETTERS = 50;
/** A number that ends a title is a shoe or clothing size in this range. Outside it, it is more often a model's name. */
const [SMALLEST_BARE_SIZE, LARGEST_BARE_SIZE] = [24, 54];

const [OTHER, VARIANT, NUMBER, UNIT] = [0, 1, 2, 3];
const NUMBER_FORM = /^\d{1,4}$/;
/** As in "500g", "2x330ml" and "w32". */
const MEASURE_FORM = new RegExp(`^(?:\\d+x)?\\d+(?:${UNIT_WORDS.join('|')})$|^\\d+x\\d+$|^[wl]\\d\\d$`);

export class VariantKeyCollector {
  private readonly titles = new IntList();
  private readonly titleStarts = new IntList();
  private readonly descriptions = new IntList();
  private readonly itemGroups = new IntList();
  private readonly index = new FingerprintIndex();
  private readonly itemGroupNumbers = new Map<string, number>();
  private readonly listedRoles = new Map<string | null, number>();
  /** By the lexicon's word. */
  private readonly roles = new IntList();
  private readonly readsText: boolean;

  constructor(
    private readonly scanner: Scanner,
    settings: TextSettings,
  ) {
    this.readsText = settings.input === 'TEXT';
    // The scanner's words are stems where the settings ask for those.
    const reduce = wordReducer(settings, TOKENIZER_VERSION) ?? ((word: string) => word);
    for (const word of UNIT_WORDS) this.listedRoles.set(reduce(word), UNIT);
    for (const word of [...COLOUR_WORDS, ...SIZE_WORDS]) this.listedRoles.set(reduce(word), VARIANT);
  }

  /** Adds the keys of the scanner's last text. Titles under different labels are never one product's. */
  add(document: LabelledDocument, label: number): void {
    const [title, body] = this.readsText ? this.scanner.lastParts() : [new Int32Array(0), new Int32Array(0)];
    this.addTitle(title.length > 0 ? title : body, label);
    this.descriptions.push(title.length > 0 && this.isLong(body) ? this.keyOf(body) : ABSENT);
    const { itemGroupNumbers } = this;
    const itemGroup = String(document.itemGroup ?? '');
    if (itemGroup && !itemGroupNumbers.has(itemGroup)) itemGroupNumbers.set(itemGroup, itemGroupNumbers.size);
    this.itemGroups.push(itemGroupNumbers.get(itemGroup) ?? ABSENT);
  }

  keys(): VariantKeys {
    const { titles, titleStarts, descriptions, itemGroups } = this;
    return {
      titles: titles.view(),
      titleStarts: titleStarts.view(),
      descriptions: descriptions.view(),
      itemGroups: itemGroups.view(),
    };
  }

  private addTitle(words: Int32Array, label: number): void {
    const { lexicon } = this.scanner;
    const { highs, lows } = lexicon;
    while (this.roles.length < highs.length) this.roles.push(this.roleOf(lexicon.formOf(this.roles.length)));
    let [high, low, first] = [extendHigh(HIGH_SEED, label + 1), extendLow(LOW_SEED, label + 1), ABSENT];
    for (let at = 0; at < words.length; at++) {
      if (this.roles.items[words[at]] !== OTHER && this.tellsVariant(words, at)) continue;
      if (first === ABSENT) first = words[at];
      high = extendHigh(high, highs.at(words[at]));
      low = extendLow(low, lows.at(words[at]));
    }
    this.titles.push(first === ABSENT ? ABSENT : this.index.intern(high, low));
    this.titleStarts.push(first);
  }

  private roleOf(form: string): number {
    return (
      this.listedRoles.get(form) ??
      (NUMBER_FORM.test(form) ? NUMBER : MEASURE_FORM.test(form) ? VARIANT : OTHER)
    );
  }

  private tellsVariant(words: Int32Array, at: number): boolean {
    const roleAt = (place: number): number => (place in words ? this.roles.items[words[place]] : OTHER);
    if (roleAt(at) === VARIANT) return true;
    if (roleAt(at) === UNIT) return roleAt(at - 1) === NUMBER;
    // "1.5 kg" is read as two numbers and a unit, so a run of numbers goes by what stands around it.
    let [before, after] = [at - 1, at + 1];
    if (roleAt(before) === NUMBER) before--;
    if (roleAt(after) === NUMBER) after++;
    if (roleAt(before) === VARIANT || roleAt(after) === VARIANT || roleAt(after) === UNIT) return true;
    const size = Number(this.scanner.lexicon.formOf(words[before + 1]));
    return after === words.length && size >= SMALLEST_BARE_SIZE && size <= LARGEST_BARE_SIZE;
  }

  private isLong(words: Int32Array): boolean {
    if (words.length >= FEWEST_DESCRIPTION_WORDS) return true;
    const { lexicon } = this.scanner;
    return (
      words.reduce((count, word) => count + lexicon.formOf(word).length, 0) >= FEWEST_DESCRIPTION_LETTERS
    );
  }

  private keyOf(words: Int32Array): number {
    const { highs, lows } = this.scanner.lexicon;
    let [high, low] = [HIGH_SEED, LOW_SEED];
    for (let at = 0; at < words.length; at++) {
      high = extendHigh(high, highs.at(words[at]));
      low = extendLow(low, lows.at(words[at]));
    }
    return this.index.intern(high, low);
  }
}
