// What is compared with names: the start of a listing, which says what it is, and the shop's own category.
import { hash } from 'node:crypto';
import type { TextInput } from '../base/document.js';
import { encoderTextOf } from '../text/encoder-text.js';
import type { GramCounter, GramCounts } from './letter-grams.js';
import type { NameWeights } from './weights.js';

export interface Passage {
  readonly text: string;
  /** The last levels of the listing's category in another tree, from the top down. */
  readonly ownPath: readonly string[];
  /** The values of its other attributes that are words, such as a brand. */
  readonly details: string;
}

const OWN_PATH_NAME =
  /^(product.?)?type$|categor|rubriek|gro[eu]p$|^(department|afdeling|class|cats?|path|pad|breadcrumbs?|(level|niveau|cat|l).?\d+)$/i;
const OWN_PATH_LEVELS = 3;
const MOST_CHARACTERS = 300;
/** A title with fewer words, such as "Aurora", needs its description. */
const FEWEST_TITLE_WORDS = 3;
const DESCRIPTION_CHARACTERS = 150;
/** What follows these in a title is a size, a colour or a use, and no longer what the product is. */
const END_OF_HEAD = / [-–—] |[|,(]| (?:for|with|voor|met) /i;
const HEAD_WORDS = 2;
const DETAILS_WEIGHT = 0.5;

/** Names from slugs and identifiers, such as `kind-drogisterij` and `card_declined`, as words. */
export const spokenName = (name: string): string =>
  name.replace(/_+|(?<=\p{Ll})-(?=\p{Ll})/gu, ' ').trim() || name;

const isOwnPathName = (attribute: string): boolean => OWN_PATH_NAME.test(attribute);

export function passageOf(input: TextInput, readsAttributes: boolean): Passage {
  const parts = typeof input === 'string' ? { text: input } : input;
  const title = encoderTextOf(parts.title ?? '');
  const rest = () => encoderTextOf({ text: parts.text, description: parts.description });
  const text =
    title.split(' ').length >= FEWEST_TITLE_WORDS
      ? title
      : title
        ? `${title} ${rest().slice(0, DESCRIPTION_CHARACTERS)}`.trim()
        : rest();
  const attributes = Object.entries((readsAttributes && parts.attributes) || {})
    .filter((entry): entry is [string, string] => typeof entry[1] === 'string')
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const valuesOf = (isOwnPath: boolean): string[] =>
    attributes.filter(([name]) => isOwnPathName(name) === isOwnPath).map(([, value]) => value);
  return {
    text: text.slice(0, MOST_CHARACTERS).toWellFormed(),
    ownPath: valuesOf(true)
      .flatMap((value) => value.slice(0, MOST_CHARACTERS).split('>'))
      .map((level) => spokenName(encoderTextOf(level)))
      .filter((level) => /\p{L}/u.test(level))
      .slice(-OWN_PATH_LEVELS),
    details: valuesOf(false).join(' ').slice(0, MOST_CHARACTERS),
  };
}

/** Equal for passages that read alike, and otherwise as good as random. It tells nothing of the text. */
export function keyOf({ text, ownPath, details }: Passage): number {
  return hash('sha256', JSON.stringify([text, ownPath, details]), 'buffer').readUIntBE(0, 6);
}

export function countGrams(passage: Passage, counter: GramCounter, weights: NameWeights): GramCounts {
  const { text, ownPath, details } = passage;
  const counts = counter.count(text);
  const head = counter.wordsOf(text.split(END_OF_HEAD, 1)[0]).filter((word) => /^\D\D/.test(word));
  counter.add(counts, head.slice(-HEAD_WORDS), weights.headWords);
  ownPath.forEach((level, at) =>
    counter.add(
      counts,
      counter.wordsOf(level),
      weights.headWords * weights.ancestor ** (ownPath.length - 1 - at),
    ),
  );
  return counter.add(counts, counter.wordsOf(details), DETAILS_WEIGHT);
}
