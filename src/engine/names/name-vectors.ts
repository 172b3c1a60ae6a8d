import { setImmediate } from 'node:timers/promises';
import { normalize, quantizeRows } from '../base/dense-vectors.js';
import type { EncoderOptions } from '../base/encoder.js';
import { emptyRows, setRows, type DenseRows } from '../learners/dense/dense-rows.js';
import type { GramCounter, GramCounts } from './letter-grams.js';
import { encodeNames, type PhraseEncoder } from './phrase-vectors.js';
import { WholeNames } from './whole-names.js';
import { parentsAmong, wordingsOf, type NamedCategory } from './wordings.js';

/** One version of a tree, as numbers. The lists are by wording, unless they say otherwise. */
export interface NameVectors {
  readonly categories: readonly NamedCategory[];
  /** By category. */
  readonly isParent: readonly boolean[];
  readonly categoryOf: Int32Array;
  /** Directions from `centre`. */
  readonly vectors: DenseRows;
  readonly centre: Float32Array;
  /** By distinct phrase. The first is the empty one, which stands for the parent of the top level. */
  readonly grams: readonly GramCounts[];
  readonly wholeNames: WholeNames;
  readonly phraseOf: Int32Array;
  readonly parentPhraseOf: Int32Array;
}

/** The mean of a few names is mostly their topic, which must stay. This many imagined zeros keep it small. */
const CENTRE_PADDING = 20;
/** A server's thread answers other requests in between. */
const WORDINGS_PER_STEP = 500;

/** The centre is that of these categories, unless one is given. */
export async function nameVectorsOf(
  categories: readonly NamedCategory[],
  encoder: PhraseEncoder,
  reading: { readonly counter: GramCounter; readonly ancestor: number; readonly centre?: Float32Array },
  options: EncoderOptions,
): Promise<NameVectors> {
  const wordings = wordingsOf(categories);
  const encoded = await encodeNames(
    encoder,
    wordings.flatMap(({ phrases }) => phrases),
    options,
  );
  const inSteps = async (visit: (phrases: readonly string[], at: number) => void): Promise<void> => {
    for (const [at, { phrases }] of wordings.entries()) {
      if ((at + 1) % WORDINGS_PER_STEP === 0) await setImmediate();
      visit(phrases, at);
    }
  };
  const centre = reading.centre ?? new Float32Array(encoder.size);
  if (!reading.centre)
    await inSteps((phrases) => {
      const vector = encoded.ofPath(phrases, reading.ancestor);
      for (let at = 0; at < vector.length; at++)
        centre[at] += vector[at] / (wordings.length + CENTRE_PADDING);
    });

  const numbers = new Map([['', 0]]);
  const grams: GramCounts[] = [new Map<number, number>()];
  const numberOf = (phrase = ''): number => {
    if (!numbers.has(phrase)) numbers.set(phrase, grams.push(reading.counter.count(phrase)) - 1);
    return numbers.get(phrase) as number;
  };
  const vectors = emptyRows(wordings.length, encoder.size);
  const [phraseOf, parentPhraseOf] = [0, 1].map(() => new Int32Array(wordings.length));
  await inSteps((phrases, row) => {
    const vector = encoded.ofPath(phrases, reading.ancestor);
    for (let at = 0; at < vector.length; at++) vector[at] -= centre[at];
    setRows(vectors, row, quantizeRows(normalize(vector), encoder.size));
    [phraseOf[row], parentPhraseOf[row]] = [numberOf(phrases.at(-1)), numberOf(phrases.at(-2))];
  });
  const categoryOf = Int32Array.from(wordings, ({ category }) => category);
  const isParent = parentsAmong(categories);
  const wholeNames = new WholeNames([...numbers.keys()], reading.counter);
  return { categories, isParent, categoryOf, vectors, centre, grams, wholeNames, phraseOf, parentPhraseOf };
}
