import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Settings } from '../settings/fields.js';
import { ABSENT, findFingerprint, fingerprintSlots, touchSlot } from '../text/fingerprint-index.js';
import { Scanner } from '../text/scanner.js';
import type { TermResolver } from '../text/terms.js';
import type { TermCollector } from './terms/term-collector.js';
import type { FeatureSpace } from './vectorizer.js';

/** Maps a term's fingerprint to its id, and its id to its text. */
export interface TermTable {
  /** A table for `findFingerprint`, stored as it is used so that loading rebuilds nothing. */
  readonly slots: Int32Array;
  /** One term a line, deflated: only analysts read them. */
  readonly spellings: Uint8Array;
}

/** A model's terms, most frequent first. A term's id is its position. */
export interface Vocabulary extends TermTable, FeatureSpace {
  readonly kinds: Uint8Array;
  readonly documentFrequencies: Int32Array;
}

/** The table of the collector's terms `kept`, numbered in that order. */
export function buildTermTable(scanner: Scanner, collector: TermCollector, kept: Int32Array): TermTable {
  const { index, kinds, sources, extents } = collector;
  // In the order of the scan, the terms of one word come together, so that a long word is taken apart only once.
  const lines = new Array<string>(kept.length);
  const places = new Int32Array(kinds.length).fill(ABSENT);
  kept.forEach((term, id) => (places[term] = id));
  places.forEach((id, term) => {
    if (id !== ABSENT)
      lines[id] = scanner.spellTerm(kinds.items[term], sources.items[term], extents.items[term]);
  });
  return {
    slots: fingerprintSlots(
      kept.map((term) => index.highs.items[term]),
      kept.map((term) => index.lows.items[term]),
    ),
    spellings: new Uint8Array(deflateRawSync(lines.join('\n'), { level: 1 })),
  };
}

const spelled = new WeakMap<Uint8Array, readonly string[]>();

export function spellTerms({ spellings }: TermTable): readonly string[] {
  const lines = spelled.get(spellings) ?? inflateRawSync(spellings).toString().split('\n');
  spelled.set(spellings, lines);
  return lines;
}

export class TermFinder implements TermResolver {
  private touched = 0;

  constructor(readonly slots: Int32Array) {}

  resolve(high: number, low: number): number {
    return findFingerprint(this.slots, high, low);
  }

  expect(low: number): void {
    this.touched ^= touchSlot(this.slots, low);
  }
}

/** The part of a model that turns texts into vectors. */
export interface FeatureModel {
  readonly settings: Settings;
  readonly tokenizerVersion: number;
  readonly vocabulary: Vocabulary;
}

/** A scanner that reads texts the way the model's training texts were read, and finds only the model's terms. */
export function scannerOf({ settings, tokenizerVersion, vocabulary }: FeatureModel): Scanner {
  return new Scanner(settings, tokenizerVersion, new TermFinder(vocabulary.slots));
}
