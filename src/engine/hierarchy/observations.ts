import type { Layout } from './hierarchy.js';

/** A text that the router cannot place at all would otherwise cost as much as a flat model. */
export const MAX_GROUPS_IN_PLAY = 4;
export const NO_VERDICT = -1;

/** What the SVMs say of a matrix's rows, in flat arrays so that thousands pass between threads at once. */
export interface Observations {
  /** Those of row r start at r · `routerStride`. */
  readonly routerMargins: Float32Array;
  readonly routerStride: number;
  /**
   * Rows × MAX_GROUPS_IN_PLAY: where the verdict of each group in play starts, the router's first choice first.
   * A row with no features has none.
   */
  readonly verdictStarts: Int32Array;
  /**
   * A verdict is: group · each member's own margin · each member's log likelihood · number of finalists ·
   * the finalists · their pairs' margins.
   * Finalists are positions among the group's members, ascending. Their pairs come in `pairIndex` order.
   */
  readonly verdicts: Float32Array;
}

/** The router's first choice for a row, or NO_VERDICT. */
export function firstGroup({ verdictStarts, verdicts }: Observations, row: number): number {
  const start = verdictStarts[row * MAX_GROUPS_IN_PLAY];
  return start === NO_VERDICT ? NO_VERDICT : verdicts[start] | 0;
}

export function groupsInPlay({ verdictStarts, verdicts }: Observations, row: number): number[] {
  return Array.from(verdictStarts.subarray(row * MAX_GROUPS_IN_PLAY, (row + 1) * MAX_GROUPS_IN_PLAY))
    .filter((start) => start !== NO_VERDICT)
    .map((start) => verdicts[start]);
}

/** One verdict at a time. The `…At` fields are positions in `numbers`. */
export class Verdict {
  numbers: Float32Array = new Float32Array(0);
  group = 0;
  finalistCount = 0;
  ownMarginsAt = 0;
  likelihoodsAt = 0;
  pairMarginsAt = 0;
  private finalistsAt = 0;

  constructor(private readonly layout: Layout) {}

  /** Turns to the verdict of a row's nth group in play, or returns false if it has none. */
  open({ verdictStarts, verdicts }: Observations, row: number, nth: number): boolean {
    const start = nth < MAX_GROUPS_IN_PLAY ? verdictStarts[row * MAX_GROUPS_IN_PLAY + nth] : NO_VERDICT;
    if (start === NO_VERDICT) return false;
    this.numbers = verdicts;
    this.group = verdicts[start] | 0;
    this.ownMarginsAt = start + 1;
    const memberCount = this.layout.groups[this.group].length;
    this.likelihoodsAt = this.ownMarginsAt + memberCount;
    this.finalistsAt = this.likelihoodsAt + memberCount + 1;
    this.finalistCount = verdicts[this.finalistsAt - 1] | 0;
    this.pairMarginsAt = this.finalistsAt + this.finalistCount;
    return true;
  }

  /** A finalist's position among the group's members. */
  member(finalist: number): number {
    return this.numbers[this.finalistsAt + finalist] | 0;
  }
}
