// Labelled files for training and testing: texts, or LIBSVM's vectors.
import { existsSync } from 'node:fs';
import type { CategoryPath, Documents } from '../engine/document.js';
import type { Settings, TrainingSettings } from '../engine/settings.js';
import { FormatError } from '../formats/errors.js';
import { detectLibsvm, readLabelList, readLibsvm } from '../formats/libsvm-reader.js';
import { readTestCorpus, readTrainingCorpus } from '../formats/read-corpus.js';
import { inputFile } from './input-files.js';

type Bytes = AsyncIterable<Uint8Array>;
type OnWarning = (warning: string) => void;

export const labelListOf = (file: string): string => `${file.replace(/\.gz$/, '')}.labels`;

async function readVectors(file: string, bytes: Bytes): Promise<Documents> {
  const listFile = labelListOf(file);
  return readLibsvm(
    bytes,
    existsSync(listFile) ? await readLabelList((await inputFile(listFile)).bytes) : null,
  );
}

export async function readTrainingFile(
  file: string,
  source: Bytes,
  settings: TrainingSettings,
  onWarning: OnWarning,
): Promise<{ documents: Documents; settings: TrainingSettings }> {
  const { isLibsvm, bytes } = await detectLibsvm(source);
  return isLibsvm
    ? { documents: await readVectors(file, bytes), settings: { ...settings, input: 'VECTORS' } }
    : { documents: await readTrainingCorpus(bytes, onWarning), settings };
}

export async function readTestFile(
  file: string,
  source: Bytes,
  model: { readonly settings: Settings; readonly categories: readonly { readonly path: CategoryPath }[] },
  onWarning: OnWarning,
): Promise<Documents> {
  const { isLibsvm, bytes } = await detectLibsvm(source);
  const paths = model.categories.map(({ path }) => path);
  if (!isLibsvm) return readTestCorpus(bytes, paths, onWarning, model.settings.multiLabel);
  if (model.settings.input === 'TEXT')
    throw new FormatError('INVALID_FILE', `${file} holds LIBSVM vectors, but the model was trained on text.`);
  if (
    !existsSync(labelListOf(file)) &&
    paths.some((path) => path.length > 1 || Number.isNaN(Number(path[0])))
  ) {
    const message = `The model’s categories have names, so ${file} needs its list of labels as ${labelListOf(file)}.`;
    throw new FormatError('INVALID_FILE', message);
  }
  return readVectors(file, bytes);
}
