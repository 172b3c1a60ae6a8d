// The encoder's vectors for names and passages. A path's vector is a sum of its names' vectors: that matched as well as
// encoding the whole path, and takes a fifth of the tokens.
import { LRUCache } from 'lru-cache';
import { normalize } from '../base/dense-vectors.js';
import type { EncodeOptions, Encoder, EncoderOptions } from '../base/encoder.js';

/** Only the last layer has been trained to put a text near its paraphrases, which is what matching a name needs. */
export const NAME_ENCODING = { maxTokens: 64, layers: 'LAST' } as const;

/** What names need of an encoder. */
export type PhraseEncoder = Pick<Encoder, 'hash' | 'size' | 'encode'>;

/** Stands in where only letters are matched: every text gets a vector of zeros. */
export const NO_ENCODER: PhraseEncoder = {
  hash: '',
  size: 1,
  encode: (texts) => Promise.resolve(new Int8Array(texts.length)),
};

export class PhraseVectors {
  private readonly unit: Float32Array;

  constructor(
    private readonly vectors: ReadonlyMap<string, Int8Array>,
    readonly size: number,
  ) {
    this.unit = new Float32Array(size);
  }

  add(sum: Float32Array, phrase: string, weight: number): Float32Array {
    const { unit } = this;
    unit.set(this.vectors.get(phrase) as Int8Array);
    normalize(unit);
    for (let at = 0; at < sum.length; at++) sum[at] += weight * unit[at];
    return sum;
  }

  /** Of length 1. Each name counts `ancestorWeight` times as much as the next. */
  ofPath(names: readonly string[], ancestorWeight: number): Float32Array {
    const sum = new Float32Array(this.size);
    names.forEach((name, at) => this.add(sum, name, ancestorWeight ** (names.length - 1 - at)));
    return normalize(sum);
  }
}

async function encodeEach(
  encoder: PhraseEncoder,
  phrases: readonly string[],
  options: Omit<EncodeOptions, keyof typeof NAME_ENCODING>,
): Promise<[string, Int8Array][]> {
  if (phrases.length === 0) return [];
  const all = await encoder.encode(phrases, { ...options, ...NAME_ENCODING });
  return phrases.map((phrase, at) => [phrase, all.subarray(at * encoder.size, (at + 1) * encoder.size)]);
}

export async function encodePhrases(
  encoder: PhraseEncoder,
  phrases: readonly string[],
  options: EncoderOptions & Pick<EncodeOptions, 'remembers'>,
): Promise<PhraseVectors> {
  return new PhraseVectors(new Map(await encodeEach(encoder, [...new Set(phrases)], options)), encoder.size);
}

/** Room for several large trees, at about 600 bytes a name. */
const recentNames = new LRUCache<string, Int8Array>({ max: 50_000 });

/** Names stay in memory and in the encoder's cache, so a new version of a tree costs only its new names. */
export async function encodeNames(
  encoder: PhraseEncoder,
  names: readonly string[],
  options: EncoderOptions,
): Promise<PhraseVectors> {
  const vectors = new Map<string, Int8Array>();
  const missing = new Set<string>();
  for (const name of names) {
    const known = recentNames.get(encoder.hash + name);
    if (known) vectors.set(name, known);
    else missing.add(name);
  }
  for (const [name, vector] of await encodeEach(encoder, [...missing], { ...options, remembers: true })) {
    vectors.set(name, vector);
    recentNames.set(encoder.hash + name, vector.slice());
  }
  return new PhraseVectors(vectors, encoder.size);
}
