import { z } from 'zod';
import { storedAs } from '../../database/json-column.js';

export interface StoredSuggestion {
  readonly categoryId: number;
  readonly probability: number | null;
  /** Only where no examples stood behind the category. */
  readonly byName?: true;
}

const suggestion = z.object({
  categoryId: z.int(),
  probability: z.number().nullable(),
  byName: z.literal(true).optional(),
});

export const FALLBACK = storedAs(suggestion).column<StoredSuggestion>('Prediction.fallback');

export const SUGGESTIONS = storedAs(z.array(suggestion)).column<StoredSuggestion[]>('Prediction.suggestions');

export const ASSIGNED_CATEGORIES = storedAs(z.array(suggestion)).column<StoredSuggestion[]>(
  'Prediction.categories',
);

/** A count for each category id. */
export const CATEGORY_COUNTS = storedAs(z.record(z.string(), z.int())).column<Record<string, number>>(
  'ModelDay.categoryCounts',
);

export const WARNED_SIGNS = storedAs(z.array(z.string())).column<string[]>('ModelDay.warnedSigns');
