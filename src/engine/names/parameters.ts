import type { SparseRows } from '../features/matrix/sparse.js';
import type { Sigmoid } from '../learners/logit/choice-model.js';
import type { Matching } from './name-matcher.js';
import type { Readings } from './readings.js';

/** What a model with few labels keeps of its sample of texts. It holds no text. */
export interface Memory {
  /** The upper and the lower half of each text's key. */
  readonly keys: Int32Array;
  /** The same for the texts that were picked and left without a label, which are not picked again. */
  readonly skippedKeys?: Int32Array;
  readonly readings: Readings;
  /** Texts × categories. */
  readonly votes: SparseRows;
  /** The first texts are the labelled ones, and each has a row here. */
  readonly corrections: SparseRows;
  /** Turns the winner's log odds into calibrated ones. */
  readonly calibration: Sigmoid;
}

/** What a model needs in order to answer by name. The names' vectors are no part of it, since a tree may change. */
export interface NameParameters {
  readonly matching: Matching;
  /** By category of the model, as in `NamedCategory`. */
  readonly otherWords: readonly (readonly string[])[];
  /** Null for a model with machines. */
  readonly memory: Memory | null;
}

const HALF = 2 ** 24;

export const packKeys = (keys: readonly number[]): Int32Array =>
  Int32Array.from(keys.flatMap((key) => [Math.floor(key / HALF), key % HALF]));

export const unpackKeys = (halves: Int32Array): number[] =>
  Array.from({ length: halves.length / 2 }, (_, row) => halves[2 * row] * HALF + halves[2 * row + 1]);

export const rowsByKey = ({ keys }: Memory): Map<number, number> =>
  new Map(unpackKeys(keys).map((key, row) => [key, row]));
