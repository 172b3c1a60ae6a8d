import type { TextInput } from '../base/document.js';
import type { OpenEncoder } from '../base/encoder.js';
import type { Placement } from '../evaluation/placement.js';
import type { Model } from '../model/model.js';
import { passageOf } from '../names/passage.js';
import type { Explanation, WordWeight } from './classification.js';
import { visitNameScores } from './name-scores.js';

/** Each word costs one more text to encode. */
const MOST_WORDS = 16;
const SHOWN_WORDS = 8;

/** A word's weight is how much the category's score falls when the text is read without that word. */
export async function explainByName(
  model: Model,
  placement: Placement,
  input: TextInput,
  category: number,
  openEncoder: OpenEncoder,
): Promise<Explanation> {
  const attributes =
    (typeof input !== 'string' && model.settings.attributeWeight > 0 && input.attributes) || {};
  const tokens = passageOf(input, false).text.split(' ');
  const words = [...new Set(tokens)].filter((word) => /[\p{L}\p{N}]/u.test(word)).slice(0, MOST_WORDS);
  const text = tokens.join(' ');
  const named = Object.entries(attributes)
    .filter(([, value]) => typeof value === 'string')
    .slice(0, MOST_WORDS);
  const parts: (Omit<WordWeight, 'weight'> & { without: TextInput })[] = [
    ...words.map((word) => ({
      word,
      without: { text: tokens.filter((each) => each !== word).join(' '), attributes },
    })),
    ...named.map(([attribute, value]) => ({
      word: `${attribute}: ${value}`,
      attribute,
      without: { text, attributes: Object.fromEntries(named.filter(([other]) => other !== attribute)) },
    })),
  ];
  const scores = new Float32Array(parts.length + 1);
  const inputs = [{ text, attributes }, ...parts.map(({ without }) => without)];
  await visitNameScores(
    model,
    placement,
    inputs,
    openEncoder,
    (all, at) => (scores[at] = all.total[category]),
  );
  const weights = parts.map(({ word, attribute }, at): WordWeight => ({
    word,
    ...(attribute !== undefined && { attribute }),
    weight: scores[0] - scores[at + 1],
  }));
  const strongest = (sign: number): WordWeight[] =>
    weights
      .filter(({ weight }) => sign * weight > 0)
      .sort((a, b) => sign * (b.weight - a.weight))
      .slice(0, SHOWN_WORDS);
  return { groups: [], wordsFor: strongest(1), wordsAgainst: strongest(-1) };
}
