// What several commands' arguments have in common.
import { InvalidArgumentError } from 'commander';

export const LABELLED_FILE = 'labelled documents, as JSON Lines or CSV, gzipped or not';
export const LABELLED_OR_VECTOR_FILE =
  'labelled documents, as JSON Lines, CSV or LIBSVM vectors, gzipped or not';
export const SETTINGS_FILE = 'the API’s TrainingSettings, such as {"preset": "CLASSIC"}';
export const MODEL_FILE = 'a model file that `train` wrote';

/** An unset shell variable must not come to mean every interface, or the current folder. */
export function notEmpty(value: string): string {
  if (value.trim() !== '') return value;
  throw new InvalidArgumentError('It cannot be empty.');
}
