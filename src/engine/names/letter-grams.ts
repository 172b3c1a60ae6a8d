// Letter n-grams by hash rather than from a vocabulary, so that a name which is added after training can match too.
import { scramble } from '../base/random.js';
import { isUnspaced, Tokenizer } from '../text/tokenizer.js';

export const GRAM_BUCKETS = 2 ** 18;
const [SPACED_LENGTHS, UNSPACED_LENGTHS] = [
  { min: 3, max: 5 },
  { min: 1, max: 3 },
];
const HASH_FACTOR = 0x01000193;
/** Longer words are clauses or codes, whose start is enough. */
const LONGEST_WORD = 60;
const PLURAL_ENDING = /(?<=.{4})(?:es|en)$|(?<=.{3})s$/;
const MOST_REMEMBERED_WORDS = 100_000;
/** Rarities are stored as bytes, in steps of this size. */
const RARITY_STEP = 1 / 16;

/** How much of each n-gram a text has, by bucket. */
export type GramCounts = Map<number, number>;

/** With `isStem`, the word may go on, so no n-gram holds its end. */
function gramsOfWord(word: string, isStem = false): number[] {
  const cut = word.slice(0, LONGEST_WORD);
  const [padded, { min, max }] = isUnspaced(word)
    ? [cut, UNSPACED_LENGTHS]
    : [` ${cut}${isStem ? '' : ' '}`, SPACED_LENGTHS];
  const grams: number[] = [];
  for (let start = 0; start + min <= padded.length; start++) {
    let hash = 1;
    for (let end = start; end < Math.min(start + max, padded.length); end++) {
      hash = Math.imul(hash ^ padded.charCodeAt(end), HASH_FACTOR);
      if (end - start + 1 >= min) grams.push(scramble(hash) & (GRAM_BUCKETS - 1));
    }
  }
  return grams;
}

export class GramCounter {
  private readonly tokenizer: Tokenizer;
  private readonly gramsByWord = new Map<string, number[]>();

  constructor(tokenizerVersion: number) {
    this.tokenizer = new Tokenizer(tokenizerVersion);
  }

  wordsOf(text: string): string[] {
    const words: string[] = [];
    for (this.tokenizer.open(text); this.tokenizer.next();) words.push(this.tokenizer.word());
    return words;
  }

  /** An n-gram that `counts` already has keeps the higher of its two weights. */
  add(counts: GramCounts, words: readonly string[], weight = 1): GramCounts {
    if (this.gramsByWord.size > MOST_REMEMBERED_WORDS) this.gramsByWord.clear();
    for (const word of words) {
      let grams = this.gramsByWord.get(word);
      if (!grams) this.gramsByWord.set(word, (grams = gramsOfWord(word)));
      for (const gram of grams) if ((counts.get(gram) ?? 0) < weight) counts.set(gram, weight);
    }
    return counts;
  }

  /** The n-grams that a text has if it holds these words, in the singular or the plural. */
  stemGrams(text: string): Set<number> {
    return new Set(this.wordsOf(text).flatMap((word) => gramsOfWord(word.replace(PLURAL_ENDING, ''), true)));
  }

  count(text: string): GramCounts {
    return this.add(new Map(), this.wordsOf(text));
  }
}

/** Each bucket's smoothed inverse document frequency. */
export function raritiesOf(texts: readonly GramCounts[]): Uint8Array {
  const frequencies = new Int32Array(GRAM_BUCKETS);
  for (const counts of texts) for (const gram of counts.keys()) frequencies[gram]++;
  const rarities = new Uint8Array(GRAM_BUCKETS);
  for (let gram = 0; gram < GRAM_BUCKETS; gram++)
    rarities[gram] = (1 + Math.log((1 + texts.length) / (1 + frequencies[gram]))) / RARITY_STEP;
  return rarities;
}
