import { indices } from '../../base/number-lists.js';

/** C for errors on each side. */
export interface Costs {
  readonly positiveCost: number;
  readonly negativeCost: number;
}

/** One binary SVM, in terms of the classes of its problem's rows. */
export interface Machine extends Costs {
  /** Its position in the bank that it will be part of. */
  readonly id: number;
  readonly positive: readonly number[];
  /** The negative classes. By default, every class that is not positive. */
  readonly negative?: readonly number[];
}

/** Rows of a matrix, each with a class. A row may be listed several times. */
export interface ClassedRows {
  readonly rows: Int32Array;
  /** The class of each of `rows`, from 0 to `classCount` − 1. */
  readonly classes: Int32Array;
  readonly classCount: number;
}

/** Binary SVMs over the same rows. */
export interface Problem extends ClassedRows {
  /** The machines of a tile are solved in one pass, so they should use mostly the same rows. */
  readonly tiles: readonly (readonly Machine[])[];
  /** Asks for each machine's negative support vectors, where they fall short of the margin by more than this. */
  readonly reportSlack?: number;
  /** Each tile has the machines of the last in the same lanes, at no lower costs, and starts from their solution. */
  readonly isChain?: boolean;
  /** When the solver tests for convergence, it counts no row at a higher cost than this. */
  readonly largestCostInGap?: number;
  /**
   * Marks rows of the matrix. The linear solver first makes a draft of each machine without them, and then goes on with
   * all rows, which costs far less than solving twice.
   */
  readonly heldOut?: Uint8Array;
  /** The square of the constant feature whose weight is the bias. */
  readonly biasFeature?: number;
  /** Multiplies the setting `tolerance`. */
  readonly toleranceFactor?: number;
  /** Multiplies the setting `pruning`. */
  readonly pruningFactor?: number;
}

/** What a solver makes of a problem: parts to pack into a bank. */
export interface Solution<Part> {
  readonly parts: Part[];
  /** The same machines before they learnt the rows `heldOut`. Empty where the problem marks none. */
  readonly draftParts: Part[];
  readonly unconvergedCount: number;
  /** By machine id, where the problem asks: the matrix rows on the negative side that the machine finds hard. */
  readonly hardNegatives: Map<number, Int32Array>;
}

/** Each class's label for a machine: 1, −1, or 0 where it takes no part. */
export function classSigns({ positive, negative }: Machine, classCount: number): Int8Array {
  const signs = new Int8Array(classCount).fill(negative ? 0 : -1);
  for (const member of negative ?? []) signs[member] = -1;
  for (const member of positive) signs[member] = 1;
  return signs;
}

/** Six SIMD vectors of sums fit in registers beside the rest of the solver's inner loop. */
export const MAX_TILE_SIZE = 24;
export const LANES_PER_VECTOR = 4;

export const wholeVectors = (count: number): number => Math.ceil(count / LANES_PER_VECTOR) * LANES_PER_VECTOR;

/** Cuts machines into as few tiles as possible, of similar size. */
export function evenTiles(machines: readonly Machine[]): Machine[][] {
  const tileCount = Math.ceil(machines.length / MAX_TILE_SIZE);
  const size = wholeVectors(machines.length / tileCount);
  const tiles: Machine[][] = [];
  for (let first = 0; first < machines.length; first += size) tiles.push(machines.slice(first, first + size));
  return tiles;
}

export function negativesOf(machine: Machine, classCount: number): readonly number[] {
  if (machine.negative) return machine.negative;
  const signs = classSigns(machine, classCount);
  return [...signs.keys()].filter((member) => signs[member] < 0);
}

export function rowsByClass({ rows, classes, classCount }: ClassedRows): number[][] {
  const lists = Array.from({ length: classCount }, (): number[] => []);
  rows.forEach((row, at) => lists[classes[at]].push(row));
  return lists;
}

/** Each class's positions among the rows. */
export function positionsByClass(examples: ClassedRows): number[][] {
  return rowsByClass({ ...examples, rows: indices(examples.rows.length) });
}

/** A problem for each tile, with only the rows of the classes that take part in it. */
export function splitByTile(problem: Problem): Problem[] {
  const { rows, classes, classCount } = problem;
  const positionsOf = positionsByClass(problem);
  return problem.tiles.map((machines) => {
    const members = new Set(
      machines.flatMap((machine) => [...machine.positive, ...negativesOf(machine, classCount)]),
    );
    const listed = [...members].sort((a, b) => a - b).map((member) => positionsOf[member]);
    const positions = new Int32Array(([] as number[]).concat(...listed));
    return {
      ...problem,
      rows: positions.map((at) => rows[at]),
      classes: positions.map((at) => classes[at]),
      tiles: [machines],
    };
  });
}
