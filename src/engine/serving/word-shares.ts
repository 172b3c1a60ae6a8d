import { wholeText, type TextInput } from '../base/document.js';
import { indices, IntList } from '../base/number-lists.js';
import { sumRows, type SparseVector } from '../features/matrix/row-sums.js';
import { SparseRowsBuilder, type SparseRows } from '../features/matrix/sparse.js';
import { TermFinder, type FeatureModel } from '../features/vocabulary.js';
import { Weigher } from '../features/weighting/weigher.js';
import { ABSENT } from '../text/fingerprint-index.js';
import { Scanner, type ScannedTexts } from '../text/scanner.js';
import { FIRST_WORD, PHRASE, type TermResolver } from '../text/terms.js';
import { Tokenizer } from '../text/tokenizer.js';
import type { WordWeight } from './classification.js';

export interface WordShares {
  readonly vector: SparseVector;
  /** The text's distinct words, and then its attributes. */
  readonly words: readonly Omit<WordWeight, 'weight'>[];
  /** A row for each of `words`: how often the word makes each term. An entry's index is a place in `vector`. */
  readonly uses: SparseRows;
  /** By place in `vector`: the uses of all words together. */
  readonly totalUses: Float32Array;
}

/** Bounds the memory that is spent on remembering words. */
const MAX_REMEMBERED_WORDS = 50_000;

const LONGEST_SHOWN_VALUE = 60;

const shortened = (value: string): string =>
  value.length > LONGEST_SHOWN_VALUE ? `${value.slice(0, LONGEST_SHOWN_VALUE).toWellFormed()}…` : value;

function addTermsOfWord(rows: SparseRowsBuilder, texts: ScannedTexts, word: number, count: number): void {
  const { wordTerms, letterStart, letterTerms } = texts;
  if (wordTerms[word] !== ABSENT) rows.add(wordTerms[word], count);
  for (let at = letterStart[word]; at < letterStart[word + 1]; at++) rows.add(letterTerms[at], count);
}

/** Splits a text's vector over its words. A letter n-gram or a phrase is shared among the words that made it. */
export class WordSharer {
  private weigher: Weigher;
  private readonly tokenizer: Tokenizer;
  private scanner: Scanner;
  /** By term, and all zero between calls. */
  private readonly scratch: Float32Array;
  /** Pairs of a phrase of the last text and the position of one of its words. */
  private readonly phraseWords = new IntList();

  constructor(private readonly model: FeatureModel) {
    const { settings, tokenizerVersion, vocabulary } = model;
    this.tokenizer = new Tokenizer(tokenizerVersion, settings.language);
    this.scratch = new Float32Array(vocabulary.weights.length);
    [this.scanner, this.weigher] = this.newReaders();
  }

  share(text: TextInput): WordShares {
    if (this.scanner.rememberedCount > MAX_REMEMBERED_WORDS) [this.scanner, this.weigher] = this.newReaders();
    this.phraseWords.length = 0;
    this.scanner.clear();
    this.scanner.add(text);
    const vector = sumRows(this.weigher.weigh(this.scanner.texts(), indices(1)), [0], this.scratch);
    const texts = this.scanner.texts();
    const rows = new SparseRowsBuilder();
    const words = this.addTermUses(texts, rows);
    const attributes = this.scanner.attributes.last.map(({ name, value, terms, addedWords }) => {
      for (const word of addedWords) addTermsOfWord(rows, texts, word, 1);
      for (const term of terms) rows.add(term, 1);
      rows.endRow();
      return { word: `${name}: ${shortened(String(value))}`, attribute: name };
    });
    const spellings = this.spellingsIn(text);
    return {
      vector,
      words: [
        ...words.map((word) => ({ word: spellings.get(word) ?? this.scanner.lexicon.formOf(word) })),
        ...attributes,
      ],
      ...this.placedIn(vector, rows.view()),
    };
  }

  private newReaders(): [Scanner, Weigher] {
    const { settings, tokenizerVersion, vocabulary } = this.model;
    const finder = new TermFinder(vocabulary.slots);
    const recorder: TermResolver = {
      resolve: (high, low, kind, source, extent) => {
        const term = finder.resolve(high, low);
        if (term === ABSENT || kind !== PHRASE) return term;
        for (let at = source; at < source + (extent === FIRST_WORD ? 1 : extent); at++) {
          this.phraseWords.push(term);
          this.phraseWords.push(at);
        }
        return term;
      },
      expect: (low) => finder.expect(low),
    };
    const scanner = new Scanner(settings, tokenizerVersion, recorder);
    return [scanner, new Weigher(vocabulary.weights, settings, scanner.lexicon.wasm)];
  }

  /** Adds a row for each distinct word, with how often the word makes each term. Returns those words. */
  private addTermUses(texts: ScannedTexts, rows: SparseRowsBuilder): number[] {
    const { words } = texts;
    const uses = new Map<number, { count: number; phrases: number[] }>();
    for (const word of words) {
      const known = uses.get(word);
      if (known) known.count++;
      else uses.set(word, { count: 1, phrases: [] });
    }
    const { items, length } = this.phraseWords;
    for (let at = 0; at < length; at += 2) uses.get(words[items[at + 1]])?.phrases.push(items[at]);
    for (const [word, { count, phrases }] of uses) {
      addTermsOfWord(rows, texts, word, count);
      for (const phrase of phrases) rows.add(phrase, 1);
      rows.endRow();
    }
    return [...uses.keys()];
  }

  /** Keeps the terms that are in the vector, each once in a row. */
  private placedIn(vector: SparseVector, { start, index, value }: SparseRows) {
    const { scratch } = this;
    const uses = new SparseRowsBuilder();
    const totalUses = new Float32Array(vector.index.length);
    const lastEntries = new Int32Array(vector.index.length).fill(ABSENT);
    vector.index.forEach((term, place) => (scratch[term] = place + 1));
    for (let row = 0; row + 1 < start.length; row++) {
      const firstEntry = uses.entryCount;
      for (let at = start[row]; at < start[row + 1]; at++) {
        const place = scratch[index[at]] - 1;
        if (place < 0) continue;
        if (lastEntries[place] < firstEntry) {
          lastEntries[place] = uses.entryCount;
          uses.add(place, 0);
        }
        uses.value.items[lastEntries[place]] += value[at];
        totalUses[place] += value[at];
      }
      uses.endRow();
    }
    for (const term of vector.index) scratch[term] = 0;
    return { uses: uses.view(), totalUses };
  }

  /** A stem would puzzle the reader, so each word goes by a spelling from the text. */
  private spellingsIn(text: TextInput): Map<number, string> {
    const { tokenizer, scanner } = this;
    const spellings = new Map<number, string>();
    if (this.model.settings.input === 'TEXT')
      for (tokenizer.open(wholeText(text)); tokenizer.next();)
        spellings.set(scanner.lexicon.enter(tokenizer.word()), tokenizer.spelling());
    return spellings;
  }
}
