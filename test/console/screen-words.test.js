import { expect, it } from 'vitest';
import { inScreenWords } from '../../src/console/parts/screen-words.ts';

it.each([
  ['Name the column of ids with the parameter id.', 'Name the column of ids with “Read as: Id”.'],
  ['belowProbability must be above minProbability.', 'The upper probability must be above the lower one.'],
  ['Name it with --label.', 'Name it with “Read as: Category”.'],
  ['If the first row is data, give --no-header.', 'If the first row is data, tick “The first row is data”.'],
  [
    `If "/" separates levels, give --level-separator '/'.`,
    'If "/" separates levels, type / under “Separator between levels”.',
  ],
  [
    'Set encoder to ENGLISH or, for other languages, to MULTILINGUAL.',
    'Under “Encoder” in the training form, choose English or, for other languages, Multilingual.',
  ],
  [
    '--fill names "--text", which is "a \\" --id".',
    '“Column to fill” names "--text", which is "a \\" --id".',
  ],
])('rewords %s', (message, shown) => {
  expect(inScreenWords(message)).toBe(shown);
});
