// The stored form of what a model needs in order to answer by name.
import { z } from 'zod';
import { denseRows } from './meaning.js';
import { bytes, floats, ints, listOf, number, sparseRows } from './parts.js';

const WEIGHT_NAMES = [
  'ownPath',
  'ancestor',
  'headWords',
  'meaning',
  'letters',
  'parentLetters',
  'wholeName',
  'vagueness',
  'mostVagueness',
  'parentPenalty',
  'departmentPenalty',
  'similarMeaning',
  'voters',
  'vote',
  'smallestShare',
  'voteSharpness',
  'abstainerSimilarity',
  'cluster',
  'clusterPadding',
  'departmentVote',
  'parentVote',
  'linearKernel',
  'cubicKernel',
  'constantKernel',
  'temperature',
  'nameTemperature',
  'scoreOdds',
  'nameOdds',
  'oddsOffset',
  'gateName',
  'gateRival',
  'gateCertainty',
  'gateOffset',
] as const;

export const storedNames = z.strictObject({
  matching: z.strictObject({
    weights: z.record(z.enum(WEIGHT_NAMES), number),
    rarities: bytes,
    nameCentre: floats,
    textCentre: floats,
  }),
  otherWords: listOf(listOf(z.string())),
  memory: z
    .strictObject({
      keys: ints,
      skippedKeys: ints.optional(),
      readings: z.strictObject({ vectors: denseRows, grams: sparseRows }),
      votes: sparseRows,
      corrections: sparseRows,
      calibration: z.strictObject({ slope: number, offset: number }),
    })
    .nullable(),
});
