import type { TextInput } from '../base/document.js';
import { FloatList } from '../base/number-lists.js';
import { WasmList } from '../wasm/wasm-list.js';
import { AttributeScanner } from './attribute-scanner.js';
import { extendHigh, extendLow, HIGH_SEED, LOW_SEED } from './fingerprint.js';
import { Lexicon } from './lexicon.js';
import { ATTRIBUTE, FIRST_WORD, PHRASE, WORD, type TermResolver } from './terms.js';
import type { TextSettings } from './text-settings.js';
import { textReader } from './tokenizer-versions.js';
import { parseVector } from './vector-text.js';

/**
 * Texts as numbers. Text t has two parts, its title (2t) and the rest (2t + 1). Part p holds the words from
 * `wordStart[p]` up to `wordStart[p + 1]`, and likewise its phrases. `Lexicon` describes `wordTerms`, `letterTerms` and
 * `letterStart`.
 */
export interface ScannedTexts {
  readonly words: Int32Array;
  /** Where the input is vectors, their indices are the words, and this holds the value of each. */
  readonly values: Float32Array;
  readonly wordStart: Int32Array;
  readonly phrases: Int32Array;
  readonly phraseStart: Int32Array;
  readonly wordTerms: Int32Array;
  readonly letterTerms: Int32Array;
  readonly letterStart: Int32Array;
  /**
   * Also in two parts for each text: its attributes' own terms, and then the pairs of a number's range with a word of
   * the title. A price says little by itself, but tells hair oil from cooking oil.
   */
  readonly attributeTerms: Int32Array;
  readonly attributeTermStart: Int32Array;
  /** In one part for each text: the words that only its attributes have. They count as words of the text too. */
  readonly attributeWords: Int32Array;
  readonly attributeWordStart: Int32Array;
}

export const PARTS_PER_TEXT = 2;

export const hasAttributes = ({ attributeTermStart: start }: ScannedTexts, text: number): boolean =>
  start[text * PARTS_PER_TEXT] < start[(text + 1) * PARTS_PER_TEXT];

/**
 * Turns texts into words, phrases and the terms of their attributes, the same way for training and for classifying.
 * The words and phrases are found by `wasm/assembly/scanner.ts`.
 */
export class Scanner {
  readonly lexicon: Lexicon;
  readonly attributes: AttributeScanner;
  textCount = 0;
  private readonly read: (text: string) => string;
  private readonly words: WasmList;
  private readonly values = new FloatList();
  private readonly wordStart: WasmList;
  private readonly phrases: WasmList;
  private readonly phraseStart: WasmList;

  constructor(
    private readonly settings: TextSettings,
    tokenizerVersion: number,
    resolver: TermResolver,
  ) {
    this.read = textReader(tokenizerVersion, settings.language);
    this.lexicon = new Lexicon(settings, tokenizerVersion, resolver);
    this.attributes = new AttributeScanner(this.read, this.lexicon, resolver);
    const { wasm } = this.lexicon;
    const { simd } = wasm;
    [this.words, this.wordStart, this.phrases, this.phraseStart] = [
      simd.words,
      simd.wordStart,
      simd.phrases,
      simd.phraseStart,
    ].map(({ value }) => new WasmList(wasm, value));
    simd.startScanner(settings.wordNgrams.min, settings.wordNgrams.max, settings.firstWord);
  }

  /** Appends a text, and returns its number of words other than stop words. */
  add(input: TextInput): number {
    if (this.settings.input === 'VECTORS') return this.addVector(input);
    const { read, lexicon } = this;
    const isPlain = typeof input === 'string';
    const title = isPlain || !input.title ? '' : read(input.title);
    let body = read(isPlain ? input : (input.text ?? ''));
    if (!isPlain && input.description) body += ` ${read(input.description)}`;
    const count = lexicon.wasm.simd.scanText(
      lexicon.open(title, body),
      title.length,
      title.length + body.length,
    );
    this.textCount++;
    // Attributes add to a text. An empty listing gets no answer from its price alone.
    if (!isPlain && input.attributes && count > 0 && this.settings.attributeWeight > 0)
      this.attributes.add(input.attributes, this.words.ints().subarray(-count), this.lastParts()[0].length);
    else this.attributes.skip();
    return count;
  }

  /** How many words and attribute values it remembers, which `clear` does not forget. */
  get rememberedCount(): number {
    return this.lexicon.size + this.attributes.size;
  }

  /** The words of the last text's title, and of the rest of it. Valid until the next `add` or `clear`. */
  lastParts(): [title: Int32Array, body: Int32Array] {
    const { words, wordStart } = this;
    const part = (this.textCount - 1) * PARTS_PER_TEXT;
    const titleEnd = wordStart.at(part + 1);
    return [words.ints(wordStart.at(part), titleEnd), words.ints(titleEnd)];
  }

  /** The two halves of a fingerprint that texts share when they have the same words in the same parts. */
  fingerprintOf(text: number): [high: number, low: number] {
    const { wordStart } = this;
    const { simd } = this.lexicon.wasm;
    const part = text * PARTS_PER_TEXT;
    const start = wordStart.at(part);
    const end = wordStart.at(part + 2);
    const titleLength = wordStart.at(part + 1) - start;
    let high = simd.extendWithWords(extendHigh(HIGH_SEED, titleLength), true, start, end);
    let low = simd.extendWithWords(extendLow(LOW_SEED, titleLength), false, start, end);
    if (this.values.length > start) {
      for (const bits of new Int32Array(this.values.view().slice(start, end).buffer)) {
        high = extendHigh(high, bits);
        low = extendLow(low, bits);
      }
    }
    return [high, low];
  }

  /** Forgets the texts, and keeps the lexicon. */
  clear(): void {
    this.lexicon.wasm.simd.clearTexts();
    this.textCount = this.values.length = 0;
    this.attributes.clear();
  }

  /** Valid until the scanner, its lexicon, or a `Weigher` that shares its memory is used again. */
  texts(): ScannedTexts {
    return {
      words: this.words.ints(),
      values: this.values.view(),
      wordStart: this.wordStart.ints(),
      phrases: this.phrases.ints(),
      phraseStart: this.phraseStart.ints(),
      wordTerms: this.lexicon.wordTerms.ints(),
      letterTerms: this.lexicon.letterTerms.ints(),
      letterStart: this.lexicon.letterStart.ints(),
      attributeTerms: this.attributes.terms.view(),
      attributeTermStart: this.attributes.termStart.view(),
      attributeWords: this.attributes.words.view(),
      attributeWordStart: this.attributes.wordStart.view(),
    };
  }

  /** A term's text, from the `kind`, `source` and `extent` that the resolver was given. `^` marks a text's first word. */
  spellTerm(kind: number, source: number, extent: number): string {
    const { lexicon, words } = this;
    if (kind === WORD) return lexicon.formOf(source);
    if (kind === ATTRIBUTE) return this.attributes.spell(source, extent);
    if (kind !== PHRASE) return lexicon.spellLetters(source, extent);
    const first = lexicon.formOf(words.at(source));
    if (extent === FIRST_WORD) return `^${first}`;
    let phrase = first;
    for (let at = source + 1; at < source + extent; at++) phrase += ` ${lexicon.formOf(words.at(at))}`;
    return phrase;
  }

  private addVector(input: TextInput): number {
    const { simd } = this.lexicon.wasm;
    const first = this.words.length;
    const entries = [...parseVector(input)].sort(([a], [b]) => a - b);
    for (const [index, value] of entries) {
      this.words.push(this.lexicon.enterForm(String(index)));
      this.values.push(value);
    }
    simd.closePart(first, first);
    simd.closePart(first, this.words.length);
    this.textCount++;
    this.attributes.skip();
    return entries.length;
  }
}
