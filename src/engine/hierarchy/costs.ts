// C for each side of each SVM. The factors were chosen by cross-validation on eight public sets together.
import type { Settings } from '../settings.js';
import type { Costs } from '../svm/problem.js';

/** Classes of this many rows get `cost` as it is. Larger ones hold more noise to smooth over, smaller ones less. */
const USUAL_CLASS_SIZE = 120;
const CLASS_SIZE_EXPONENT = -1 / 4;
/** One class against all others is outnumbered. */
const POSITIVE_FACTOR = 2;
/** A pair is asked only about close calls, so it may follow its own rows more tightly. */
const PAIR_FACTOR = 4;

export function oneVsAllCosts(meanClassSize: number, { cost, adaptiveCosts }: Settings): Costs {
  if (!adaptiveCosts) return { positiveCost: cost, negativeCost: cost };
  const negativeCost = cost * (Math.max(meanClassSize, 1) / USUAL_CLASS_SIZE) ** CLASS_SIZE_EXPONENT;
  return { positiveCost: POSITIVE_FACTOR * negativeCost, negativeCost };
}

/** Errors are weighted by the square root of a pair's imbalance, or the larger side would win all close calls. */
export function pairCosts(
  positiveSize: number,
  negativeSize: number,
  { cost, adaptiveCosts }: Settings,
): Costs {
  if (!adaptiveCosts) return { positiveCost: cost, negativeCost: cost };
  const tilt = (Math.max(negativeSize, 1) / Math.max(positiveSize, 1)) ** (1 / 4);
  return { positiveCost: PAIR_FACTOR * cost * tilt, negativeCost: (PAIR_FACTOR * cost) / tilt };
}
