// Tells without any label whether the encoder understands the texts. What it cannot read, it puts near gibberish.
import { normalize } from '../base/dense-vectors.js';
import { gibberishTexts } from '../text/gibberish.js';
import type { PhraseVectors } from './phrase-vectors.js';
import { DISTRUSTING, NAME_WEIGHTS, type NameWeights } from './weights.js';

/** Every encoder understands these, so they show how near to gibberish it puts any text. */
const PLAIN_TEXTS = [
  'oak dining table',
  'running shoes for women',
  'dark chocolate with almonds',
  'wireless headphones',
  'cotton bath towel',
  'garden hose with spray gun',
  'second-hand mountain bike',
  'moisturising face cream',
  'wooden toy train',
  'room for rent near the station',
  'stainless steel frying pan',
  'dry food for adult dogs',
];
/** How much nearer to gibberish than plain texts a sample lies, where trust starts to fall and where it ends. */
const [TRUSTED_EXCESS, DISTRUSTED_EXCESS] = [0.17, 0.27];

const dot = (a: Float32Array, b: Float32Array): number => a.reduce((sum, each, at) => sum + each * b[at], 0);

/** What `trustIn` needs encoded, besides the texts. */
export const probeTexts = (): string[] => [...PLAIN_TEXTS, ...gibberishTexts()];

/** From 0 for texts that read as gibberish, to 1. */
export function trustIn(encoded: PhraseVectors, texts: readonly string[]): number {
  if (texts.length === 0) return 1;
  const meanOf = (phrases: readonly string[]): Float32Array =>
    phrases.reduce<Float32Array>(
      (sum, each) => encoded.add(sum, each, 1 / phrases.length),
      new Float32Array(encoded.size),
    );
  const gibberish = normalize(meanOf(gibberishTexts()));
  const usual = dot(meanOf(PLAIN_TEXTS), gibberish);
  const excess = (dot(meanOf(texts), gibberish) - usual) / (1 - usual);
  return Math.min(Math.max((DISTRUSTED_EXCESS - excess) / (DISTRUSTED_EXCESS - TRUSTED_EXCESS), 0), 1);
}

export function weightsFor(trust: number): NameWeights {
  const between = Object.entries(DISTRUSTING).map(([name, low]): [string, number] => [
    name,
    low + trust * (NAME_WEIGHTS[name as keyof NameWeights] - low),
  ]);
  return { ...NAME_WEIGHTS, ...Object.fromEntries(between) };
}
