// Labelled files for training and testing: texts, or LIBSVM's vectors.
import { existsSync } from 'node:fs';
import { collect, type Documents, type TaxonomyCategory } from '../../engine/base.js';
import { kindOf, type Model } from '../../engine/model.js';
import type { TrainingSettings } from '../../engine/settings.js';
import type { Bytes } from '../../formats/streams/decode-text.js';
import type { InputFile } from '../../formats/documents/read-documents.js';
import type { KnownCategory } from '../../formats/base/category-ids.js';
import { FormatError } from '../../formats/base/errors.js';
import { detectLibsvm, readLabelList, readLibsvm } from '../../formats/libsvm/reader.js';
import { readDocumentsToTest, readDocumentsToTrain } from '../../formats/documents/labelled-files.js';
import { displayCount } from '../terminal/display.js';
import { inputBytes } from './input-files.js';

export const labelListOf = (file: string): string => `${file.replace(/\.gz$/, '')}.labels`;

async function readVectors(file: string, bytes: Bytes): Promise<Documents> {
  const listFile = labelListOf(file);
  return readLibsvm(
    bytes,
    existsSync(listFile) ? await readLabelList((await inputBytes(listFile)).bytes) : null,
  );
}

async function sortOut(input: InputFile): Promise<{ vectors: Bytes } | { texts: InputFile }> {
  if ('folder' in input.source) return { texts: input };
  const { isLibsvm, bytes } = await detectLibsvm(input.source);
  return isLibsvm ? { vectors: bytes } : { texts: { ...input, source: bytes } };
}

/** Vectors have no columns to show, so they are only checked and counted. */
export async function dryRunFile(
  file: string,
  input: InputFile,
  dryRunTexts: (input: InputFile) => Promise<void>,
): Promise<void> {
  const content = await sortOut(input);
  if ('texts' in content) return dryRunTexts(content.texts);
  const { length } = await collect(await readVectors(file, content.vectors));
  console.log(`${displayCount(length, 'document')} would be read as LIBSVM vectors.`);
}

export async function readTrainingFile(
  file: string,
  input: InputFile,
  settings: TrainingSettings,
  taxonomy?: readonly TaxonomyCategory[],
): Promise<{ documents: Documents; settings: TrainingSettings }> {
  const content = await sortOut(input);
  if (taxonomy && 'vectors' in content)
    throw new FormatError(
      'INVALID_INPUT',
      `${file} holds LIBSVM vectors, to which --taxonomy does not apply.`,
    );
  return 'vectors' in content
    ? { documents: await readVectors(file, content.vectors), settings: { ...settings, input: 'VECTORS' } }
    : { documents: await readDocumentsToTrain(content.texts, taxonomy), settings };
}

export async function readTestFile(
  file: string,
  input: InputFile,
  model: Pick<Model, 'settings'> &
    Partial<Pick<Model, 'attributeNames'>> & { categories: readonly KnownCategory[] },
): Promise<Documents> {
  const content = await sortOut({ ...input, learntAttributes: model.attributeNames });
  const paths = model.categories.map(({ path }) => path);
  if ('texts' in content)
    return readDocumentsToTest(content.texts, model.categories, kindOf(model.settings).usedLabels);
  if (model.settings.input === 'TEXT')
    throw new FormatError('INVALID_FILE', `${file} holds LIBSVM vectors, but the model was trained on text.`);
  if (
    !existsSync(labelListOf(file)) &&
    paths.some((path) => path.length > 1 || Number.isNaN(Number(path[0])))
  ) {
    const message = `The model’s categories have names, so ${file} needs its list of labels as ${labelListOf(file)}.`;
    throw new FormatError('INVALID_FILE', message);
  }
  return readVectors(file, content.vectors);
}
