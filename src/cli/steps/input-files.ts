import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { load } from '../../formats/library.js';
import { modelFromBytes, type Model } from '../../engine/model.js';
import type { FileOptions, InputFile } from '../../formats/documents/read-documents.js';
import { ReadReport } from '../../formats/documents/read-report.js';
import { FormatError } from '../../formats/base/errors.js';
import { withProgress, type SizedBytes, type SizedSource } from '../../formats/streams/sources.js';
import { withProgressBar } from '../terminal/progress-bar.js';

/** Fails at once if the file is missing, but opens the file only when its bytes are read. */
export async function inputSource(path: string): Promise<SizedSource> {
  const stats = await stat(path);
  if (stats.isDirectory()) return { folder: path };
  return {
    size: stats.size,
    bytes: { [Symbol.asyncIterator]: () => createReadStream(path)[Symbol.asyncIterator]() },
  };
}

/** Refuses a folder by name, since the system's own error for reading a folder leaves the path out. */
export async function inputBytes(path: string): Promise<SizedBytes> {
  const source = await inputSource(path);
  if ('folder' in source) throw new FormatError('INVALID_FILE', `${path} is a folder, not a file.`);
  return source;
}

/** Refuses a pipe, which would look empty when read a second time. */
export async function checkRereadable(path: string): Promise<void> {
  const stats = await stat(path);
  if (!stats.isFile() && !stats.isDirectory())
    throw new FormatError(
      'INVALID_INPUT',
      `${path} must be read twice, but a pipe can be read only once. Save the input as a file.`,
    );
}

/** Prepares to read documents from a path or, without one, from standard input. */
export async function openInputFile(
  path: string | undefined,
  options: FileOptions,
  onProgress: (fraction: number) => void = () => undefined,
): Promise<InputFile> {
  const source = path === undefined ? process.stdin : withProgress(await inputSource(path), onProgress);
  return { source, options, report: new ReadReport() };
}

/** Without opening its encoder, for a command that has other work to do meanwhile. */
export async function readModel(path: string): Promise<Model> {
  await inputBytes(path);
  return modelFromBytes(await readFile(path), path);
}

export async function loadModel(path: string): Promise<Model> {
  await inputBytes(path);
  return withProgressBar((onProgress) => load(path, { onProgress }));
}

/** Where a command reads several files, a line number alone would not say which is at fault. */
export async function naming<Result>(file: string, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    const caveat =
      error.field === 'encoding'
        ? ' --encoding applies to the other files too, so if they differ, save each as UTF-8.'
        : '';
    throw new FormatError(error.code, `${file}: ${error.message}${caveat}`);
  }
}
