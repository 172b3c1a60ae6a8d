import { pairCount } from '../../../learners/multiclass/pairs.js';
import type { Settings } from '../../../settings/fields.js';
import { Wasm } from '../../../wasm/wasm.js';
import type { GroupLayout } from '../hierarchy/hierarchy.js';
import type { PairSigmoid } from './calibration.js';
import type { Observations } from './observations.js';
import { SIGNAL_NAMES } from './signals.js';

const FIELD_BYTES = 4;
const DOUBLE_BYTES = 8;

/** A textbook expert gives one score for each category. Calibration may rescale those scores, but never reorder them. */
function isTextbook({ multiclass, categoryMargins, categoryLikelihoods }: Settings): boolean {
  return multiclass === 'ONE_VS_ALL' ? !categoryLikelihoods : !categoryMargins;
}

/**
 * Lists a row's candidates with their signals: each category of a group in play, and each other group as a whole.
 * `wasm/assembly/candidates.ts` works the signals out.
 */
export class Candidates {
  count = 0;
  private readonly addresses: { layout: number; ids: number; values: number; scratch: number };
  private observed: Observations | undefined;
  private observationMemory = 0;

  /** One `wasm` serves one list of candidates at a time. */
  constructor(
    layout: GroupLayout,
    settings: Settings,
    { slope, sizeTilt }: PairSigmoid,
    private readonly signalWeights: Float64Array | null,
    readonly wasm = new Wasm(),
  ) {
    const { groups, categorySizes, constants } = layout;
    const groupStart = new Int32Array(groups.length + 1);
    groups.forEach(({ length }, group) => (groupStart[group + 1] = groupStart[group] + length));
    const largestGroup = groups.reduce((largest, { length }) => Math.max(largest, length), 0);
    // Only where there are no category margins is every member a finalist.
    const mostFinalists = settings.categoryMargins
      ? Math.min(constants.maxFinalists, largestGroup)
      : largestGroup;
    const scratch = wasm.allocate(
      (mostFinalists * (mostFinalists + 1) + pairCount(mostFinalists)) * DOUBLE_BYTES,
    );
    const ids = wasm.allocate(categorySizes.length * FIELD_BYTES);
    const values = wasm.allocate(categorySizes.length * SIGNAL_NAMES.length * FIELD_BYTES);
    const { routerMarginFloor, categoryMarginFloor, logLikelihoodFloor } = constants;
    const record = wasm.record(
      groups.length,
      wasm.copyIn(groupStart),
      wasm.copyIn(Int32Array.from(groups.flat())),
      wasm.copyIn(logCategorySizes(layout)),
      wasm.copyIn(
        Float64Array.of(routerMarginFloor, categoryMarginFloor, logLikelihoodFloor, slope, sizeTilt),
      ),
      signalWeights ? wasm.copyIn(signalWeights) : 0,
      !settings.probabilities,
      isTextbook(settings),
      ids,
      values,
      wasm.allocateZeroed(groups.length),
    );
    this.addresses = { layout: record, ids, values, scratch };
  }

  /** How many of the candidates are categories. The rest are groups out of play. */
  get categoryCount(): number {
    return this.wasm.simd.categoryCount.value;
  }

  get ids(): Int32Array {
    return this.wasm.ints(this.addresses.ids, this.count);
  }

  /** With `signalWeights`, each candidate's score. Without, candidates × signals. */
  get values(): Float32Array | Float64Array {
    const { wasm, addresses, count } = this;
    return this.signalWeights
      ? wasm.doubles(addresses.values, count)
      : wasm.floats(addresses.values, count * SIGNAL_NAMES.length);
  }

  /** Hands the observations to the WebAssembly code, in place of the last ones and of all that was allocated since. */
  open(observations: Observations): void {
    if (this.observed === observations) return;
    const { wasm, addresses } = this;
    const { routerMargins, routerStride, outputStarts, maxGroupsInPlay, outputs } = observations;
    wasm.top = this.observationMemory ||= wasm.top;
    wasm.simd.useObservations(
      addresses.layout,
      wasm.record(
        wasm.copyIn(routerMargins),
        routerStride,
        wasm.copyIn(outputStarts),
        maxGroupsInPlay,
        wasm.copyIn(outputs),
        addresses.scratch,
      ),
    );
    this.observed = observations;
  }

  read(observations: Observations, row: number): void {
    this.open(observations);
    this.count = this.wasm.simd.listCandidates(row);
  }

  /** The position of the candidate that stands for a category of a group, or −1. */
  find(category: number, group: number): number {
    return this.wasm.simd.findCandidate(this.count, category, group);
  }
}

/** Relative to the mean size, so that weights fitted on part of the documents suit the model of all. */
export function logCategorySizes({ categorySizes }: GroupLayout): Float64Array {
  const mean = categorySizes.reduce((sum, size) => sum + size + 1, 0) / categorySizes.length;
  return Float64Array.from(categorySizes, (size) => Math.log((size + 1) / mean));
}
