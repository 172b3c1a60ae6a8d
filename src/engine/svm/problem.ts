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
  /** Without it, every other class. */
  readonly negative?: readonly number[];
}

/** Binary SVMs over the same rows of a matrix. */
export interface Problem {
  readonly rows: Int32Array;
  /** The class of each of `rows`, from 0 to `classCount` − 1. */
  readonly classes: Int32Array;
  readonly classCount: number;
  /** The machines of a tile are solved in one pass, so they should use mostly the same rows. */
  readonly tiles: readonly (readonly Machine[])[];
  /** Asks for each machine's negative support vectors, where they fall short of the margin by more than this. */
  readonly reportSlack?: number;
  /** Multiplies the setting `pruning`. */
  readonly pruningFactor?: number;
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

/** Cuts machines into as few tiles as possible, of similar size. */
export function evenTiles(machines: readonly Machine[]): Machine[][] {
  const tileCount = Math.ceil(machines.length / MAX_TILE_SIZE);
  const size = Math.ceil(machines.length / tileCount / LANES_PER_VECTOR) * LANES_PER_VECTOR;
  const tiles: Machine[][] = [];
  for (let first = 0; first < machines.length; first += size) tiles.push(machines.slice(first, first + size));
  return tiles;
}
