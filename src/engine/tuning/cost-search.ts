/** Accuracy changes slowly with C, and smaller steps would mostly follow noise. */
const STEP = 4;
const MOST_STEPS = 8;
const COST_RANGE = { lowest: 1e-6, highest: 1e9 };

/**
 * The C that scores best, among `start` and a step to either side. While the best lies on an edge, the grid grows
 * that way. A tie goes to the one nearer the start.
 */
export async function searchCost(start: number, score: (cost: number) => Promise<number>): Promise<number> {
  let best = { cost: start, score: await score(start) };
  for (const factor of [STEP, 1 / STEP]) {
    for (let step = 1; step <= MOST_STEPS; step++) {
      const cost = start * factor ** step;
      if (cost < COST_RANGE.lowest || cost > COST_RANGE.highest) break;
      const trial = { cost, score: await score(cost) };
      if (trial.score <= best.score) break;
      best = trial;
    }
  }
  return best.cost;
}
