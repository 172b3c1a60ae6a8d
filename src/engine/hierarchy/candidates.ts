import { lab } from '../lab.js';
import { sigmoid } from '../multiclass/choice-model.js';
import { Coupler } from '../multiclass/coupling.js';
import { pairCount } from '../multiclass/pairs.js';
import type { Settings } from '../settings.js';
import type { Layout } from './hierarchy.js';
import { expertOutputLength } from './observer.js';

// A candidate's signals. Its score is their weighted sum.
const ROUTER_MARGIN = 0;
const LOG_COUPLED_PROBABILITY = 1;
const CATEGORY_MARGIN = 2;
const LOG_CATEGORY_SIZE = 3;
// A group out of play is one candidate, with signals of its own.
const UNASKED_ROUTER_MARGIN = 4;
const UNASKED = 5;
export const SIGNAL_COUNT = 6 + (lab.extra ? 2 : 0);

/** Near what large corpora settle on. They decide alone where no documents can be held out. */
export const USUAL_SIGNAL_WEIGHTS = [2.2, 0.6, 2, 0, 4, 0, 0, 0].slice(0, SIGNAL_COUNT);

/** A pair's log odds are `slope · margin + sizeTilt · log(first's size / second's size)`. */
export type PairSigmoid = readonly [slope: number, sizeTilt: number];

/** Reads an observation into the answers it allows, each with its signals. */
export class Candidates {
  /** The first `categoryCount` are categories, and the rest up to `count` are groups out of play. */
  readonly ids: Int32Array;
  /** Candidates × signals. */
  readonly signals: Float32Array;
  categoryCount = 0;
  count = 0;
  private readonly logSizes: Float64Array;
  private readonly isInPlay: Uint8Array;
  private readonly pairProbabilities: Float64Array;
  private readonly coupler: Coupler;

  constructor(
    private readonly layout: Layout,
    private readonly settings: Settings,
    private readonly pairSigmoid: PairSigmoid,
  ) {
    const largestGroup = Math.max(...layout.groups.map((members) => members.length));
    this.ids = new Int32Array(layout.categorySizes.length);
    this.signals = new Float32Array(this.ids.length * SIGNAL_COUNT);
    this.logSizes = logCategorySizes(layout);
    this.isInPlay = new Uint8Array(layout.groups.length);
    this.pairProbabilities = new Float64Array(pairCount(largestGroup));
    this.coupler = new Coupler(largestGroup);
  }

  /** Reads the observation that lies from `start` up to `end`. */
  read(observation: Float32Array, start: number, end: number): void {
    const { groups } = this.layout;
    const isDag = this.settings.multiclass === 'DAG';
    this.count = 0;
    this.isInPlay.fill(0);
    for (let at = start + groups.length; at < end;) {
      const group = observation[at++] | 0;
      const members = groups[group];
      this.isInPlay[group] = 1;
      if (isDag)
        this.addCategory(members[observation[at] | 0], observation[start + group], 0, observation[at + 1]);
      else this.addMembers(members, observation[start + group], observation, at);
      at += expertOutputLength(members.length, this.settings);
    }
    this.categoryCount = this.count;
    if (isDag) return;
    for (let group = 0; group < groups.length; group++) {
      if (this.isInPlay[group]) continue;
      const first = this.add(group);
      this.signals[first + UNASKED_ROUTER_MARGIN] = observation[start + group];
      this.signals[first + UNASKED] = 1;
    }
  }

  /** The position of the candidate that stands for a category of a group, or −1. */
  find(category: number, group: number): number {
    for (let at = 0; at < this.count; at++) {
      if (this.ids[at] === (at < this.categoryCount ? category : group)) return at;
    }
    return -1;
  }

  private addMembers(
    members: readonly number[],
    routerMargin: number,
    margins: Float32Array,
    start: number,
  ): void {
    const { logSizes, pairProbabilities } = this;
    const [slope, sizeTilt] = this.pairSigmoid;
    let pair = 0;
    for (let second = 1; second < members.length; second++) {
      for (let first = 0; first < second; first++, pair++) {
        const logSizeRatio = logSizes[members[first]] - logSizes[members[second]];
        pairProbabilities[pair] = sigmoid(slope * margins[start + pair] + sizeTilt * logSizeRatio);
      }
    }
    const coupled = this.coupler.couple(pairProbabilities, members.length);
    for (let member = 0; member < members.length; member++) {
      const ownMargin = this.settings.categoryMargins ? margins[start + pair + member] : 0;
      this.addCategory(members[member], routerMargin, Math.log(coupled[member]), ownMargin);
    }
  }

  private addCategory(category: number, routerMargin: number, logCoupled: number, ownMargin: number): void {
    const first = this.add(category);
    this.signals[first + ROUTER_MARGIN] = routerMargin;
    this.signals[first + LOG_COUPLED_PROBABILITY] = logCoupled;
    this.signals[first + CATEGORY_MARGIN] = ownMargin;
    this.signals[first + LOG_CATEGORY_SIZE] = this.logSizes[category];
    if (lab.extra) {
      this.signals[first + 6] = Math.max(ownMargin, -0.5);
      this.signals[first + 7] = Math.max(routerMargin, -0.3);
    }
  }

  /** Returns where the new candidate's signals start. */
  private add(id: number): number {
    const first = this.count * SIGNAL_COUNT;
    this.ids[this.count++] = id;
    for (let signal = 0; signal < SIGNAL_COUNT; signal++) this.signals[first + signal] = 0;
    return first;
  }
}

/** Relative to the mean size, so that weights fitted on part of the documents suit the model of all. */
export function logCategorySizes({ categorySizes }: Layout): Float64Array {
  const mean = categorySizes.reduce((sum, size) => sum + size + 1, 0) / categorySizes.length;
  return Float64Array.from(categorySizes, (size) => Math.log((size + 1) / mean));
}
