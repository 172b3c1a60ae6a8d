// Turns texts into words and phrases. `ScannedTexts` in `text/scanner.ts` describes the lists.
import { highs, lows, readWords } from './lexicon';
import { List, LIST_BYTES } from './list';
import { PHRASE, queueTerm, resolveQueued } from './terms';
import { extendHigh, extendLow, HIGH_SEED, LOW_SEED } from './tokens';

export const words = changetype<List>(memory.data(LIST_BYTES, 4));
export const wordStart = changetype<List>(memory.data(LIST_BYTES, 4));
export const phrases = changetype<List>(memory.data(LIST_BYTES, 4));
export const phraseStart = changetype<List>(memory.data(LIST_BYTES, 4));

const PHRASE_SALT = 0x10000000;
const FIRST_WORD = -1;

let shortestPhrase = 0;
let longestPhrase = 0;
let marksFirstWord = false;

export function startScanner(shortest: i32, longest: i32, firstWord: bool): void {
  shortestPhrase = shortest;
  longestPhrase = longest;
  marksFirstWord = firstWord;
  clearTexts();
}

export function clearTexts(): void {
  words.length = wordStart.length = phrases.length = phraseStart.length = 0;
  wordStart.push(0);
  phraseStart.push(0);
}

/** Ends a part of a text, whose words are those from `start` up to `end`. */
export function closePart(start: i32, end: i32): void {
  for (let first = start; first < end && longestPhrase > 1; first++) {
    let high = extendHigh(HIGH_SEED + PHRASE_SALT, highs.at(words.at(first)));
    let low = extendLow(LOW_SEED - PHRASE_SALT, lows.at(words.at(first)));
    for (let length = 2; length <= longestPhrase && first + length <= end; length++) {
      const word = words.at(first + length - 1);
      high = extendHigh(high, highs.at(word));
      low = extendLow(low, lows.at(word));
      if (length >= shortestPhrase) queueTerm(high, low, first, length);
    }
  }
  resolveQueued(PHRASE, phrases);
  wordStart.push(end);
  phraseStart.push(phrases.length);
}

/** Appends a text whose title ends at `titleEnd`, and returns its number of words. */
export function scanText(text: usize, titleEnd: i32, end: i32): i32 {
  const first = words.length;
  readWords(text, 0, titleEnd, words);
  const firstOfBody = words.length;
  readWords(text, titleEnd, end, words);
  if (marksFirstWord && words.length > first) {
    const word = words.at(first);
    queueTerm(extendHigh(highs.at(word), FIRST_WORD), extendLow(lows.at(word), FIRST_WORD), first, FIRST_WORD);
  }
  closePart(first, firstOfBody);
  closePart(firstOfBody, words.length);
  return words.length - first;
}

/** Extends one half of a fingerprint with the words from `start` up to `end`. */
export function extendWithWords(half: i32, isHigh: bool, start: i32, end: i32): i32 {
  for (let at = start; at < end; at++)
    half = isHigh ? extendHigh(half, highs.at(words.at(at))) : extendLow(half, lows.at(words.at(at)));
  return half;
}
