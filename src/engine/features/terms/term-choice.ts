import { countOccurrences, sharedFloats, sharedInts } from '../../base/number-lists.js';
import { ABSENT } from '../../text/fingerprint-index.js';
import type { ScannedTexts } from '../../text/scanner.js';
import { PHRASE } from '../../text/terms.js';
import { DocumentCounter } from './term-counter.js';

/** Most phrases occur once. They would double the model, and add nothing to its accuracy. */
export function isFrequentEnough(
  kind: number,
  documentFrequency: number,
  minPhraseFrequency: number,
): boolean {
  return documentFrequency >= (kind === PHRASE ? minPhraseFrequency : 1);
}

/**
 * Lists the terms worth keeping, most frequent first, so that the most used terms share cache lines. Ties go by first
 * appearance in `rows`, which makes the ids independent of the order in which the texts were scanned.
 * Terms of `nameRows` are kept even where no document has them.
 */
export function chooseTerms(
  texts: ScannedTexts,
  kinds: Int32Array,
  rows: Int32Array,
  nameRows: Int32Array,
  minPhraseFrequency: number,
): { kept: Int32Array; frequencies: Int32Array } {
  const counter = new DocumentCounter(texts, kinds.length);
  const frequencies = counter.add(rows).frequencies();
  const withNames = counter.add(nameRows).frequencies();
  const worthy = counter.terms
    .view()
    .filter(
      (term) =>
        withNames[term] > frequencies[term] ||
        isFrequentEnough(kinds[term], frequencies[term], minPhraseFrequency),
    );
  const kept = sortByFrequency(worthy, frequencies, rows.length);
  return { kept, frequencies: kept.map((term) => frequencies[term]) };
}

/** A counting sort, highest first, that keeps ties in their order. */
function sortByFrequency(terms: Int32Array, frequencies: Int32Array, highest: number): Int32Array {
  const next = countOccurrences(
    terms.map((term) => frequencies[term]),
    highest + 1,
  );
  let position = 0;
  for (let frequency = highest; frequency >= 0; frequency--) {
    const count = next[frequency];
    next[frequency] = position;
    position += count;
  }
  const sorted = new Int32Array(terms.length);
  for (const term of terms) sorted[next[frequencies[term]]++] = term;
  return sorted;
}

/** The same texts with only the terms `kept`, numbered in that order, in memory that threads share. */
export function renumberTerms(texts: ScannedTexts, kept: Int32Array, termCount: number): ScannedTexts {
  const newIds = new Int32Array(termCount).fill(ABSENT);
  kept.forEach((term, id) => (newIds[term] = id));
  const [phrases, phraseStart] = renumberLists(texts.phrases, texts.phraseStart, newIds);
  const [letterTerms, letterStart] = renumberLists(texts.letterTerms, texts.letterStart, newIds);
  const [attributeTerms, attributeTermStart] = renumberLists(
    texts.attributeTerms,
    texts.attributeTermStart,
    newIds,
  );
  return {
    words: sharedInts(texts.words),
    values: sharedFloats(texts.values),
    wordStart: sharedInts(texts.wordStart),
    wordTerms: sharedInts(texts.wordTerms.map((term) => (term === ABSENT ? ABSENT : newIds[term]))),
    phrases,
    phraseStart,
    letterTerms,
    letterStart,
    attributeTerms,
    attributeTermStart,
    attributeWords: sharedInts(texts.attributeWords),
    attributeWordStart: sharedInts(texts.attributeWordStart),
  };
}

function renumberLists(terms: Int32Array, start: Int32Array, newIds: Int32Array): [Int32Array, Int32Array] {
  const newTerms = new Int32Array(terms.length);
  const newStart = sharedInts(start);
  let length = 0;
  for (let list = 1; list < start.length; list++) {
    for (let at = start[list - 1]; at < start[list]; at++) {
      const id = newIds[terms[at]];
      if (id !== ABSENT) newTerms[length++] = id;
    }
    newStart[list] = length;
  }
  return [sharedInts(newTerms.subarray(0, length)), newStart];
}
