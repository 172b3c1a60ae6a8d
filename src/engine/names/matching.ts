import type { EncoderOptions } from '../base/encoder.js';
import { centreOf } from '../learners/dense/dense-rows.js';
import { TOKENIZER_VERSION } from '../text/tokenizer-versions.js';
import { gramVectors } from './gram-vectors.js';
import { GramCounter, raritiesOf } from './letter-grams.js';
import { NameMatcher, type Matching } from './name-matcher.js';
import { nameVectorsOf } from './name-vectors.js';
import { countGrams, type Passage } from './passage.js';
import { encodePhrases, NO_ENCODER, type PhraseEncoder } from './phrase-vectors.js';
import { passageVectors, phrasesOf, type Readings } from './readings.js';
import { probeTexts, trustIn, weightsFor } from './trust.js';
import { LETTERS_ONLY, NAME_WEIGHTS } from './weights.js';
import type { NamedCategory } from './wordings.js';

/** As for the names' centre: the mean of a few texts is mostly their topic. */
const CENTRE_PADDING = 20;
/** Rough share of the time, for the progress report only. */
const NAMES_SHARE = 0.3;

export interface LearntMatching {
  readonly matching: Matching;
  readonly matcher: NameMatcher;
  readonly readings: Readings;
  /** How well the encoder understands the texts, from 0 to 1. Null without one. */
  readonly trust: number | null;
}

/** Learns from a sample of texts, without their labels, how to match texts like them with names. */
export async function learnMatching(
  passages: readonly Passage[],
  categories: readonly NamedCategory[],
  encoder: PhraseEncoder,
  { signal, onProgress }: EncoderOptions,
): Promise<LearntMatching> {
  const between = (start: number, end: number): EncoderOptions => ({
    signal,
    onProgress: ({ fraction, stage }) => onProgress?.({ fraction: start + (end - start) * fraction, stage }),
  });
  const counter = new GramCounter(TOKENIZER_VERSION);
  const names = await nameVectorsOf(
    categories,
    encoder,
    { counter, ...NAME_WEIGHTS },
    between(0, NAMES_SHARE),
  );
  const encoded = await encodePhrases(encoder, [...passages.flatMap(phrasesOf), ...probeTexts()], {
    ...between(NAMES_SHARE, 1),
    remembers: true,
  });
  const vectors = passageVectors(passages, encoded, NAME_WEIGHTS);
  const counts = passages.map((passage) => countGrams(passage, counter, NAME_WEIGHTS));
  const rarities = raritiesOf([...counts, ...names.grams]);
  const readings = { vectors, grams: gramVectors(counts, rarities) };
  const shrinking = passages.length / (passages.length + CENTRE_PADDING);
  const textCentre = centreOf(vectors.values, encoder.size).map((each) => shrinking * each || 0);

  const trust =
    encoder === NO_ENCODER
      ? null
      : trustIn(
          encoded,
          passages.map(({ text }) => text),
        );
  const weights = trust === null ? { ...NAME_WEIGHTS, ...LETTERS_ONLY } : weightsFor(trust);
  const matching = { weights, rarities, nameCentre: names.centre, textCentre };
  return { matching, matcher: new NameMatcher(names, matching), readings, trust };
}
