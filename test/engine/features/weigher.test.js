import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { vectorsOf } from '../../support/engine.js';

const termsOf = (vector, kind) =>
  Object.keys(vector)
    .filter((term) => term.startsWith(`${kind}:`))
    .map((term) => term.slice(kind.length + 1))
    .sort();

/** The textbook way: list each text's terms, count them, weigh them and scale each block. */
function plainVectors(texts) {
  const lists = texts.map((text) =>
    text.split(' ').flatMap((word) => {
      const padded = ` ${word} `;
      return [`WORD:${word}`, ...Array.from(word, (_, at) => `LETTERS:${padded.slice(at, at + 3)}`)];
    }),
  );
  return lists.map((list) => {
    const weigh = (term) =>
      Math.log10(list.filter((each) => each === term).length + 1) *
      Math.log10((Math.E * texts.length) / lists.filter((each) => each.includes(term)).length);
    const block = (kind, length) => {
      const terms = [...new Set(list)].filter((term) => term.startsWith(kind));
      const norm = Math.hypot(...terms.map(weigh));
      return terms.map((term) => [term, expect.closeTo((length * weigh(term)) / norm, 5)]);
    };
    return Object.fromEntries([...block('WORD', 0.6), ...block('LETTERS', 0.8)]);
  });
}

describe('a text’s vector', () => {
  it('equals the textbook one, however its words share n-grams', async () => {
    const word = fc.stringMatching(/^[ab]{1,7}$/);
    const text = fc.array(word, { minLength: 1, maxLength: 8 }).map((words) => words.join(' '));
    const settings = {
      wordNgrams: { min: 1, max: 1 },
      letterNgrams: { min: 3, max: 3 },
      firstWord: false,
      blockWeights: { words: 3, phrases: 1, letters: 4 },
    };
    await fc.assert(
      fc.asyncProperty(fc.array(text, { minLength: 2, maxLength: 6 }), async (texts) => {
        expect(await vectorsOf(texts, settings)).toEqual(plainVectors(texts));
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  it('holds words, recurring phrases, and letter n-grams with more lengths at the edges', async () => {
    const [vector] = await vectorsOf(['rode fiets nu', 'rode fiets']);
    expect(termsOf(vector, 'WORD')).toEqual(['fiets', 'nu', 'rode']);
    expect(termsOf(vector, 'PHRASE')).toEqual(['^rode', 'rode fiets']);
    const [alone] = await vectorsOf(['fiets', 'x']);
    expect(termsOf(alone, 'LETTERS')).toEqual([
      ' fi',
      ' fie',
      ' fiet',
      'ets ',
      'fiet',
      'iets',
      'iets ',
      'ts ',
    ]);
  });

  it('takes one to three letters of a script without spaces', async () => {
    const [vector] = await vectorsOf(['自転車', 'x']);
    expect(termsOf(vector, 'LETTERS')).toEqual(expect.arrayContaining(['自', '自転', '自転車', '車 ']));
  });

  it('counts a word of the title titleWeight times', async () => {
    const [vector] = await vectorsOf([{ title: 'sofa', description: 'grey' }, 'x'], { titleWeight: 3 });
    expect(vector['WORD:sofa'] / vector['WORD:grey']).toBeCloseTo(Math.log(4) / Math.log(2), 5);
  });

  it.each([
    ['vitamin c', 'vitamin d'],
    ['iphone 12', 'iphone 13'],
    ['pâte', 'pâté'],
  ])('tells %j from %j', async (one, other) => {
    const [first, second] = await vectorsOf([one, other]);
    expect(termsOf(first, 'WORD')).not.toEqual(termsOf(second, 'WORD'));
  });
});
