import { checkLimit, MAX_NAME_LENGTH } from '../formats/limits.js';
import { plainWords } from '../formats/names.js';

/** They hold only letters and digits, so none means anything special to SQL's LIKE. */
export function searchWords(search?: string | null): string[] {
  checkLimit('The search', search?.length ?? 0, 'characters', MAX_NAME_LENGTH, 'search');
  return plainWords(search ?? '');
}
