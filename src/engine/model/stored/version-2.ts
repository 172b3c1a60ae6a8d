// Model file 2. It holds calibration weights and serving constants by name, and each kind of model's own parameters.
import { z } from 'zod';
import { SIGNAL_NAMES } from '../../kinds/single-label/scoring/signals.js';
import { storedBlend, storedEncoder, storedFusion } from './meaning.js';
import { storedNames } from './names.js';
import { commonFields, listOf, number, storedBank, storedHierarchy, storedTopic } from './parts.js';

const storedSigmoid = z.strictObject({ slope: number, offset: number });

const singleLabelParameters = z.strictObject({
  kind: z.literal('SINGLE_LABEL'),
  hierarchy: storedHierarchy.extend({
    constants: z.strictObject({
      maxGroupsInPlay: z.int().min(1).max(100),
      maxFinalists: z.int().min(1).max(1000),
      finalistMargin: number,
      routerMarginFloor: number,
      categoryMarginFloor: number,
      logLikelihoodFloor: number,
    }),
  }),
  calibration: z.strictObject({
    pairSigmoid: z.strictObject({ slope: number, sizeTilt: number }),
    // A weight for an unknown signal is refused: the answers would be wrong without that signal.
    signalWeights: z.partialRecord(z.enum(SIGNAL_NAMES), number),
    winnerSigmoid: storedSigmoid,
  }),
  meaning: storedFusion.nullable().default(null),
});

const multiLabelParameters = z.strictObject({
  kind: z.literal('MULTI_LABEL'),
  bank: storedBank,
  topics: listOf(z.strictObject({ threshold: number, sigmoid: storedSigmoid })),
  meaning: storedBlend.nullable().default(null),
});

export const modelVersion2 = z
  .strictObject({
    ...commonFields,
    encoder: storedEncoder.nullable().default(null),
    topics: listOf(storedTopic).nullable(),
    parameters: z.discriminatedUnion('kind', [singleLabelParameters, multiLabelParameters]).nullable(),
    names: storedNames.nullable().default(null),
  })
  .refine(({ settings, parameters }) => settings.multiLabel === (parameters?.kind === 'MULTI_LABEL'), {
    path: ['parameters'],
    error: 'They are for another kind of model than the settings describe',
  })
  .refine(
    ({ encoder, parameters }) => !parameters || Boolean(encoder?.isUsed) === (parameters.meaning !== null),
    {
      path: ['encoder'],
      error: 'The parameters say otherwise about its use',
    },
  )
  .refine(({ parameters, names }) => (parameters === null) === Boolean(names?.memory), {
    path: ['parameters'],
    error: 'A model has either machines or a sample of texts',
  })
  .refine(
    ({ categories, parameters, names }) => {
      const learnt = parameters
        ? 'topics' in parameters
          ? parameters.topics
          : parameters.hierarchy.groups.flat()
        : [];
      return names
        ? categories.length === names.otherWords.length && categories.length >= learnt.length
        : categories.length === learnt.length;
    },
    { path: ['parameters'], error: 'They are for another number of categories than the model lists' },
  );
