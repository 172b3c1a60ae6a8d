import { describe, expect, it } from 'vitest';
import { encode, near, PLAIN, SIX } from '../../support/engine.js';

// "sofa" is in 2 of the 6 documents, once and three times. "lamp" is in 2, once each. "red" and "bike" are in 3.
describe('a weighting', () => {
  it.each([
    ['BOOLEAN', { sofa: 1, lamp: 1 }, { red: 1, bike: 1 }],
    ['FREQUENCY', { sofa: 3, lamp: 1 }, { red: 2, bike: 1 }],
    ['TF_IDF', { sofa: 1.43136, lamp: 0.47712 }, { red: 0.60206, bike: 0.30103 }],
    ['TFC', { sofa: 0.94868, lamp: 0.31623 }, { red: 0.89443, bike: 0.44721 }],
    ['LTC', { sofa: 0.89443, lamp: 0.44721 }, { red: 0.84574, bike: 0.5336 }],
    ['ENTROPY', { sofa: 0.41311, lamp: 0.18458 }, { red: 0.20026, bike: 0.11645 }],
  ])('%s follows its formula', async (weighting, sofas, bikes) => {
    expect(await encode(SIX, { ...PLAIN, weighting }, 'sofa sofa sofa lamp')).toEqual(near(sofas));
    expect(await encode(SIX, { ...PLAIN, weighting }, 'red red bike unknown')).toEqual(near(bikes));
  });

  it.each(['TFC', 'LTC'])('%s weighs a rare term above a common one', async (weighting) => {
    const vector = await encode(SIX, { ...PLAIN, weighting }, 'blue bike bell');
    expect(vector).toEqual(near({ blue: 0.68205, bike: 0.26385, bell: 0.68205 }));
  });

  it('counts a title’s words titleWeight times', async () => {
    const settings = { ...PLAIN, weighting: 'FREQUENCY', titleWeight: 2.5 };
    expect(await encode(SIX, settings, { title: 'red bike', description: 'red bell' })).toEqual({
      red: 3.5,
      bike: 2.5,
      bell: 1,
    });
  });

  it.each([
    ['BOOLEAN', 1],
    ['FREQUENCY', 3],
  ])('%s counts a letter n-gram over all the words that hold it', async (weighting, expected) => {
    const settings = { ...PLAIN, weighting, letterNgrams: { min: 2, max: 2 } };
    expect((await encode(SIX, settings, 'bike bell bell'))[' b']).toBe(expected);
  });

  it('takes a range of word n-grams', async () => {
    const settings = {
      ...PLAIN,
      weighting: 'BOOLEAN',
      wordNgrams: { min: 2, max: 3 },
      minPhraseFrequency: 1,
    };
    expect(await encode(SIX, settings, 'blue bike bell')).toEqual({
      'blue bike': 1,
      'bike bell': 1,
      'blue bike bell': 1,
    });
  });
});
