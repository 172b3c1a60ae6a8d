import type { CategoryPath } from '../engine/document.js';
import { FormatError } from './errors.js';
import { checkLimit, MAX_NAME_LENGTH } from './limits.js';

/** A name as it is stored: one line, single spaces, composed accents. */
export function tidyName(name: string): string {
  return name
    .toWellFormed()
    .normalize('NFC')
    .replace(/[\s\p{Cc}\u200b]+/gu, ' ')
    .trim();
}

export function cleanName(name: string, field: string): string {
  const tidied = tidyName(name);
  if (tidied === '') throw new FormatError('INVALID_INPUT', 'A name cannot be blank.', field);
  checkLimit('A name', tidied.length, 'characters', MAX_NAME_LENGTH, field);
  return tidied;
}

/** Names with the same key are one category. */
export function nameKey(name: string): string {
  return tidyName(name).toLowerCase();
}

/** No key holds a line break, so different paths never share a key. */
export function pathKey(path: CategoryPath): string {
  return path.map(nameKey).join('\n');
}

/** For people to read. Programs get paths as arrays, since a name may hold `>` itself. */
export function showPath(path: CategoryPath): string {
  return path.join(' > ');
}
