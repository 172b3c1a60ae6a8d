import { access, constants, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { FormatError } from '../formats/errors.js';

/** Checked first, so that no work is wasted and no input is overwritten. */
export async function checkDestination(flag: string, out: string, inputs: readonly string[]): Promise<void> {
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
