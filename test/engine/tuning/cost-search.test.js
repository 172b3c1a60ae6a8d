import { expect, it } from 'vitest';
import { searchCost } from '../../../dist/engine/tuning/cost-search.js';

it.each([2 ** -9, 2 ** -3, 2 ** 5])('extends its grid until it has passed a peak at %d', async (peak) => {
  expect(await searchCost(2 ** -3, async (cost) => -Math.abs(Math.log(cost / peak)))).toBe(peak);
});

it('stays where it starts when nothing is better', async () => {
  expect(await searchCost(0.5, async () => 7)).toBe(0.5);
});
