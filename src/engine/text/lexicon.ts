import { WasmList } from '../wasm/wasm-list.js';
import type { Wasm } from '../wasm/wasm.js';
import { ABSENT } from './fingerprint-index.js';
import type { TermResolver } from './terms.js';
import type { TextSettings } from './text-settings.js';
import { TextSpace } from './text-space.js';
import { tokenizingWasm } from './tokenizer.js';
import { wordReducer } from './word-reducer.js';

/** A letter n-gram's `extent` is its offset times this, plus its length. */
const EXTENT_RADIX = 16;
/** One character of an unspaced script says about as much as three of an alphabet. */
const UNSPACED_SHORTENING = 2;
const FIELDS_PER_SLOT = 2;
const FIELDS_PER_SPELLING = 3;

/** For scripts with spaces and without: the shortest and longest n-grams in a word, and then at one of its ends. */
function letterLengths({
  min,
  max,
  edgeSpread = 0,
}: TextSettings['letterNgrams']): [spaced: number[], unspaced: number[]] {
  const widest = max === 0 ? 0 : max + edgeSpread;
  const shortest = Math.max(min - edgeSpread - UNSPACED_SHORTENING, 1);
  const longest = Math.min(Math.max(widest - UNSPACED_SHORTENING, 1), widest);
  return [
    [min, max, min - edgeSpread, widest],
    [shortest, longest, shortest, longest],
  ];
}

/** The distinct words met so far. A word's terms depend on the word alone, so `wasm/assembly/lexicon.ts` works them out once. */
export class Lexicon {
  readonly wasm: Wasm;
  /** Each word's own term, or ABSENT. */
  readonly wordTerms: WasmList;
  /** Word w has the letter n-grams from `letterStart[w]` up to `letterStart[w + 1]` of `letterTerms`. */
  readonly letterStart: WasmList;
  readonly letterTerms: WasmList;
  /** The fingerprint of each word's form, from which those of phrases are made. */
  readonly highs: WasmList;
  readonly lows: WasmList;
  /** The code points of each word's form, between two blanks. */
  private readonly letters: WasmList;
  private readonly formStart: WasmList;
  private readonly spellings: WasmList;
  private readonly found: WasmList;
  private readonly forms: (string | undefined)[] = [];
  private readonly wordsByForm = new Map<string, number>();
  private readonly textSpace: TextSpace;
  private readonly formSpace: TextSpace;
  private title = '';
  private body = '';

  constructor(settings: TextSettings, tokenizerVersion: number, resolver: TermResolver) {
    const reduce = wordReducer(settings, tokenizerVersion);
    const wasm = (this.wasm = tokenizingWasm({
      resolveTerm: (high, low, kind, source, extent) => resolver.resolve(high, low, kind, source, extent),
      expectTerm: (low) => resolver.expect(low),
      reduceWord: (start, end) => {
        const form = reduce?.(this.stretch(start, end)) ?? null;
        return form === null ? ABSENT : this.enterForm(form);
      },
    }));
    const { simd } = wasm;
    const listAt = ({ value }: { value: number }): WasmList => new WasmList(wasm, value);
    this.wordTerms = listAt(simd.wordTerms);
    this.letterStart = listAt(simd.letterStart);
    this.letterTerms = listAt(simd.letterTerms);
    this.highs = listAt(simd.highs);
    this.lows = listAt(simd.lows);
    this.letters = listAt(simd.forms);
    this.formStart = listAt(simd.formStart);
    this.spellings = listAt(simd.spellings);
    this.found = new WasmList(wasm);
    [this.textSpace, this.formSpace] = [new TextSpace(wasm), new TextSpace(wasm)];
    if (resolver.slots)
      simd.useTermTable(wasm.copyIn(resolver.slots), resolver.slots.length / FIELDS_PER_SLOT);
    const [spaced, unspaced] = letterLengths(settings.letterNgrams).map((lengths) => wasm.record(...lengths));
    simd.startLexicon(spaced, unspaced, settings.wordNgrams.min === 1, reduce !== null);
  }

  /** How many spellings or words it remembers. */
  get size(): number {
    return Math.max(this.spellings.length / FIELDS_PER_SPELLING, this.highs.length);
  }

  /** Hands over a text whose words will be read, in one or two parts that a `textReader` gave. Returns its address. */
  open(title: string, body = ''): number {
    this.title = title;
    this.body = body;
    return this.textSpace.write(title, body);
  }

  /** The words of a text that a `textReader` gave, without stop words. */
  wordsOf(text: string): number[] {
    this.found.resize(0);
    this.wasm.simd.readWords(this.open(text), 0, text.length, this.found.address);
    return Array.from(this.found.ints());
  }

  /** The number of one word of a `Tokenizer`, or ABSENT for a stop word. */
  enter(word: string): number {
    return this.wordsOf(word).at(0) ?? ABSENT;
  }

  /** The number of a word that no text spells out: a stem, or a vector's index. */
  enterForm(form: string): number {
    const word =
      this.wordsByForm.get(form) ?? this.wasm.simd.addWord(this.formSpace.write(form), 0, form.length);
    this.wordsByForm.set(form, word);
    return word;
  }

  formOf(word: number): string {
    while (this.forms.length <= word) this.forms.push(undefined);
    return (this.forms[word] ??= this.spell(this.formStart.at(word) + 1, this.formStart.at(word + 1) - 1));
  }

  spellLetters(word: number, extent: number): string {
    const start = this.formStart.at(word) + Math.floor(extent / EXTENT_RADIX);
    return this.spell(start, start + (extent % EXTENT_RADIX));
  }

  private spell(start: number, end: number): string {
    let spelling = '';
    for (let at = start; at < end; at++) spelling += String.fromCodePoint(this.letters.at(at));
    return spelling;
  }

  private stretch(start: number, end: number): string {
    const { title, body } = this;
    return start < title.length
      ? title.slice(start, end)
      : body.slice(start - title.length, end - title.length);
  }
}
