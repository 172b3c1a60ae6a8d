import { EngineError } from './errors.js';

/** Each limit keeps one thread's training under about 4 GB, or its time within hours. */
const LIMITS = {
  pairs: { most: 100_000, unit: 'SVMs in one expert' },
  kernelRows: { most: 100_000, unit: 'documents, each compared with all others' },
  sampledRows: { most: 5_000_000, unit: 'documents' },
  /** Counted before pruning, which keeps only a fraction of the weights. */
  sparseWeights: { most: 600_000_000, unit: 'weights' },
  denseValues: { most: 100_000_000, unit: 'numbers' },
};

/**
 * Refuses a training that is too large, as in "X needs 9 weights; the limit is 8. Try Y." A subject with a formatted
 * number can be a function, since the first formatting loads locale data.
 */
export function checkSize(
  limit: keyof typeof LIMITS,
  size: number,
  subject: string | (() => string),
  advice: string,
  field: string,
): void {
  const { most, unit } = LIMITS[limit];
  if (size <= most) return;
  throw new EngineError(
    'UNTRAINABLE',
    `${typeof subject === 'string' ? subject : subject()} needs ${size.toLocaleString('en')} ${unit}; the limit is ${most.toLocaleString('en')}. ${advice}`,
    field,
  );
}
