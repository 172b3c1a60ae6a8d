import { wholeText, type TextInput } from '../base/document.js';
import { ABSENT, FingerprintIndex } from './fingerprint-index.js';
import { Scanner } from './scanner.js';
import type { TermResolver } from './terms.js';
import type { TextSettings } from './text-settings.js';
import { TOKENIZER_VERSION } from './tokenizer-versions.js';

export const EVERY_WORD: TextSettings = {
  input: 'TEXT',
  language: 'en',
  removeStopWords: false,
  stopWords: [],
  stemming: false,
  stemDictionary: [],
  wordNgrams: { min: 1, max: 1 },
  letterNgrams: { min: 0, max: 0 },
  firstWord: false,
  attributeWeight: 0,
};
export const NO_TERMS: TermResolver = { resolve: () => ABSENT, expect: () => undefined };

/** Finds every word of a text, and no terms. */
export const wordScanner = (): Scanner => new Scanner(EVERY_WORD, TOKENIZER_VERSION, NO_TERMS);

/** A number for each text, equal for texts with the same words, whatever a training's settings would make of them. */
export function textIdsOf(texts: readonly TextInput[]): Int32Array {
  const scanner = wordScanner();
  const index = new FingerprintIndex();
  return Int32Array.from(texts, (text) => {
    scanner.clear();
    scanner.add(wholeText(text));
    return index.intern(...scanner.fingerprintOf(0));
  });
}
