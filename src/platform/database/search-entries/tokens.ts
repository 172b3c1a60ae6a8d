// What the full-text index holds of a text. Both databases get the same tokens, so both find the same listings. They are
// stored, so a change here needs a migration that makes them again.
import { isUnspaced, type TextParts } from '../../../engine/base.js';
import { withoutMarkup } from '../../../engine/inspect.js';
import { plainWords } from '../../../formats/base/names.js';
import { byScript, hasMarkSign, wholeWordsOf } from '../../base/whole-words.js';

/** A token is a word with one of these letters in front. */
export const IN_TITLE = 't';
export const IN_DESCRIPTION = 'd';
/** The token of a text with a word that was cut short, whose end is then missing from the index. */
export const HAS_LONG_WORD = 'long';

const LONGEST_WORD = 64;

/** A script without spaces is indexed by each letter with the next one. So the last item is a single letter. */
export const letterPairsOf = (run: string): string[] =>
  Array.from(run).map((letter, at, all) => letter + (all[at + 1] ?? ''));

export const shortened = (word: string): string =>
  word.length > LONGEST_WORD ? Array.from(word).slice(0, LONGEST_WORD).join('') : word;

/** The argument `search` looks for parts of the plain words, so the index has those too. */
function runsOf(given?: string | null): string[] {
  if (!given) return [];
  const text = withoutMarkup(given);
  return [...wholeWordsOf(text), ...(hasMarkSign(text) ? plainWords(text).flatMap(byScript) : [])];
}

/** A listing without a title has its `text` for one. The words of scripts with spaces are added to `words`. */
export function tokensOf(
  { title, text, description }: Omit<TextParts, 'attributes'>,
  words: Set<string>,
): string {
  const [tokens, seen] = [new Set<string>(), new Set<string>()];
  function add(runs: readonly string[], place: string): void {
    for (const run of runs) {
      const parts = isUnspaced(run) ? letterPairsOf(run) : [shortened(run)];
      if (!isUnspaced(run)) words.add(parts[0]);
      if (!isUnspaced(run) && parts[0] !== run) tokens.add(HAS_LONG_WORD);
      for (const part of parts) if (seen.size < seen.add(part).size) tokens.add(place + part);
    }
  }
  add(runsOf(title ?? text), IN_TITLE);
  add([...runsOf(title == null ? null : text), ...runsOf(description)], IN_DESCRIPTION);
  return [...tokens].join(' ');
}
