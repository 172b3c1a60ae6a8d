import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { access, constants, rename, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { FormatError } from '../../formats/base/errors.js';
import { isZip, SIGNATURE_LENGTH } from '../../formats/rows/unread-formats.js';
import { withScratchFolder } from '../../formats/streams/scratch-folder.js';
import { printWarnings } from '../terminal/display.js';

/** Checks that an output file can be written and is not an input. Call it first, so that no work is wasted. */
export async function checkDestination(flag: string, out: string, inputs: readonly string[]): Promise<void> {
  if (out === '-') throw new FormatError('INVALID_INPUT', `${flag} must name a file, not standard output.`);
  await access(dirname(out), constants.W_OK);
  const existing = await stat(out).catch(() => null);
  if (!existing) return;
  if (!existing.isFile())
    throw new FormatError('INVALID_INPUT', `${flag} must name a file, but ${out} is not one.`);
  for (const input of inputs) {
    const { dev, ino } = await stat(input);
    if (dev === existing.dev && ino === existing.ino) {
      throw new FormatError('INVALID_INPUT', `${flag} would overwrite ${input}. Choose another name.`);
    }
  }
}

/** Gives an existing file a free name beside its own, and returns that name. */
export async function moveAside(path: string): Promise<string | null> {
  if (!existsSync(path)) return null;
  let number = 1;
  while (existsSync(`${path}.${number}`)) number++;
  await rename(path, `${path}.${number}`);
  return `${path}.${number}`;
}

type Text = AsyncIterable<string | Uint8Array> | Iterable<string>;

/** Writes a file atomically, so that a reader never sees part of it. */
export function writeWhole(path: string, text: Text): Promise<void> {
  return withScratchFolder(dirname(path), async (folder) => {
    const draft = join(folder, basename(path));
    await pipeline(text, createWriteStream(draft));
    await rename(draft, path);
  });
}

/** What is written does not depend on the file's name, but what Excel makes of it does. */
async function misleadingName(path: string): Promise<string[]> {
  const isWorkbook = isZip(await buffer(createReadStream(path, { end: SIGNATURE_LENGTH })));
  if (isWorkbook && /\.[ct]sv$/i.test(path)) return [`${path} is an Excel workbook, so rename it to .xlsx.`];
  return !isWorkbook && /\.xlsx$/i.test(path) ? [`${path} is a text file, so rename it, as to .csv.`] : [];
}

/** Writes to the file that `--out` names. Writes to standard output if `--out` is missing or `-`. */
export async function writeOutput(
  out: string | undefined,
  text: Text,
  inputs: readonly string[] = [],
): Promise<void> {
  if (out === undefined || out === '-') return pipeline(text, process.stdout, { end: false });
  await checkDestination('--out', out, inputs);
  await writeWhole(out, text);
  printWarnings(await misleadingName(out));
}
