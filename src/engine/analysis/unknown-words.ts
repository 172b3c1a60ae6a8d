import { wholeText, type TextInput } from '../base/document.js';
import { TermFinder } from '../features/vocabulary.js';
import type { Model } from '../model/model.js';
import { ABSENT } from '../text/fingerprint-index.js';
import { Lexicon } from '../text/lexicon.js';
import { WORD } from '../text/terms.js';
import { Tokenizer } from '../text/tokenizer.js';

export interface WordCensus {
  /** The sum over the texts of each text's number of distinct words, without stop words. */
  readonly wordCount: number;
  readonly unknownCount: number;
  /** In how many texts each unknown word stands. */
  readonly unknown: ReadonlyMap<string, number>;
}

const hasWordTerms = ({ settings }: Model): boolean =>
  settings.input === 'TEXT' && settings.wordNgrams.min === 1;

/** Counts nothing for a model that has no single words among its terms. */
export function countWords(model: Model, texts: readonly TextInput[]): WordCensus {
  const wordsOnly = { ...model.settings, letterNgrams: { min: 0, max: 0 } };
  const lexicon = new Lexicon(wordsOnly, model.tokenizerVersion, new TermFinder(model.vocabulary.slots));
  const tokenizer = new Tokenizer(model.tokenizerVersion, model.settings.language);
  const unknown = new Map<string, number>();
  let [wordCount, unknownCount] = [0, 0];
  for (const text of hasWordTerms(model) ? texts : []) {
    const seen = new Set([ABSENT]);
    for (tokenizer.open(wholeText(text)); tokenizer.next();) {
      const word = lexicon.enter(tokenizer.word());
      if (seen.has(word)) continue;
      seen.add(word);
      wordCount++;
      if (lexicon.wordTerms.at(word) !== ABSENT) continue;
      unknownCount++;
      unknown.set(tokenizer.spelling(), (unknown.get(tokenizer.spelling()) ?? 0) + 1);
    }
  }
  return { wordCount, unknownCount, unknown };
}

/** By Good and Turing's estimate: as many words of a new text are unknown as were met only once in training. */
export function expectedUnknownShare(model: Model): number | null {
  const { kinds, documentFrequencies } = model.vocabulary;
  let [once, all] = [0, 0];
  for (let term = 0; term < kinds.length; term++) {
    if (kinds[term] !== WORD) continue;
    all += documentFrequencies[term];
    if (documentFrequencies[term] === 1) once++;
  }
  return hasWordTerms(model) && all > 0 ? once / all : null;
}
