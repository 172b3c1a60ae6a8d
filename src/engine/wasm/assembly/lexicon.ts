// The distinct words met so far, with their terms. `text/lexicon.ts` describes the lists.
import { allocate, reduceWord } from './host';
import { List, LIST_BYTES } from './list';
import { ABSENT, LETTERS, probe, queueTerm, resolveQueued, termOf, WORD } from './terms';
import { classOf, codePointAt, extendHigh, extendLow, HIGH_SEED, LOW_SEED, splitWords, TOKEN_FIELDS, tokens, unitsOf, UNSPACED } from './tokens';

export const forms = changetype<List>(memory.data(LIST_BYTES, 4));
export const formStart = changetype<List>(memory.data(LIST_BYTES, 4));
export const highs = changetype<List>(memory.data(LIST_BYTES, 4));
export const lows = changetype<List>(memory.data(LIST_BYTES, 4));
export const wordTerms = changetype<List>(memory.data(LIST_BYTES, 4));
export const letterTerms = changetype<List>(memory.data(LIST_BYTES, 4));
export const letterStart = changetype<List>(memory.data(LIST_BYTES, 4));
/** For each spelling: its fingerprint's halves, and the word that it is read as or ABSENT. */
export const spellings = changetype<List>(memory.data(LIST_BYTES, 4));
const SPELLING_FIELDS = 3;

const BLANK = 0x20;
/** Keeps an n-gram's fingerprint apart from that of a word with the same letters. */
const LETTERS_SALT = 0x20000000;
/** A letter n-gram's `extent` is its offset times this, plus its length. */
const EXTENT_RADIX = 16;
/** Longer words are codes or debris, and would flood the vocabulary with letter n-grams. */
const MAX_SPACED_LETTERS = 48;
const FIRST_SLOT_COUNT: usize = 8192;

/** The lengths of letter n-grams anywhere in a word, and of the n-grams that touch one of the word's ends. */
@unmanaged
class Lengths {
  min: i32;
  max: i32;
  edgeMin: i32;
  edgeMax: i32;
}

let spacedLengths = changetype<Lengths>(0);
let unspacedLengths = changetype<Lengths>(0);
let hasWordTerms = false;
let reducesWords = false;
/** Finds a spelling by its fingerprint. A slot holds the high half, and the word plus two. */
let slots: usize = 0;
let slotCount: usize = 0;

export function startLexicon(spaced: Lengths, unspaced: Lengths, wordsAreTerms: bool, reduces: bool): void {
  spacedLengths = spaced;
  unspacedLengths = unspaced;
  hasWordTerms = wordsAreTerms;
  reducesWords = reduces;
  formStart.push(0);
  letterStart.push(0);
  growSlots();
}

@inline
function place(high: i32, low: i32, word: i32): void {
  const slot = probe(slots, slotCount, high, low);
  store<i32>(slot, high);
  store<i32>(slot, word + 2, 4);
}

function growSlots(): void {
  slotCount = max(slotCount << 2, FIRST_SLOT_COUNT);
  slots = allocate(8 * <f64>slotCount);
  memory.fill(slots, 0, slotCount << 3);
  for (let at = 0; at < spellings.length; at += SPELLING_FIELDS)
    place(spellings.at(at), spellings.at(at + 1), spellings.at(at + 2));
}

function addLetterNgrams(word: i32, lengths: Lengths, letterCount: i32): void {
  const first = formStart.at(word);
  for (let offset = 0; offset < letterCount; offset++) {
    let high = HIGH_SEED + LETTERS_SALT;
    let low = LOW_SEED - LETTERS_SALT;
    for (let length = 1; length <= lengths.edgeMax && offset + length <= letterCount; length++) {
      const letter = forms.at(first + offset + length - 1);
      high = extendHigh(high, letter);
      low = extendLow(low, letter);
      const isAtEdge = offset == 0 || offset + length == letterCount;
      const isWanted = isAtEdge ? length >= lengths.edgeMin : length >= lengths.min && length <= lengths.max;
      if (isWanted && !(length == 1 && letter == BLANK)) queueTerm(high, low, word, offset * EXTENT_RADIX + length);
    }
  }
  resolveQueued(LETTERS, letterTerms);
}

/** Adds the word whose form is the text from `position` up to `end`, and returns its number. */
export function addWord(text: usize, position: i32, end: i32): i32 {
  const word = highs.length;
  const first = forms.length;
  let high = HIGH_SEED;
  let low = LOW_SEED;
  forms.push(BLANK);
  while (position < end) {
    const codePoint = codePointAt(text, position, end);
    position += unitsOf(codePoint);
    forms.push(codePoint);
    high = extendHigh(high, codePoint);
    low = extendLow(low, codePoint);
  }
  forms.push(BLANK);
  formStart.push(forms.length);
  highs.push(high);
  lows.push(low);
  wordTerms.push(hasWordTerms ? termOf(high, low, WORD, word, 0) : ABSENT);
  const letterCount = forms.length - first;
  if (classOf(forms.at(first + 1)) == UNSPACED) addLetterNgrams(word, unspacedLengths, letterCount);
  else addLetterNgrams(word, spacedLengths, min(letterCount, MAX_SPACED_LETTERS));
  letterStart.push(letterTerms.length);
  return word;
}

function addSpelling(text: usize, start: i32, end: i32, high: i32, low: i32): i32 {
  const word = reducesWords ? reduceWord(start, end) : addWord(text, start, end);
  spellings.push(high);
  spellings.push(low);
  spellings.push(word);
  place(high, low, word);
  if (2 * spellings.length > SPELLING_FIELDS * <i32>slotCount) growSlots();
  return word;
}

/** Adds the words of the text from `start` up to `end` to `found`, without stop words. */
export function readWords(text: usize, start: i32, end: i32, found: List): void {
  splitWords(text, start, end);
  for (let at = 0; at < tokens.length; at += TOKEN_FIELDS) {
    const high = tokens.at(at + 2);
    const low = tokens.at(at + 3);
    const known = load<i32>(probe(slots, slotCount, high, low), 4);
    const word = known != 0 ? known - 2 : addSpelling(text, tokens.at(at), tokens.at(at + 1), high, low);
    if (word != ABSENT) found.push(word);
  }
}
