// The words by which searches and rules know a text. The search index stores them.
import { isUnspaced } from '../../engine/base.js';
import { plainWords } from '../../formats/base/names.js';

/** `plainWords` spells these out, and so joins them to the word before. */
const MARK_SIGNS = /[™℠]/g;
const MAY_BE_UNSPACED = /[\u0e00-\uffff]/;

/** Splits where a script without spaces meets another, as in "iphoneケース". A mark stays with its letter. */
export function byScript(word: string): string[] {
  if (!MAY_BE_UNSPACED.test(word)) return [word];
  const runs: string[] = [];
  for (const letter of word) {
    const last = runs.at(-1);
    if (last && (/\p{M}/u.test(letter) || isUnspaced(letter) === isUnspaced(last)))
      runs[runs.length - 1] += letter;
    else runs.push(letter);
  }
  return runs;
}

export const hasMarkSign = (text: string): boolean => text.search(MARK_SIGNS) >= 0;

export const withoutMarkSigns = (text: string): string => text.replace(MARK_SIGNS, ' ');

export function wholeWordsOf(text: string): string[] {
  return MAY_BE_UNSPACED.test(text) ? plainWords(withoutMarkSigns(text)).flatMap(byScript) : plainWords(text);
}
