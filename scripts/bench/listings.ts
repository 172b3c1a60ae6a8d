// Seeded listings of made-up words, for measuring cost. They say nothing about accuracy.
import { scramble, seededRandom, type Random } from '../../dist/engine/base/random.js';
import type { LabelledDocument } from '../../dist/index.js';

export interface Market {
  readonly documentCount: number;
  readonly groupCount: number;
  readonly categoryCount: number;
}

export const USUAL_MARKET: Market = { documentCount: 160_000, groupCount: 144, categoryCount: 3000 };

const MEAN_WORDS = 30;
/** The vocabulary is this many times the square root of the words in the corpus (Heaps' law). */
const VOCABULARY_FACTOR = 40;
/** How many of the words are typical of the listing's category, and of its group. The rest are common to all. */
const CATEGORY_SHARE = 0.25;
const GROUP_SHARE = 0.15;
/** How many words are typical of each. */
const TOPIC_WORDS = 300;
const ONSETS = 'b d f g h j k l m n p r s t v w z br st kl sch tr'.split(' ');
const RHYMES = 'a e i o u aa ee oe ij en er el an ol ik us'.split(' ');

/** Draws ranks from 0 to `count` − 1, each as often as 1 / (rank + 1). */
export function zipf(count: number): (random: Random) => number {
  let total = 0;
  const sums = Float64Array.from({ length: count }, (_, rank) => (total += 1 / (rank + 1)));
  return (random) => {
    const drawn = random() * total;
    let [low, high] = [0, count - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sums[middle] < drawn) low = middle + 1;
      else high = middle;
    }
    return low;
  };
}

/** Frequent words are short, as in a language. */
export function spell(rank: number): string {
  const syllableCount = ONSETS.length * RHYMES.length;
  let word = '';
  for (let rest = rank, salt = 0; rest >= 0; rest = Math.floor(rest / syllableCount) - 1) {
    const syllable = (rest + salt) % syllableCount;
    word += ONSETS[syllable % ONSETS.length] + RHYMES[Math.floor(syllable / ONSETS.length)];
    salt = scramble(syllable + salt) >>> 8;
  }
  return word;
}

/** The first listings give each category one, so that every category occurs. */
export function* generateListings(market: Market, count: number, seed: number): Generator<LabelledDocument> {
  const random = seededRandom(seed);
  const vocabularySize = Math.round(VOCABULARY_FACTOR * Math.sqrt(market.documentCount * MEAN_WORDS));
  const words = Array.from({ length: vocabularySize }, (_, rank) => spell(rank));
  const [commonWord, topicWord, anyCategory] = [vocabularySize, TOPIC_WORDS, market.categoryCount].map(zipf);
  const wordOf = (topic: number): number =>
    (scramble(topic * TOPIC_WORDS + topicWord(random)) >>> 0) % vocabularySize;

  const labels = Array.from({ length: market.categoryCount }, (_, category) => [
    [`Group ${category % market.groupCount}`, `Category ${category}`],
  ]);

  for (let made = 0; made < count; made++) {
    const category = made < market.categoryCount ? made : anyCategory(random);
    const group = category % market.groupCount;
    const length = MEAN_WORDS / 3 + Math.floor(random() * ((4 * MEAN_WORDS) / 3 + 1));
    const text = Array.from({ length }, () => {
      const source = random();
      if (source < CATEGORY_SHARE) return words[wordOf(market.groupCount + category)];
      return words[source < CATEGORY_SHARE + GROUP_SHARE ? wordOf(group) : commonWord(random)];
    }).join(' ');
    yield { text, labels: labels[category] };
  }
}
