import { FloatList, indices } from '../../../base/number-lists.js';
import type { FeatureMatrix } from '../../../features/matrix/sparse.js';
import { answerableRows } from '../../../features/vectorizer.js';
import { readerOf, type Bank } from '../../../learners/banks.js';
import { walkDag } from '../../../learners/multiclass/dag.js';
import { pairCount, pairIndex } from '../../../learners/multiclass/pairs.js';
import { mostVoted } from '../../../learners/multiclass/votes.js';
import type { BankReader, Margins } from '../../../learners/svm/bank-reader.js';
import type { Settings } from '../../../settings/fields.js';
import { WasmList } from '../../../wasm/wasm-list.js';
import { Wasm } from '../../../wasm/wasm.js';
import type { Hierarchy } from '../hierarchy/hierarchy.js';
import { NOT_ROUTED, type Observations } from './observations.js';

/** Bounds the memory for the margins of all pairs of a large group. */
const MOST_MARGINS_AT_ONCE = 2 ** 22;
const FIELD_BYTES = 4;

/** The addresses of what `wasm/assembly/observer.ts` needs to know about the rows that wait for experts. */
type Waiting = Record<'places' | 'placedRows' | 'masses' | 'outputStarts', number>;

type ExpertOutputs = Pick<Observations, 'outputStarts' | 'outputs' | 'maxGroupsInPlay'>;

const marginsIn = ({ values, stride }: Margins, at: number, count: number): Float32Array =>
  values.subarray(at * stride, at * stride + count);

/** Routes rows, and asks each expert about all its rows in one go, while its weights are in cache. */
export class Observer {
  private readonly reader: BankReader<Bank>;
  private readonly wasm = new Wasm();
  private readonly outputs = new FloatList();
  /** The sum of each row of the last matrix. */
  private masses: Float32Array = new Float32Array(0);

  constructor(
    private readonly hierarchy: Hierarchy,
    private readonly settings: Settings,
  ) {
    const { router, experts } = hierarchy;
    const banks = [router, ...experts.flatMap(({ pairs, categories }) => [pairs, categories])];
    this.reader = readerOf(banks.filter((bank) => bank !== null));
  }

  /** The result is valid until the next call. */
  observe(matrix: FeatureMatrix): Observations {
    this.reader.setMatrix(matrix);
    this.masses = this.reader.masses();
    const { values, stride } = this.marginsOf(this.hierarchy.router, 1, indices(this.masses.length));
    const rows = answerableRows(matrix, this.settings);
    return {
      rows,
      routerMargins: values,
      routerStride: stride,
      ...this.askExperts({ values, stride }, rows),
    };
  }

  /** Observes some rows of the last matrix again, with only the groups in play that `isOpen` marks. */
  reroute(earlier: Observations, rows: Int32Array, isOpen: readonly boolean[]): Observations {
    const { routerMargins, routerStride: stride } = earlier;
    const values = routerMargins.map((margin, at) => (isOpen[at % stride] ? margin : -Infinity));
    return { ...earlier, rows, ...this.askExperts({ values, stride }, rows) };
  }

  /** For each row: the router's margin for the category's group, plus the category's own or its mean over its pairs. */
  marginsFor(matrix: FeatureMatrix, category: number): number[] {
    const { router, groups, experts } = this.hierarchy;
    const group = groups.findIndex((members) => members.includes(category));
    const { pairs, categories } = experts[group];
    const [member, memberCount] = [groups[group].indexOf(category), groups[group].length];
    const rows = indices(matrix.squaredNorms.length);
    this.reader.setMatrix(matrix);
    const routed = this.marginsOf(router, 1, rows);
    const own = this.marginsOf(categories, memberCount, rows);
    return Array.from(rows, (row) => {
      let sum = routed.values[row * routed.stride + group] + own.values[row * own.stride + member];
      if (categories || !pairs) return sum;
      this.reader.open(pairs, row);
      for (let other = 0; other < memberCount; other++) {
        if (other === member) continue;
        const margin = this.reader.margin(pairIndex(Math.min(member, other), Math.max(member, other)));
        sum += (member < other ? margin : -margin) / (memberCount - 1);
      }
      return sum;
    });
  }

  /** The margins of `count` machines, all zero where there is no bank. */
  private marginsOf(bank: Bank | null, count: number, rows: Int32Array): Margins {
    return bank
      ? this.reader.margins(bank, rows)
      : { values: new Float32Array(rows.length * count), stride: count };
  }

  private askExperts({ values, stride }: Margins, rows: Int32Array): ExpertOutputs {
    const { wasm, settings, masses } = this;
    const { groups, constants } = this.hierarchy;
    const { maxGroupsInPlay } = constants;
    const most = settings.routingMargin > 0 ? maxGroupsInPlay : 1;
    this.outputs.length = 0;
    return wasm.borrow(() => {
      const [chosen, places, placedRows] = [0, 1, 2].map(() => wasm.allocate(most * rows.byteLength));
      const starts = wasm.allocateZeroed((groups.length + 2) * FIELD_BYTES);
      wasm.borrow(() => {
        const [margins, list] = [wasm.copyIn(values), wasm.copyIn(rows)];
        const gap = settings.routingMargin;
        wasm.simd.routeRows(
          margins,
          stride,
          groups.length,
          list,
          rows.length,
          gap,
          most,
          maxGroupsInPlay,
          chosen,
          starts,
          places,
          placedRows,
        );
      });
      const groupStart = wasm.ints(starts, groups.length + 1).slice();
      const placeCount = masses.length * maxGroupsInPlay;
      const waiting = {
        places,
        placedRows,
        masses: wasm.copyIn(masses),
        outputStarts: wasm.allocate(placeCount * FIELD_BYTES),
      };
      wasm.ints(waiting.outputStarts, placeCount).fill(NOT_ROUTED);
      groups.forEach(({ length }, group) => {
        const step = Math.ceil(
          MOST_MARGINS_AT_ONCE / (settings.categoryMargins ? length : length + pairCount(length)),
        );
        for (let first = groupStart[group]; first < groupStart[group + 1]; first += step)
          wasm.borrow(() =>
            this.askExpert(group, waiting, first, Math.min(step, groupStart[group + 1] - first)),
          );
      });
      const outputStarts = wasm.ints(waiting.outputStarts, placeCount).slice();
      return { outputStarts, maxGroupsInPlay, outputs: this.outputs.view() };
    });
  }

  /** Adds the outputs for `count` of the waiting rows, from the `first` on. */
  private askExpert(group: number, waiting: Waiting, first: number, count: number): void {
    const { wasm, outputs, reader } = this;
    const { maxFinalists, finalistMargin } = this.hierarchy.constants;
    const { pairs, categories, logTotals } = this.hierarchy.experts[group];
    const memberCount = this.hierarchy.groups[group].length;
    const [places, placedRows] = [waiting.places, waiting.placedRows].map(
      (list) => list + first * FIELD_BYTES,
    );
    const rows = wasm.ints(placedRows, count).slice();
    const own = this.marginsOf(categories, memberCount, rows);
    const isDag = pairs !== null && this.settings.multiclass === 'DAG';
    const allPairs = pairs && !isDag && !categories ? reader.margins(pairs, rows) : null;
    const listsAll = allPairs !== null && this.settings.probabilities;
    const mostFinalists = listsAll ? memberCount : pairs && categories && !isDag ? maxFinalists : 1;

    const capacity = count * (2 + 2 * memberCount + mostFinalists + pairCount(mostFinalists));
    const added = new WasmList(wasm, wasm.record(wasm.allocate(capacity * FIELD_BYTES), 0, capacity));
    const expert = wasm.record(
      group,
      memberCount,
      listsAll ? 0 : mostFinalists,
      logTotals ? wasm.copyIn(logTotals) : 0,
      wasm.copyIn(own.values),
      own.stride,
      waiting.masses,
      waiting.outputStarts,
      outputs.length,
      wasm.allocate(mostFinalists * FIELD_BYTES),
    );
    const list = wasm.allocate(2 * rows.byteLength);
    const contestedCount = wasm.simd.addOutputs(
      expert,
      places,
      placedRows,
      count,
      finalistMargin,
      added.address,
      list,
    );
    const numbers = added.floats();
    const contested = wasm.ints(list, 2 * contestedCount);
    for (let nth = 0; pairs && nth < contested.length; nth += 2) {
      const at = contested[nth];
      const finalists = numbers.subarray(contested[nth + 1]);
      if (allPairs) finalists.set(marginsIn(allPairs, at, pairCount(memberCount)), 1 + memberCount);
      else this.askPairs(pairs, rows[at], finalists);
    }
    // Where the pairs name the one winner, it ends its output, and all outputs have the same length.
    for (let at = 0; (isDag || (allPairs && !listsAll)) && at < count; at++) {
      if (isDag) reader.open(pairs, rows[at]);
      numbers[((at + 1) * capacity) / count - 1] = allPairs
        ? mostVoted(marginsIn(allPairs, at, pairCount(memberCount)), memberCount)
        : walkDag(marginsIn(own, at, memberCount), (pair) => reader.margin(pair));
    }
    outputs.append(numbers, 0, numbers.length);
  }

  /** `finalists` starts with their number, the finalists and their pairs' margins. Without probabilities, their votes leave one. */
  private askPairs(pairs: Bank, row: number, finalists: Float32Array): void {
    const { reader } = this;
    const count = finalists[0];
    const scales = pairs.kind === 'LINEAR' ? pairs.scales : null;
    if (scales?.length !== 0) reader.open(pairs, row);
    for (let second = 1, at = 1 + count; second < count; second++) {
      for (let first = 0; first < second; first++, at++) {
        const pair = pairIndex(finalists[1 + first], finalists[1 + second]);
        if (!scales || (pair < scales.length && scales[pair] > 0)) finalists[at] = reader.margin(pair);
      }
    }
    if (!this.settings.probabilities)
      finalists.set([1, finalists[1 + mostVoted(finalists.subarray(1 + count), count)]]);
  }
}
