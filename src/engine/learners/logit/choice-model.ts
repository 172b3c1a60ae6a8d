// A conditional logit: each option of a choice has a few signals, its score is their weighted sum, and its
// probability the softmax of the scores. With two options, one of them all zeros, this is a sigmoid fit.
import { FloatList, IntList } from '../../base/number-lists.js';
import { withWasm, type Wasm } from '../../wasm/wasm.js';
import { solvePositiveDefinite } from './cholesky.js';

const MAX_NEWTON_STEPS = 50;
const MAX_HALVINGS = 20;
/** Stops when a step promises less than this in total log likelihood. */
const SMALLEST_GAIN = 0.01;

/** A straight line from a score to log odds: `slope · score + offset`. */
export interface Sigmoid {
  readonly slope: number;
  readonly offset: number;
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** The data to fit: choices among options, each with the option that was right. */
export class Choices {
  /** Options × signals. */
  readonly signals = new FloatList();
  /** Choice c has the options from `start[c]` up to `start[c + 1]`. */
  readonly start = new IntList(0);
  /** The right option of each choice, counted from the first of all. */
  readonly chosen = new IntList();

  /** How many times each choice counts. */
  readonly counts = new FloatList();
  mostOptions = 2;

  constructor(readonly signalCount: number) {}

  /** `signals` is options × signals. */
  add(signals: ArrayLike<number>, optionCount: number, chosen: number, count = 1): void {
    const first = this.start.items[this.start.length - 1];
    this.signals.reserve(signals.length);
    this.signals.items.set(signals, this.signals.length);
    this.signals.length += signals.length;
    this.mostOptions = Math.max(this.mostOptions, optionCount);
    this.counts.push(count);
    this.chosen.push(first + chosen);
    this.start.push(first + optionCount);
  }

  /** An event whose log odds are the weighted sum of `signals`. */
  addEvent(signals: readonly number[], happened: boolean, count = 1): void {
    this.counts.push(count);
    const first = this.start.items[this.start.length - 1];
    for (const signal of signals) this.signals.push(signal);
    for (let at = 0; at < this.signalCount; at++) this.signals.push(0);
    this.chosen.push(happened ? first : first + 1);
    this.start.push(first + 2);
  }

  /** The same choices with one signal: each option's score under these weights. */
  scoredBy(weights: readonly number[]): Choices {
    const { signalCount } = this;
    const signals = this.signals.items;
    const scores = new FloatList();
    scores.reserve(this.signals.length / signalCount);
    for (let at = 0; at < this.signals.length;) {
      let score = 0;
      for (let signal = 0; signal < signalCount; signal++) score += weights[signal] * signals[at++];
      scores.items[scores.length++] = score;
    }
    return Object.assign(new Choices(1), this, { signalCount: 1, signals: scores });
  }
}

/** What is believed of the weights before any choice is seen: an independent normal distribution for each. */
export interface Prior {
  readonly means: readonly number[];
  readonly deviations: readonly number[];
}

interface Expansion {
  readonly loss: number;
  readonly gradient: Float64Array;
  readonly hessian: Float64Array;
}

const DOUBLE_BYTES = 8;

/** Gives the negative log posterior around any weights, to second order. */
function expander(wasm: Wasm, choices: Choices, prior: Prior): (weights: readonly number[]) => Expansion {
  const size = choices.signalCount;
  const [signals, start, chosen, counts] = [
    choices.signals,
    choices.start,
    choices.chosen,
    choices.counts,
  ].map((list) => wasm.copyIn(list.view()));
  const [weightSpace, sums, scratch] = [size, size + size * size, 2 * size + choices.mostOptions].map(
    (count) => wasm.allocate(count * DOUBLE_BYTES),
  );
  return (weights) => {
    wasm.doubles(weightSpace, size).set(weights);
    const result = wasm.doubles(sums, size + size * size).fill(0);
    let loss = wasm.simd.expandChoices(
      signals,
      start,
      chosen,
      counts,
      choices.chosen.length,
      size,
      weightSpace,
      sums,
      scratch,
    );
    const [gradient, hessian] = [result.slice(0, size), result.slice(size)];
    for (let signal = 0; signal < size; signal++) {
      const distance = weights[signal] - prior.means[signal];
      const precision = prior.deviations[signal] ** -2;
      loss += (precision * distance ** 2) / 2;
      gradient[signal] += precision * distance;
      hessian[signal * size + signal] += precision;
    }
    return { loss, gradient, hessian };
  };
}

/**
 * The most probable weights, by Newton's method with backtracking (as in Lin, Lin and Weng 2007). A Gaussian
 * prior keeps them finite on separable data, and near the prior's means where there are few choices to learn from.
 */
export function fitChoices(choices: Choices, prior: Prior): number[] {
  return withWasm((wasm) => minimize(expander(wasm, choices, prior), prior.means));
}

function minimize(expand: (weights: readonly number[]) => Expansion, start: readonly number[]): number[] {
  let weights = [...start];
  let current = expand(weights);
  for (let step = 0; step < MAX_NEWTON_STEPS; step++) {
    const direction = solvePositiveDefinite(current.hessian, current.gradient);
    const promisedGain =
      direction.reduce((sum, part, signal) => sum + part * current.gradient[signal], 0) / 2;
    if (!(promisedGain > SMALLEST_GAIN)) break;
    const before = current;
    for (let halvings = 0; halvings < MAX_HALVINGS && current === before; halvings++) {
      const trial = weights.map((weight, signal) => weight - direction[signal] / 2 ** halvings);
      const expansion = expand(trial);
      if (expansion.loss < current.loss) [weights, current] = [trial, expansion];
    }
    if (current === before) break;
  }
  return weights;
}
