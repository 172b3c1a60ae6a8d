import { normalized, showPath, tidyName, withoutVowelMarks, type CategoryPath } from '../../engine/base.js';
import { FormatError, quote } from './errors.js';
import { checkLimit, MAX_NAME_LENGTH } from './limits.js';

export function cleanName(name: string, field: string): string {
  const tidied = tidyName(name);
  if (tidied === '') throw new FormatError('INVALID_INPUT', 'A name cannot be blank.', field);
  checkLimit('A name', tidied.length, 'characters', MAX_NAME_LENGTH, field);
  return tidied;
}

/** Letters that Unicode does not take apart into a plain letter and an accent. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
};

/** The words of a text without case, accents and vowel marks, for searches and slugs. Other marks stay. */
export function plainWords(text: string): string[] {
  // Several times as fast, for most texts.
  if (!/[^ -&(-~\s]/.test(text)) return text.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const plain = withoutVowelMarks(normalized(text, 'NFKD'))
    .toLowerCase()
    .replace(/[\u0300-\u036f]|['’]/g, '')
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter]);
  return normalized(plain, 'NFC').match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
}

export function cleanLanguage(tag: string, field: string): string {
  try {
    return Intl.getCanonicalLocales(tag.trim().replaceAll('_', '-'))[0];
  } catch {
    throw new FormatError(
      'INVALID_INPUT',
      `${quote(tag)} is not a language tag, such as "nl" or "en-US".`,
      field,
    );
  }
}

const MOST_LISTED = 20;

/** Lists the first few of `count` names, for use in a message. */
export function listNames(names: readonly string[], count = names.length): string {
  const listed = names.slice(0, MOST_LISTED).map(quote);
  return listed.join(', ') + (count > listed.length ? ` and ${count - listed.length} more` : '');
}

export const listPaths = (paths: readonly CategoryPath[], count = paths.length): string =>
  listNames(paths.slice(0, MOST_LISTED).map(showPath), count);
