import { CLOSED } from '../../../evaluation/placement.js';
import type { Wasm } from '../../../wasm/wasm.js';
import type { GroupLayout } from '../hierarchy/hierarchy.js';

const DOUBLE_BYTES = 8;

/** Which categories may be answers, arranged so that ranking a text need not visit them all. */
export class Openings {
  /** By group: whether any of its categories is open. */
  readonly isOpen: readonly boolean[];
  // `Openings` in `wasm/assembly/decider.ts` describes the following.
  private readonly standings: Int32Array;
  private readonly openShares: Float64Array;
  private readonly largestShares: Float64Array;
  private readonly merged: Int32Array;
  private readonly setRepresentatives: Int32Array;

  /** `shares` has each category's share of its group. */
  constructor({ groups }: GroupLayout, shares: Float64Array, representatives: Int32Array | null) {
    const sets = new Map<number, number>();
    representatives?.forEach((representative, category) => {
      if (representative !== category && representative !== CLOSED && !sets.has(representative))
        sets.set(representative, sets.size);
    });
    this.standings = new Int32Array(shares.length);
    [this.openShares, this.largestShares] = [0, 1].map(() => new Float64Array(groups.length));
    const merged: number[] = [];
    groups.forEach((members, group) => {
      for (const category of members) {
        const representative = representatives ? representatives[category] : category;
        const set = sets.get(representative);
        this.standings[category] = set === undefined ? representative : -2 - set;
        if (representative === CLOSED) continue;
        this.openShares[group] += shares[category];
        if (set === undefined)
          this.largestShares[group] = Math.max(this.largestShares[group], shares[category]);
        else merged.push(category, group);
      }
    });
    this.merged = Int32Array.from(merged);
    this.setRepresentatives = Int32Array.from(sets.keys());
    this.isOpen = Array.from(this.openShares, (share) => share > 0);
  }

  /** Returns the address of the copy. */
  copyInto(wasm: Wasm): number {
    const { merged, setRepresentatives, openShares } = this;
    return wasm.record(
      wasm.copyIn(this.standings),
      wasm.copyIn(openShares),
      wasm.copyIn(this.largestShares),
      wasm.copyIn(merged),
      merged.length / 2,
      wasm.copyIn(setRepresentatives),
      wasm.allocate(setRepresentatives.length * DOUBLE_BYTES),
      setRepresentatives.length,
      wasm.allocateZeroed(openShares.byteLength),
    );
  }
}
