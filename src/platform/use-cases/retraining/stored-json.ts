import { z } from 'zod';
import { storedAs } from '../../database/json-column.js';

export const RETRAINING_OUTCOMES = ['PROMOTED', 'WORSE', 'TOO_FEW_DOCUMENTS', 'ALIAS_MOVED'] as const;

const reportV1 = z.object({
  outcome: z.enum(RETRAINING_OUTCOMES),
  message: z.string(),
  baselineVersion: z.int(),
  /** Null if no version was trained. */
  candidateVersion: z.int().nullable(),
  /** Tells whether a later run would have the same data. */
  dataStamp: z.string().optional(),
  comparison: z
    .object({
      documentCount: z.int(),
      baselineAccuracy: z.number(),
      candidateAccuracy: z.number(),
      fixedCount: z.int(),
      brokenCount: z.int(),
      pValue: z.number(),
    })
    .nullable(),
});

export type RetrainingReport = z.infer<typeof reportV1>;

export const RETRAINING_REPORT = storedAs(reportV1).column<RetrainingReport>('Job.retraining');
