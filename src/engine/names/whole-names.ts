// A cosine of letters prefers short names, and shares its credit among the parts of a name such as "Coats & Jackets".
// This measures how much of one part a text spells out, whatever else either says.
import { SparseRowsBuilder, transpose, type SparseRows } from '../features/matrix/sparse.js';
import { GRAM_BUCKETS, type GramCounter } from './letter-grams.js';

const BETWEEN_PARTS = /[&,/]| (?:and|or|en|und|et) /i;

export class WholeNames {
  private readonly byGram: SparseRows;
  /** By part, like `shares`. */
  private readonly phraseOf: number[] = [];
  private readonly shares: Float32Array;
  private readonly matches: Float32Array;

  constructor(phrases: readonly string[], counter: GramCounter) {
    const parts = new SparseRowsBuilder();
    phrases.forEach((phrase, at) => {
      for (const part of phrase.split(BETWEEN_PARTS)) {
        const grams = counter.stemGrams(part);
        for (const gram of grams) parts.add(gram, 1 / grams.size);
        parts.endRow();
        this.phraseOf.push(at);
      }
    });
    this.byGram = transpose(parts.view(), GRAM_BUCKETS);
    this.shares = new Float32Array(this.phraseOf.length);
    this.matches = new Float32Array(phrases.length);
  }

  /** By phrase, from 0 to 1. Half a name counts for next to nothing. They are valid until the next call. */
  matchesOf(texts: SparseRows, row: number): Float32Array {
    const { start, index, value } = this.byGram;
    const [shares, matches, { phraseOf }] = [this.shares.fill(0), this.matches.fill(0), this];
    for (let entry = texts.start[row]; entry < texts.start[row + 1]; entry++) {
      const end = start[texts.index[entry] + 1];
      for (let at = start[texts.index[entry]]; at < end; at++) shares[index[at]] += value[at];
    }
    for (let part = 0; part < shares.length; part++) {
      const square = shares[part] * shares[part];
      if (square * square > matches[phraseOf[part]]) matches[phraseOf[part]] = square * square;
    }
    return matches;
  }
}
