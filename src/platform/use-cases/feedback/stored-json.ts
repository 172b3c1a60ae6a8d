import { z } from 'zod';
import { storedAs } from '../../database/json-column.js';
import type { Place } from '../listings/listing-state.js';

export const FEEDBACK_CATEGORY_IDS = storedAs(z.array(z.int())).column<readonly number[]>(
  'Feedback.categoryIds',
);

const place = z.object({
  categoryId: z.int().nullable(),
  filer: z.string().nullable(),
  certainty: z.int().nullable(),
  ruleId: z.int().nullable(),
  reviewReason: z.string().nullable(),
  reviewer: z.string().nullable(),
  reviewerName: z.string().nullable(),
  isHeld: z.boolean(),
});

export const FORMER_PLACE = storedAs(place).column<Place>('Feedback.formerPlace');

export const UNDO = storedAs(z.object({ place, textHash: z.string() })).column<{
  place: Place;
  textHash: string;
}>('Feedback.undo');
