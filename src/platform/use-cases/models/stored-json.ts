import { z } from 'zod';
import type { CategoryPath } from '../../../engine/base.js';
import type { Judgement } from '../../../engine/evaluate.js';
import { storedAs } from '../../database/json-column.js';

export const MODEL_WARNINGS = storedAs(z.array(z.string())).column<readonly string[]>('Model.warnings');

export const MODEL_CATEGORY_PATH = storedAs(z.array(z.string())).column<CategoryPath>('ModelCategory.path');

export const EARLIER_MODEL_IDS = storedAs(z.array(z.int())).column<readonly number[]>(
  'ModelAlias.earlierIds',
);

/** A document is given by its id, and a category by its position in the model. */
const storedOutcome = z.object({
  document: z.int(),
  actual: z.array(z.int()),
  predicted: z.array(z.int()),
  suggestions: z.array(z.tuple([z.int(), z.number()])),
  probability: z.number().nullable(),
  rank: z.int().nullable(),
  logLoss: z.number().nullable(),
  routedTo: z.int().nullable(),
  wasTrainedOn: z.boolean(),
});

/** A model's categories are stored in rows of their own. */
export type HeldOutOutcomes = Pick<Judgement, 'outcomes' | 'holdOut'>;

export const HELD_OUT_OUTCOMES = storedAs(z.array(storedOutcome))
  .upgrade(
    z.object({
      outcomes: z.array(storedOutcome.extend({ product: z.int().optional() })),
      holdOut: z.object({ share: z.number(), foldCount: z.int() }).optional(),
    }),
    (outcomes) => ({ outcomes }),
  )
  .column<HeldOutOutcomes>('Evaluation.outcomes');
