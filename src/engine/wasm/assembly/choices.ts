// The loss of a conditional logit, with its gradient and Hessian. `learners/logit/choice-model.ts` describes the model.

/** Options less likely than this add nothing that matters to the curvature, and most options are. */
const NEGLIGIBLE_PROBABILITY: f64 = 1e-5;
/** Nor do options this far behind the best score add anything to the gradient. */
const NEGLIGIBLE_SCORE: f64 = -20;

@inline
function add(address: usize, value: f64): void {
  store<f64>(address, load<f64>(address) + value);
}

/** Adds `factor` times the outer product of `vector` to the lower triangle of `hessian`. */
@inline
function addOuterProduct(hessian: usize, vector: usize, size: usize, factor: f64): void {
  for (let row: usize = 0; row < size; row++) {
    const scaled = factor * load<f64>(vector + (row << 3));
    const line = hessian + ((row * size) << 3);
    for (let column: usize = 0; column <= row << 3; column += 8) add(line + column, scaled * load<f64>(vector + column));
  }
}

/** Fills `scores` with each option's, and returns the best. */
@inline
function scoreOptions(options: usize, optionCount: usize, size: usize, weights: usize, scores: usize): f64 {
  let best = -Infinity;
  for (let option: usize = 0; option < optionCount; option++) {
    let score: f64 = 0;
    for (let signal: usize = 0; signal < size; signal++, options += 4)
      score += load<f64>(weights + (signal << 3)) * <f64>load<f32>(options);
    store<f64>(scores + (option << 3), score);
    best = score > best ? score : best;
  }
  return best;
}

/** Adds one choice to the gradient and the Hessian, and returns its loss. */
function expandChoice(
  options: usize,
  optionCount: usize,
  chosen: usize,
  count: f64,
  size: usize,
  weights: usize,
  gradient: usize,
  scratch: usize,
): f64 {
  const hessian = gradient + (size << 3);
  const mean = scratch;
  const own = mean + (size << 3);
  const scores = own + (size << 3);
  const best = scoreOptions(options, optionCount, size, weights, scores);
  const chosenScore = load<f64>(scores + (chosen << 3));
  let total: f64 = 0;
  for (let at = scores; at < scores + (optionCount << 3); at += 8) {
    const lag = load<f64>(at) - best;
    const odds = lag < NEGLIGIBLE_SCORE ? 0 : Math.exp(lag);
    store<f64>(at, odds);
    total += odds;
  }
  for (let at: usize = 0; at < size << 3; at += 8) store<f64>(mean + at, 0);
  for (let option: usize = 0; option < optionCount; option++) {
    const probability = load<f64>(scores + (option << 3)) / total;
    if (probability == 0) continue;
    for (let signal: usize = 0; signal < size; signal++) {
      const value = <f64>load<f32>(options + ((option * size + signal) << 2));
      store<f64>(own + (signal << 3), value);
      add(mean + (signal << 3), probability * value);
    }
    if (probability >= NEGLIGIBLE_PROBABILITY) addOuterProduct(hessian, own, size, count * probability);
  }
  for (let signal: usize = 0; signal < size; signal++) {
    const value = <f64>load<f32>(options + ((chosen * size + signal) << 2));
    add(gradient + (signal << 3), count * (load<f64>(mean + (signal << 3)) - value));
  }
  addOuterProduct(hessian, mean, size, -count);
  return count * (Math.log(total) + best - chosenScore);
}

/**
 * Returns the loss of all choices, and adds to `gradient` and to the Hessian that follows it. Weights and results are
 * doubles. `scratch` holds two doubles for each signal, and one for each option of the largest choice.
 */
export function expandChoices(
  signals: usize,
  start: usize,
  chosen: usize,
  counts: usize,
  choiceCount: usize,
  size: usize,
  weights: usize,
  gradient: usize,
  scratch: usize,
): f64 {
  let loss: f64 = 0;
  for (let at: usize = 0; at < choiceCount << 2; at += 4) {
    const first = load<usize>(start + at);
    const optionCount = load<usize>(start + at, 4) - first;
    const options = signals + ((first * size) << 2);
    const count = <f64>load<f32>(counts + at);
    loss += expandChoice(options, optionCount, load<usize>(chosen + at) - first, count, size, weights, gradient, scratch);
  }
  return loss;
}
