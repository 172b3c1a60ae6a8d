import type { SparseVector } from '../features/sparse.js';
import { lab } from '../lab.js';
import { walkDag } from '../multiclass/dag.js';
import { pairCount } from '../multiclass/pairs.js';
import { FloatList } from '../number-lists.js';
import type { Settings } from '../settings.js';
import { LinearBankReader, type BankReader } from '../svm/bank-reader.js';
import type { Hierarchy } from './hierarchy.js';

/** A text that the router cannot place at all would otherwise cost as much as a flat model. */
const MAX_GROUPS_IN_PLAY = lab.play ?? 4;

/**
 * Routes a vector and asks the experts in play. What they say is an *observation*, a flat list of numbers, so
 * that thousands pass between threads at once: the router's margin for each group, and then for each group in
 * play, best first, its number and its expert's margins. A DAG expert gives its winner and that one's own margin.
 */
export class Observer {
  private readonly reader: BankReader;
  private readonly inPlay: number[] = [];

  constructor(
    private readonly hierarchy: Hierarchy,
    private readonly settings: Settings,
  ) {
    const { router, experts } = hierarchy;
    this.reader = new LinearBankReader(router ? [...experts, router] : experts);
  }

  observe(vector: SparseVector, out: FloatList): void {
    const { reader, hierarchy } = this;
    const start = out.length;
    reader.setVector(vector);
    if (hierarchy.router) {
      reader.open(hierarchy.experts.length);
      reader.appendMargins(out);
    } else {
      out.push(0);
    }
    for (const group of this.chooseGroups(out.items, start)) {
      out.push(group);
      reader.open(group);
      if (this.settings.multiclass === 'DAG') this.appendWinner(hierarchy.groups[group].length, out);
      else reader.appendMargins(out);
    }
  }

  private chooseGroups(margins: Float32Array, start: number): readonly number[] {
    const { inPlay } = this;
    const groupCount = this.hierarchy.groups.length;
    let best = -Infinity;
    for (let group = 0; group < groupCount; group++) best = Math.max(best, margins[start + group]);
    const lowest = best - this.settings.routingMargin;
    inPlay.length = 0;
    for (let group = 0; group < groupCount; group++) {
      if (margins[start + group] >= lowest) inPlay.push(group);
    }
    if (inPlay.length > 1) inPlay.sort((a, b) => margins[start + b] - margins[start + a]);
    inPlay.length = Math.min(inPlay.length, this.settings.routingMargin > 0 ? MAX_GROUPS_IN_PLAY : 1);
    return inPlay;
  }

  private appendWinner(memberCount: number, out: FloatList): void {
    const winner = walkDag(memberCount, (pair) => this.reader.margin(pair));
    out.push(winner);
    out.push(this.settings.categoryMargins ? this.reader.margin(pairCount(memberCount) + winner) : 0);
  }
}

/** How many numbers an expert adds to an observation. */
export function expertOutputLength(memberCount: number, { multiclass, categoryMargins }: Settings): number {
  if (multiclass === 'DAG') return 2;
  return pairCount(memberCount) + (categoryMargins ? memberCount : 0);
}
