import { storable } from './document-fields.js';
import { checkLimit, MAX_DESCRIPTION_LENGTH, MAX_SYNONYMS } from './limits.js';
import { cleanName } from './names.js';

/** Null for a blank description. */
export function cleanDescription(description: string): string | null {
  checkLimit('The description', description.length, 'characters', MAX_DESCRIPTION_LENGTH, 'description');
  return storable(description).replace(/\r\n?/g, '\n').trim() || null;
}

/** Blank and repeated synonyms are left out. A file separates synonyms by `|`, so that becomes a space. */
export function cleanSynonyms(synonyms: readonly string[]): string[] {
  const given = synonyms.map((each) => each.replaceAll('|', ' ')).filter((each) => each.trim() !== '');
  checkLimit('A category', given.length, 'synonyms', MAX_SYNONYMS, 'synonyms');
  return [...new Set(given.map((each) => cleanName(each, 'synonyms')))];
}
