import { IntList } from '../../base/number-lists.js';
import { ABSENT } from '../../text/fingerprint-index.js';
import { PARTS_PER_TEXT, type ScannedTexts } from '../../text/scanner.js';
import { SparseRowsBuilder, type SparseRows } from '../matrix/sparse.js';

/** Counts the terms of one text at a time. */
class TermCounter {
  /** The distinct terms of the text last counted, in order of appearance. */
  readonly terms = new IntList();
  /** By term; zero for all terms outside `terms`. */
  readonly counts: Float32Array;

  constructor(
    termCount: number,
    private readonly titleWeight: number,
  ) {
    this.counts = new Float32Array(termCount);
  }

  count(texts: ScannedTexts, text: number): void {
    const { items, length } = this.terms;
    for (let at = 0; at < length; at++) this.counts[items[at]] = 0;
    this.terms.length = 0;
    this.countPart(texts, text * PARTS_PER_TEXT, this.titleWeight);
    this.countPart(texts, text * PARTS_PER_TEXT + 1, 1);
    const {
      attributeTerms,
      attributeTermStart: termStart,
      attributeWords,
      attributeWordStart: wordStart,
    } = texts;
    this.countTerms(
      attributeTerms,
      termStart[text * PARTS_PER_TEXT],
      termStart[(text + 1) * PARTS_PER_TEXT],
      1,
    );
    for (let at = wordStart[text]; at < wordStart[text + 1]; at++)
      this.countWord(texts, attributeWords[at], 1);
  }

  private countPart(texts: ScannedTexts, part: number, weight: number): void {
    const { words, wordStart, phrases, phraseStart } = texts;
    for (let at = wordStart[part]; at < wordStart[part + 1]; at++) this.countWord(texts, words[at], weight);
    this.countTerms(phrases, phraseStart[part], phraseStart[part + 1], weight);
  }

  private countWord(
    { wordTerms, letterTerms, letterStart }: ScannedTexts,
    word: number,
    weight: number,
  ): void {
    if (wordTerms[word] !== ABSENT) this.countTerms(wordTerms, word, word + 1, weight);
    this.countTerms(letterTerms, letterStart[word], letterStart[word + 1], weight);
  }

  private countTerms(source: Int32Array, start: number, end: number, weight: number): void {
    this.terms.reserve(end - start);
    const { counts } = this;
    const { items } = this.terms;
    let { length } = this.terms;
    for (let at = start; at < end; at++) {
      const term = source[at];
      if (counts[term] === 0) items[length++] = term;
      counts[term] += weight;
    }
    this.terms.length = length;
  }
}

/** Counts in how many texts each term stands. It is quicker than a `TermCounter`, since it reads each term's place once. */
export class DocumentCounter {
  /** The terms in the order in which they were first met. */
  readonly terms = new IntList();
  /** By term: its count, and the number of the last text that had it. */
  private readonly cells: Int32Array;
  private textNumber = 0;

  constructor(
    private readonly texts: ScannedTexts,
    termCount: number,
  ) {
    this.cells = new Int32Array(2 * termCount);
    this.terms.reserve(termCount);
  }

  add(rows: Int32Array): this {
    const {
      words,
      wordStart,
      phrases,
      phraseStart,
      attributeTerms,
      attributeTermStart,
      attributeWords,
      attributeWordStart,
    } = this.texts;
    for (const text of rows) {
      const part = text * PARTS_PER_TEXT;
      this.textNumber++;
      this.addWords(words, wordStart[part], wordStart[part + 2]);
      this.addTerms(phrases, phraseStart[part], phraseStart[part + 2]);
      this.addTerms(attributeTerms, attributeTermStart[part], attributeTermStart[part + 2]);
      this.addWords(attributeWords, attributeWordStart[text], attributeWordStart[text + 1]);
    }
    return this;
  }

  frequencies(): Int32Array {
    const { cells } = this;
    const frequencies = new Int32Array(cells.length / 2);
    for (let term = 0; term < frequencies.length; term++) frequencies[term] = cells[2 * term];
    return frequencies;
  }

  private addWords(words: Int32Array, start: number, end: number): void {
    const { wordTerms, letterTerms, letterStart } = this.texts;
    for (let at = start; at < end; at++) {
      const word = words[at];
      if (wordTerms[word] !== ABSENT) this.addTerms(wordTerms, word, word + 1);
      this.addTerms(letterTerms, letterStart[word], letterStart[word + 1]);
    }
  }

  private addTerms(source: Int32Array, start: number, end: number): void {
    const { cells, textNumber, terms } = this;
    for (let at = start; at < end; at++) {
      const cell = 2 * source[at];
      if (cells[cell + 1] === textNumber) continue;
      cells[cell + 1] = textNumber;
      if (cells[cell]++ === 0) terms.items[terms.length++] = source[at];
    }
  }
}

/** How many of the given texts hold each term. */
export function documentFrequencies(texts: ScannedTexts, rows: Int32Array, termCount: number): Int32Array {
  return new DocumentCounter(texts, termCount).add(rows).frequencies();
}

/** Categories × terms: how many of each category's texts hold each term. */
export function frequenciesByCategory(
  texts: ScannedTexts,
  rowsByCategory: readonly (readonly number[])[],
  termCount: number,
): SparseRows {
  const table = new SparseRowsBuilder();
  const counter = new TermCounter(termCount, 1);
  const frequencies = new Int32Array(termCount);
  const met = new IntList();
  for (const rows of rowsByCategory) {
    for (const row of rows) {
      counter.count(texts, row);
      const { items, length } = counter.terms;
      for (let at = 0; at < length; at++) if (frequencies[items[at]]++ === 0) met.push(items[at]);
    }
    for (const term of met.view()) {
      table.add(term, frequencies[term]);
      frequencies[term] = 0;
    }
    met.length = 0;
    table.endRow();
  }
  return table.view();
}

/** The entropy of each term's spread over the texts, to base 10: log gf − Σ tf log tf / gf. */
export function termEntropies(
  texts: ScannedTexts,
  rows: Int32Array,
  termCount: number,
  titleWeight: number,
): Float64Array {
  const totals = new Float64Array(termCount);
  const weightedLogs = new Float64Array(termCount);
  const counter = new TermCounter(termCount, titleWeight);
  for (const row of rows) {
    counter.count(texts, row);
    for (const term of counter.terms.view()) {
      const count = counter.counts[term];
      totals[term] += count;
      weightedLogs[term] += count * Math.log10(count);
    }
  }
  return totals.map((total, term) => (total > 0 ? Math.log10(total) - weightedLogs[term] / total : 0));
}
