import { expect, it } from 'vitest';
import { seededRandom } from '../../../../dist/engine/base/random.js';
import { trainWithDetails } from '../../../../dist/engine/tuning/train.js';
import { evaluate, train } from '../../../../dist/index.js';
import { ONE_THREAD } from '../../../support/engine.js';

/** Enough for one fold, so that the served machines go on from the draft that is measured. */
const DOCUMENT_COUNT = 15_000;

/** Each text has a word of its own, by which a model can learn its label by heart and nothing else. */
function randomlyLabelled() {
  const random = seededRandom(1);
  const draw = (count) => Math.floor(random() * count);
  return Array.from({ length: DOCUMENT_COUNT }, (_, at) => ({
    text: `item${at} common${draw(50)}`,
    attributes: at % 2 === 0 ? { code: `code${at}` } : undefined,
    labels: [[`Group ${draw(2)}`, `Category ${draw(2)}`]],
  }));
}

it('measures a draft that knows nothing of the held-out documents, and serves machines that know them all', async () => {
  const documents = randomlyLabelled();
  const { model, heldOut } = await trainWithDetails(documents, { preset: 'FAST' }, ONE_THREAD);
  expect(heldOut.holdOut).toEqual({ share: 0.2, foldCount: 1 });
  expect(Math.abs(model.evaluation.accuracy - 1 / 4)).toBeLessThan(0.03);
  const wereHeldOut = heldOut.outcomes.map(({ document }) => documents[document]);
  expect((await evaluate(model, wereHeldOut, ONE_THREAD)).accuracy).toBeGreaterThan(0.95);
});

it('misses every held-out document whose category has no other, and serves that category', async () => {
  const lone = Array.from({ length: 10 }, (_, at) => ({
    text: `rarity${at}`,
    labels: [['Rare', `Rarity${at}`]],
  }));
  const model = await train([...randomlyLabelled(), ...lone], { preset: 'FAST' }, ONE_THREAD);
  const tested = model.evaluation.categories.filter(({ path, support }) => path[0] === 'Rare' && support > 0);
  expect(tested.map(({ recall }) => recall)).toEqual([0, 0]);
  expect((await evaluate(model, lone, ONE_THREAD)).topAccuracies.at(-1)).toBe(1);
});
