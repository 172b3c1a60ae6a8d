import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { load } from '../engine/model-file.js';
import type { Model } from '../engine/model.js';
import { FormatError } from '../formats/errors.js';
import type { SizedBytes } from '../formats/sized-bytes.js';

/** The system's own error for reading a folder does not name it. */
async function sizeOfFile(path: string): Promise<number> {
  const stats = await stat(path);
  if (stats.isDirectory()) throw new FormatError('INVALID_FILE', `${path} is a folder, not a file.`);
  return stats.size;
}

/** Fails at once where the file is missing. It is opened only when its bytes are read. */
export async function inputFile(path: string): Promise<SizedBytes> {
  const bytes = { [Symbol.asyncIterator]: () => createReadStream(path)[Symbol.asyncIterator]() };
  return { size: await sizeOfFile(path), bytes };
}

export async function loadModel(path: string): Promise<Model> {
  await sizeOfFile(path);
  return load(path);
}
