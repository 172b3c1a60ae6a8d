import { expect, it } from 'vitest';
import { inScreenWords } from '../../src/console/parts/screen-words.ts';

it.each([
  ['Name the column of ids with the parameter id.', 'Name the column of ids with “Read as: Id”.'],
  ['belowProbability must be above minProbability.', 'The upper probability must be above the lower one.'],
  [
    'Field "cots" is not defined by type "TrainingSettings". Did you mean "cost"?',
    'There is no setting "cots". Did you mean "cost"?',
  ],
  [
    'Value "DAGS" does not exist in "Multiclass" enum. Did you mean the enum value "DAG"?',
    'The setting cannot be "DAGS". Did you mean "DAG"?',
  ],
  ['Float cannot represent non numeric value: "much"', 'A setting that takes a number cannot be "much"'],
  [
    'Enum "Kernel" cannot represent non-string value: 1.',
    'A setting that takes a name in quotes cannot be 1.',
  ],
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
