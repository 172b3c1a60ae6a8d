// The stored form of a model's encoder, and of what it has learnt from that encoder's vectors.
import { z } from 'zod';
import { count, floats, ints, number, signedBytes } from './parts.js';

export const storedEncoder = z.strictObject({
  name: z.string().max(5000),
  hash: z.hash('sha256'),
  revision: z
    .string()
    .regex(/^\w{1,64}$/)
    .nullable(),
  isUsed: z.boolean(),
  heldOut: z.strictObject({ scoreWithout: number, scoreWith: number, encodedShare: number }).nullable(),
});

export const denseRows = z.strictObject({ size: count, values: signedBytes, scales: floats });

const svms = denseRows.extend({ biases: floats });

const meaning = z.strictObject({
  encoding: z.strictObject({ maxTokens: z.int().min(2), layers: z.enum(['LAST', 'UPPER_HALF']) }),
  centre: floats,
  head: z.strictObject({
    svms,
    gibberish: svms,
    gibberishAbove: z.strictObject({ withWords: number, withoutWords: number }),
    examples: denseRows,
    exampleStarts: ints,
  }),
  doubtBelow: number,
});

const weighting = z.strictObject({
  weights: z.strictObject({
    logProbability: number,
    margin: number,
    similarity: number,
    otherLogOdds: number,
    other: number,
  }),
  winner: z.strictObject({
    slope: number,
    similarityWeight: number,
    usualSimilarity: number,
    offset: number,
  }),
});

export const storedFusion = meaning.extend({
  shortlisting: z.strictObject({
    length: z.int().min(1).max(100),
    wordsWeight: number,
    marginWeight: number,
    floor: number,
  }),
  withWords: weighting,
  withoutWords: weighting,
});

export const storedBlend = meaning.extend({ share: number });
