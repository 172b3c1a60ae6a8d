import { wholeText, type TextInput } from '../base/document.js';
import { WasmList } from '../wasm/wasm-list.js';
import { Wasm, type Host } from '../wasm/wasm.js';
import { TextSpace } from './text-space.js';
import { tokenizerRules, type TokenizerRules } from './tokenizer-versions.js';

// A word is a run of characters of one class. `wasm/assembly/tokens.ts` finds the runs.
const UNCLASSIFIED = 0;
const SEPARATOR = 1;
/** Letters and digits of scripts that put spaces between words. */
const SPACED = 2;
/** Letters of scripts without spaces, where a run is a whole clause. */
const UNSPACED = 3;
/** A currency sign or an emoji: a word by itself. */
const SYMBOL = 4;
/** A combining mark, which stays with the letter before it. */
const MARK = 5;

const UNSPACED_LETTER =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u;
const CODE_POINT_COUNT = 0x110000;

const characterClasses = new Uint8Array(CODE_POINT_COUNT);

function classifyCharacter(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  if (/\p{M}/u.test(character)) return MARK;
  if (/[\p{L}\p{N}]/u.test(character)) return UNSPACED_LETTER.test(character) ? UNSPACED : SPACED;
  return /[\p{Sc}\p{Extended_Pictographic}%+#]/u.test(character) ? SYMBOL : SEPARATOR;
}

function characterClass(codePoint: number): number {
  if (characterClasses[codePoint] === UNCLASSIFIED)
    characterClasses[codePoint] = classifyCharacter(codePoint);
  return characterClasses[codePoint];
}

export function isUnspaced(word: string): boolean {
  return characterClass(word.codePointAt(0) ?? 0) === UNSPACED;
}

/** An instance that can cut texts into words. */
export function tokenizingWasm(host: Host = {}): Wasm {
  const wasm = new Wasm({ ...host, classifyCharacter: characterClass });
  wasm.simd.startTokenizer();
  return wasm;
}

const TOKEN_FIELDS = 4;

function newSplitter(): (text: string) => Int32Array {
  const wasm = tokenizingWasm();
  const [space, tokens] = [new TextSpace(wasm), new WasmList(wasm, wasm.simd.tokens.value)];
  return (text) => {
    wasm.simd.splitWords(space.write(text), 0, text.length);
    return tokens.ints().slice();
  };
}

let split: ReturnType<typeof newSplitter> | undefined;

/** Steps through a text's words. */
export class Tokenizer {
  private readonly rules: TokenizerRules;
  private shownText = '';
  private text = '';
  private tokens: Int32Array = new Int32Array(0);
  private token = 0;

  constructor(tokenizerVersion: number, language?: string) {
    this.rules = tokenizerRules(tokenizerVersion, language);
  }

  open(text: string): void {
    this.shownText = this.rules.normalize(this.rules.visibleText(text));
    this.text = this.rules.mergeLetters(this.shownText);
    this.tokens = (split ??= newSplitter())(this.text);
    this.token = -TOKEN_FIELDS;
  }

  /** Moves to the next word, or returns false at the end of the text. */
  next(): boolean {
    return (this.token += TOKEN_FIELDS) < this.tokens.length;
  }

  word(): string {
    return this.text.slice(this.tokens[this.token], this.tokens[this.token + 1]);
  }

  /** The word for people to read, with the letters that the text has. */
  spelling(): string {
    return this.shownText.slice(this.tokens[this.token], this.tokens[this.token + 1]);
  }
}

export function hasWords(input: TextInput, tokenizerVersion: number): boolean {
  const tokenizer = new Tokenizer(tokenizerVersion);
  tokenizer.open(wholeText(input));
  return tokenizer.next();
}
