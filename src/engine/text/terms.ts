/** Terms of one kind form a block, which is normalised on its own. A kind's number is its position here. */
export const TERM_KINDS = ['WORD', 'PHRASE', 'LETTERS', 'ATTRIBUTE'] as const;
export type TermKind = (typeof TERM_KINDS)[number];

export const WORD = 0;
export const PHRASE = 1;
export const LETTERS = 2;
export const ATTRIBUTE = 3;

/** A phrase's `extent` is its number of words. The term that marks a text's first word has this instead. */
export const FIRST_WORD = -1;

/** Gives terms their ids: training numbers each new term, and a model looks terms up in its vocabulary. */
export interface TermResolver {
  /** A table of `fingerprint-index.ts` that gives the same ids as `resolve`, for the scanner to search by itself. */
  readonly slots?: Int32Array;
  /**
   * The id of the term with this fingerprint, or ABSENT. `source` and `extent` say where its text can be
   * found, for `spellTerm`: building every term's string would cost more than the rest of the scan.
   */
  resolve(high: number, low: number, kind: number, source: number, extent: number): number;
  /** Prefetches a fingerprint's slot by its low half. Cache misses that overlap cost far less than one after another. */
  expect(low: number): void;
}
