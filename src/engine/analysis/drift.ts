// Whether a day's traffic differs from the training data by more than chance, and by enough to matter.
import { mean } from '../base/statistics.js';
import { readEvidence } from '../evaluation/evidence.js';
import { mergeSuggestions, type Placement } from '../evaluation/placement.js';
import { kindOf } from '../kinds/choose-kind.js';
import { givenDocuments, type Model } from '../model/model.js';
import { expectedUnknownShare } from './unknown-words.js';

export type DriftSign = 'LOW_CONFIDENCE' | 'UNKNOWN_WORDS' | 'CATEGORY_MIX';

export interface Drift {
  readonly sign: DriftSign;
  readonly message: string;
}

export interface TrafficProfile {
  /** The first suggestion's probability, or 0 where there is none. */
  readonly meanConfidence: number | null;
  readonly unknownWordShare: number | null;
  /** How many texts belong in each top-level category. */
  readonly mix: ReadonlyMap<string, number>;
}

/** No drift is reported for fewer texts than this. */
export const FEWEST_TEXTS = 50;
/** The drop in mean confidence that counts as drift. Probabilities are calibrated, so accuracy drops by about as much. */
const CONFIDENCE_DROP = 0.07;
const UNKNOWN_WORDS_RISE = 0.1;
/** The share of the texts that would have to change category to restore the mix of training. */
const MIX_SHIFT = 0.3;
/** The normal quantile for a one-sided test at 99%. */
const Z = 2.326;

export function expectedProfile(model: Model, { paths, representatives }: Placement): TrafficProfile {
  const kind = kindOf(model.settings);
  const confidences = readEvidence(model.evidence).rows.map(
    ({ suggestions }) =>
      mergeSuggestions(suggestions, (each) => representatives?.[each] ?? each, kind).at(0)?.[1] ?? 0,
  );
  const { categorySizes } = givenDocuments(model);
  const mix = new Map<string, number>();
  // A few labels, often picked for being odd, do not show the mix of the traffic.
  if (model.parameters)
    paths.forEach(([top], at) => mix.set(top, (mix.get(top) ?? 0) + (categorySizes.at(at) ?? 0)));
  return { meanConfidence: mean(confidences), unknownWordShare: expectedUnknownShare(model), mix };
}

/** What chance can add to a mean of `count` values from 0 to 1, whose variance is at most that of coin tosses. */
const chance = (share: number, count: number): number => Z * Math.sqrt((share * (1 - share)) / count);
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const total = (mix: TrafficProfile['mix']): number =>
  [...mix.values()].reduce((sum, count) => sum + count, 0);

/** The total variation distance, and what chance alone would make it on average. */
function mixShift(
  seen: TrafficProfile['mix'],
  expected: TrafficProfile['mix'],
): [shift: number, byChance: number] {
  const [seenCount, expectedCount] = [total(seen), total(expected)];
  let [overlap, byChance] = [0, 0];
  for (const [name, count] of expected) {
    const share = count / expectedCount;
    overlap += Math.min(share, (seen.get(name) ?? 0) / seenCount);
    byChance += Math.sqrt((share * (1 - share)) / (2 * Math.PI * seenCount));
  }
  return [1 - overlap, byChance];
}

export function findDrift(seen: TrafficProfile, textCount: number, expected: TrafficProfile): Drift[] {
  if (textCount < FEWEST_TEXTS) return [];
  const drifts: Drift[] = [];
  const [confidence, usualConfidence] = [seen.meanConfidence, expected.meanConfidence];
  if (confidence !== null && usualConfidence !== null) {
    const drop = usualConfidence - confidence;
    if (drop > CONFIDENCE_DROP && drop > chance(confidence, textCount)) {
      const message = `Mean confidence is ${percent(confidence)}, against ${percent(usualConfidence)} on held-out documents.`;
      drifts.push({ sign: 'LOW_CONFIDENCE', message });
    }
  }
  const [unknown, usualUnknown] = [seen.unknownWordShare, expected.unknownWordShare];
  if (unknown !== null && usualUnknown !== null) {
    const rise = unknown - usualUnknown;
    if (rise > UNKNOWN_WORDS_RISE && rise > chance(unknown, textCount)) {
      const message = `${percent(unknown)} of the words are unknown, where ${percent(usualUnknown)} was to be expected.`;
      drifts.push({ sign: 'UNKNOWN_WORDS', message });
    }
  }
  if (total(seen.mix) >= FEWEST_TEXTS && expected.mix.size > 0) {
    const [shift, byChance] = mixShift(seen.mix, expected.mix);
    if (shift - byChance > MIX_SHIFT) {
      const message = `The mix of top-level categories differs from that of training by ${percent(shift)}.`;
      drifts.push({ sign: 'CATEGORY_MIX', message });
    }
  }
  return drifts;
}
