// Turns scanned texts into the rows of a feature matrix. `features/weighting/weigher.ts` says how.
import { floatAt, intAt } from './arrays';
import { weighCount } from './host';
import { List, LIST_BYTES } from './list';
import { LARGEST_BASE, Tally, TALLY_BYTES } from './tally';
import { ABSENT } from './terms';

/** The addresses of the arrays of `ScannedTexts`. `values` is zero where there are none. */
@unmanaged
class Texts {
  words: usize;
  values: usize;
  wordStart: usize;
  phrases: usize;
  phraseStart: usize;
  wordTerms: usize;
  letterTerms: usize;
  letterStart: usize;
  attributeTerms: usize;
  attributeTermStart: usize;
  attributeWords: usize;
  attributeWordStart: usize;
}

@unmanaged
class Weighting {
  words: f64;
  phrases: f64;
  letters: f64;
  title: f64;
  attributes: f64;
  attributePairs: f64;
  hasUnitLength: f64;
  hasLetters: f64;
}

/** Three lists, one after another: the rows' starts, and their entries' indices and values. */
@unmanaged
class Rows {
  @inline get start(): List {
    return changetype<List>(this);
  }

  @inline get index(): List {
    return changetype<List>(changetype<usize>(this) + LIST_BYTES);
  }

  @inline get value(): List {
    return changetype<List>(changetype<usize>(this) + 2 * LIST_BYTES);
  }

  @inline get entryCount(): i32 {
    return this.index.length;
  }

  /** `add` does not check for room. */
  @inline reserve(entryCount: i32): void {
    this.index.reserve(entryCount);
    this.value.length = this.index.length;
    this.value.reserve(entryCount);
  }

  @inline add(index: i32, value: f64): void {
    const entry = this.index.length++;
    this.index.set(entry, index);
    this.value.set<f32>(entry, <f32>value);
  }

  @inline scale(first: i32, end: i32, factor: f64): void {
    const value = this.value;
    for (let at = first; at < end; at++) value.set<f32>(at, <f32>(<f64>value.floatAt(at) * factor));
  }

  @inline endRow(): void {
    this.start.push((this.value.length = this.index.length));
  }

  clear(): void {
    this.start.length = this.index.length = 0;
    this.endRow();
  }
}

export const direct = changetype<Rows>(memory.data(3 * LIST_BYTES, 4));
export const wordUses = changetype<Rows>(memory.data(3 * LIST_BYTES, 4));
export const wordFeatures = changetype<Rows>(memory.data(3 * LIST_BYTES, 4));
export const squaredNorms = changetype<List>(memory.data(LIST_BYTES, 4));

/** For each row of `wordFeatures`: the sum of its squares, and its word in the lexicon. */
const wordSquares = changetype<List>(memory.data(LIST_BYTES, 4));
const lexiconWords = changetype<List>(memory.data(LIST_BYTES, 4));
/** By the lexicon's word: its row of `wordFeatures` plus one, or zero. */
const wordRows = changetype<List>(memory.data(LIST_BYTES, 4));
const wordTally = changetype<Tally>(memory.data(TALLY_BYTES, 4));
const termTally = changetype<Tally>(memory.data(TALLY_BYTES, 4));
/** By term: `letterBase` + twice the slot of the text's first word that holds it, + 1 once that word is counted. */
const letterMarks = changetype<List>(memory.data(LIST_BYTES, 4));
let letterBase = 2;

/** Nearly every count is a small whole number, and a logarithm costs more than the rest of an entry. */
const TABLED_COUNTS = 32;
const countWeights = memory.data(8 * TABLED_COUNTS, 8);

let texts = changetype<Texts>(0);
let weighting = changetype<Weighting>(0);
let termWeights: usize = 0;
/** How many n-grams the text's distinct words hold in all. */
let letterCount = 0;

export function startWeigher(weights: usize, termCount: i32, settings: Weighting): void {
  termWeights = weights;
  weighting = settings;
  termTally.marks.padTo(termCount);
  if (settings.hasLetters) letterMarks.padTo(termCount);
  for (let count = 0; count < TABLED_COUNTS; count++) store<f64>(countWeights + (count << 3), weighCount(count));
}

@inline
function termWeight(term: i32): f64 {
  return floatAt(termWeights, term);
}

@inline
function countWeight(count: f32): f64 {
  const tabled = <i32>count & (TABLED_COUNTS - 1);
  return <f32>tabled == count ? load<f64>(countWeights + (tabled << 3)) : weighCount(count);
}

@inline
function tallyAll(tally: Tally, ids: usize, start: i32, end: i32, count: f64): void {
  for (let at = start; at < end; at++) tally.add(intAt(ids, at), <f32>count);
}

// Each of the following adds unscaled entries, and returns what they add to their block's sum of squares.

@inline
function addTerm(term: i32, count: f32): f64 {
  const weight = termWeight(term) * countWeight(count);
  if (weight != 0) direct.add(term, weight);
  return weight * weight;
}

function addWords(text: i32, usesAttributes: bool): f64 {
  const start = intAt(texts.wordStart, 2 * text);
  const titleEnd = intAt(texts.wordStart, 2 * text + 1);
  const end = intAt(texts.wordStart, 2 * text + 2);
  const firstAdded = intAt(texts.attributeWordStart, text);
  const addedEnd = usesAttributes ? intAt(texts.attributeWordStart, text + 1) : firstAdded;
  wordTally.reset(end - start + addedEnd - firstAdded);
  if (texts.values) {
    for (let at = start; at < end; at++) wordTally.add(intAt(texts.words, at), load<f32>(texts.values + (<usize>at << 2)));
  } else {
    tallyAll(wordTally, texts.words, start, titleEnd, weighting.title);
    tallyAll(wordTally, texts.words, titleEnd, end, 1);
  }
  tallyAll(wordTally, texts.attributeWords, firstAdded, addedEnd, 1);
  direct.reserve(wordTally.ids.length);
  let squares: f64 = 0;
  for (let slot = 0; slot < wordTally.ids.length; slot++) {
    const term = intAt(texts.wordTerms, wordTally.ids.at(slot));
    if (term != ABSENT) squares += addTerm(term, wordTally.counts.floatAt(slot));
  }
  return squares;
}

/** With `once`, a term counts once however often it was tallied. */
function addTalliedTerms(once: bool): f64 {
  direct.reserve(termTally.ids.length);
  let squares: f64 = 0;
  for (let slot = 0; slot < termTally.ids.length; slot++)
    squares += addTerm(termTally.ids.at(slot), once ? 1 : termTally.counts.floatAt(slot));
  return squares;
}

function addPhrases(text: i32): f64 {
  const start = intAt(texts.phraseStart, 2 * text);
  const titleEnd = intAt(texts.phraseStart, 2 * text + 1);
  const end = intAt(texts.phraseStart, 2 * text + 2);
  termTally.reset(end - start);
  tallyAll(termTally, texts.phrases, start, titleEnd, weighting.title);
  tallyAll(termTally, texts.phrases, titleEnd, end, 1);
  return addTalliedTerms(false);
}

function addWordRow(word: i32): void {
  const start = intAt(texts.letterStart, word);
  const end = intAt(texts.letterStart, word + 1);
  wordFeatures.reserve(end - start);
  let squares: f64 = 0;
  for (let at = start; at < end; at++) {
    const term = intAt(texts.letterTerms, at);
    const weight = termWeight(term);
    if (weight != 0) wordFeatures.add(term, weight);
    squares += weight * weight;
  }
  wordFeatures.endRow();
  wordSquares.push<f32>(<f32>squares);
  lexiconWords.push(word);
  wordRows.set(word, lexiconWords.length);
}

/** Adds an entry to `wordUses` for each distinct word of the text. */
function addWordUses(): f64 {
  wordUses.reserve(wordTally.ids.length);
  let squares: f64 = 0;
  for (let slot = 0; slot < wordTally.ids.length; slot++) {
    const word = wordTally.ids.at(slot);
    if (wordRows.at(word) == 0) addWordRow(word);
    const row = wordRows.at(word) - 1;
    const use = countWeight(wordTally.counts.floatAt(slot));
    wordUses.add(row, use);
    squares += use * use * <f64>wordSquares.floatAt(row);
    letterCount += wordFeatures.start.at(row + 1) - wordFeatures.start.at(row);
  }
  return squares;
}

/** Takes back what one word gave a shared n-gram, in the direct entries from `firstEntry` on. */
function takeBack(term: i32, wordSlot: i32, firstEntry: i32): f64 {
  const count = wordTally.counts.floatAt(wordSlot);
  const entry = firstEntry + termTally.add(term, count);
  if (entry == direct.entryCount) direct.add(term, 0);
  const given = termWeight(term) * countWeight(count);
  direct.value.set<f32>(entry, <f32>(<f64>direct.value.floatAt(entry) - given));
  return given * given;
}

/** Damped counts do not add up, so an n-gram that the text holds more than once gets a direct entry for the difference. */
function correctSharedLetters(firstUse: i32): f64 {
  const firstEntry = direct.entryCount;
  const marks = letterMarks.items;
  const terms = wordFeatures.index.items;
  const base = letterBase;
  termTally.reset(letterCount);
  direct.reserve(letterCount);
  let squares: f64 = 0;
  for (let slot = 0; slot < wordTally.ids.length; slot++) {
    const row = wordUses.index.at(firstUse + slot);
    for (let at = wordFeatures.start.at(row), end = wordFeatures.start.at(row + 1); at < end; at++) {
      const term = intAt(terms, at);
      const place = marks + (<usize>term << 2);
      const mark = load<i32>(place) - base;
      store<i32>(place, base + (mark < 0 ? 2 * slot : mark | 1));
      if (mark < 0) continue;
      if ((mark & 1) == 0) squares -= takeBack(term, mark >> 1, firstEntry);
      squares -= takeBack(term, slot, firstEntry);
    }
  }
  for (let slot = 0; slot < termTally.ids.length; slot++) {
    const due = termWeight(termTally.ids.at(slot)) * countWeight(termTally.counts.floatAt(slot));
    direct.value.set<f32>(firstEntry + slot, <f32>(<f64>direct.value.floatAt(firstEntry + slot) + due));
    squares += due * due;
  }
  letterBase += 2 * wordTally.ids.length;
  if (letterBase > LARGEST_BASE) {
    memory.fill(marks, 0, <usize>letterMarks.length << 2);
    letterBase = 2;
  }
  return squares;
}

/**
 * Adds one part of the attributes' terms as a block, and returns the sum of its squares. The text's blocks are not
 * scaled down to make room, so that words count the same with attributes and without.
 */
function addAttributes(part: i32, blockWeight: f64): f64 {
  const start = intAt(texts.attributeTermStart, part);
  const end = intAt(texts.attributeTermStart, part + 1);
  if (start == end) return 0;
  const firstEntry = direct.entryCount;
  termTally.reset(end - start);
  tallyAll(termTally, texts.attributeTerms, start, end, 1);
  const squares = addTalliedTerms(true);
  const scale = weighting.hasUnitLength && squares > 0 ? blockWeight / sqrt(squares) : blockWeight;
  direct.scale(firstEntry, direct.entryCount, scale);
  return scale * scale * squares;
}

@inline
function squareIfUsed(blockWeight: f64, blockSquares: f64): f64 {
  return blockSquares > 0 ? blockWeight * blockWeight : 0;
}

@inline
function blockScale(blockWeight: f64, blockSquares: f64, totalSquares: f64): f64 {
  if (!(blockSquares > 0 && blockWeight > 0)) return 0;
  return weighting.hasUnitLength ? blockWeight / sqrt(blockSquares * totalSquares) : 1;
}

/** Returns an upper bound on the row's entries, with those of its words. */
function addRow(text: i32, usesAttributes: bool): i32 {
  const firstWord = direct.entryCount;
  const ofWords = addWords(text, usesAttributes);
  const firstPhrase = direct.entryCount;
  const ofPhrases = addPhrases(text);
  const firstCorrection = direct.entryCount;
  const firstUse = wordUses.entryCount;
  letterCount = 0;
  const ofLetters = weighting.hasLetters ? addWordUses() + correctSharedLetters(firstUse) : 0;

  const total =
    squareIfUsed(weighting.words, ofWords) +
    squareIfUsed(weighting.phrases, ofPhrases) +
    squareIfUsed(weighting.letters, ofLetters);
  const wordScale = blockScale(weighting.words, ofWords, total);
  const phraseScale = blockScale(weighting.phrases, ofPhrases, total);
  const letterScale = blockScale(weighting.letters, ofLetters, total);
  direct.scale(firstWord, firstPhrase, wordScale);
  direct.scale(firstPhrase, firstCorrection, phraseScale);
  direct.scale(firstCorrection, direct.entryCount, letterScale);
  wordUses.scale(firstUse, wordUses.entryCount, letterScale);
  const ofAttributes = usesAttributes
    ? addAttributes(2 * text, weighting.attributes) + addAttributes(2 * text + 1, weighting.attributePairs)
    : 0;
  direct.endRow();
  wordUses.endRow();
  const ofText = weighting.hasUnitLength
    ? (total > 0 ? 1.0 : 0.0)
    : wordScale * ofWords + phraseScale * ofPhrases + letterScale * ofLetters;
  squaredNorms.push<f32>(<f32>(ofAttributes + ofText));
  return direct.entryCount - firstWord + letterCount;
}

/** Adds a row for each of the `count` texts listed at `rows`, and returns an upper bound on a row's entries. */
export function weighTexts(scanned: Texts, lexiconSize: i32, rows: usize, count: i32, firstBare: i32): i32 {
  texts = scanned;
  for (let at = 0; at < lexiconWords.length; at++) wordRows.set(lexiconWords.at(at), 0);
  lexiconWords.length = wordSquares.length = squaredNorms.length = 0;
  wordRows.padTo(lexiconSize);
  wordTally.marks.padTo(lexiconSize);
  direct.clear();
  wordUses.clear();
  wordFeatures.clear();
  // Reserved pages cost no memory until they are written, while growing step by step would leave copies behind.
  let wordCount = 0;
  let termCount = 0;
  for (let row = 0; row < count; row++) {
    const part = 2 * intAt(rows, row);
    wordCount += intAt(texts.wordStart, part + 2) - intAt(texts.wordStart, part);
    termCount += intAt(texts.phraseStart, part + 2) - intAt(texts.phraseStart, part);
    termCount += intAt(texts.attributeTermStart, part + 2) - intAt(texts.attributeTermStart, part);
  }
  direct.reserve((weighting.hasLetters ? 2 : 1) * wordCount + termCount);
  if (weighting.hasLetters) wordUses.reserve(wordCount);
  let longestRow = 0;
  for (let row = 0; row < count; row++) longestRow = max(longestRow, addRow(intAt(rows, row), row < firstBare));
  return longestRow;
}
