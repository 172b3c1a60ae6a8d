import { lab } from '../lab.js';
import { IntList } from '../number-lists.js';
import type { Settings } from '../settings.js';
import { ABSENT, FingerprintIndex } from './fingerprint-index.js';
import { extendHigh, extendLow, HIGH_SEED, LOW_SEED } from './fingerprint.js';
import { LETTERS, WORD, type NgramRange, type TermResolver } from './terms.js';
import { isUnspaced, type Tokenizer } from './tokenizer.js';

const BLANK = 0x20;
/** A letter n-gram's `extent` is its offset times this, plus its length. */
const EXTENT_RADIX = 16;
/** Longer runs are codes or debris, and would flood the vocabulary with letter n-grams. */
const MAX_SPACED_LETTERS = 48;
/** One character of an unspaced script says about as much as three of an alphabet. */
const UNSPACED_SHORTENING = 2;

/** The distinct words met so far. A word's terms depend on the word alone, so they are worked out once. */
export class Lexicon {
  readonly forms: string[] = [];
  /** Each word's own term, or ABSENT. */
  readonly wordTerms = new IntList();
  /** Word w has the letter n-grams from `letterStart[w]` up to `letterStart[w + 1]` of `letterTerms`. */
  readonly letterStart = new IntList(0);
  readonly letterTerms = new IntList();
  /** The fingerprint of each word's form, from which those of phrases are made. */
  readonly highs = new IntList();
  readonly lows = new IntList();
  private readonly index = new FingerprintIndex();
  private readonly padded = new IntList();

  constructor(
    private readonly settings: Settings,
    private readonly resolver: TermResolver,
  ) {}

  /** The number of the tokenizer's current word. */
  enter(tokenizer: Tokenizer): number {
    const word = this.index.intern(tokenizer.high, tokenizer.low);
    if (word === this.forms.length) this.add(tokenizer.word());
    return word;
  }

  spellLetters(word: number, extent: number): string {
    this.pad(this.forms[word]);
    const offset = Math.floor(extent / EXTENT_RADIX);
    return String.fromCodePoint(...this.padded.items.subarray(offset, offset + (extent % EXTENT_RADIX)));
  }

  private add(form: string): void {
    const word = this.forms.push(form) - 1;
    this.pad(form);
    let high = HIGH_SEED;
    let low = LOW_SEED;
    for (let at = 1; at < this.padded.length - 1; at++) {
      high = extendHigh(high, this.padded.items[at]);
      low = extendLow(low, this.padded.items[at]);
    }
    this.highs.push(high);
    this.lows.push(low);

    const { wordNgrams, letterNgrams } = this.settings;
    this.wordTerms.push(wordNgrams.min === 1 ? this.resolver.resolve(high, low, WORD, word, 0) : ABSENT);
    if (isUnspaced(form)) this.addLetterNgrams(word, shortened(letterNgrams), this.padded.length);
    else this.addLetterNgrams(word, letterNgrams, Math.min(this.padded.length, MAX_SPACED_LETTERS));
    this.letterStart.push(this.letterTerms.length);
  }

  private pad(form: string): void {
    this.padded.length = 0;
    this.padded.push(BLANK);
    for (const character of form) this.padded.push(character.codePointAt(0) ?? BLANK);
    this.padded.push(BLANK);
  }

  private addLetterNgrams(word: number, { min, max }: NgramRange, letterCount: number): void {
    const letters = this.padded.items;
    for (let offset = 0; offset < letterCount; offset++) {
      let high = HIGH_SEED + LETTERS * 0x10000000;
      let low = LOW_SEED - LETTERS * 0x10000000;
      for (let length = 1; length <= max && offset + length <= letterCount; length++) {
        high = extendHigh(high, letters[offset + length - 1]);
        low = extendLow(low, letters[offset + length - 1]);
        if (length < min || (length === 1 && letters[offset] === BLANK)) continue;
        const term = this.resolver.resolve(high, low, LETTERS, word, offset * EXTENT_RADIX + length);
        if (term !== ABSENT) this.letterTerms.push(term);
      }
    }
  }
}

function shortened({ min, max }: NgramRange): NgramRange {
  if (lab.jamax) return { min: 1, max: lab.jamax };
  if (max === 0) return { min, max };
  return { min: Math.max(min - UNSPACED_SHORTENING, 1), max: Math.max(max - UNSPACED_SHORTENING, 1) };
}
