// Cuts a normalised text into words. `text/tokenizer.ts` says which characters have which class.
import { allocate, classifyCharacter } from './host';
import { List, LIST_BYTES } from './list';

const UNCLASSIFIED = 0;
const SEPARATOR = 1;
export const UNSPACED = 3;
const SYMBOL = 4;
const MARK = 5;
const CODE_POINT_COUNT = 0x110000;

// The same fingerprints as in `text/fingerprint.ts`.
export const HIGH_SEED = 0x2f6b1d53;
export const LOW_SEED = 0x71c94e07;

@inline
export function extendHigh(high: i32, value: i32): i32 {
  const mixed = (high ^ value) * 0x2c1b3c6d;
  return mixed ^ (mixed >>> 15);
}

@inline
export function extendLow(low: i32, value: i32): i32 {
  const mixed = (low ^ value) * 0x297a2d39;
  return mixed ^ (mixed >>> 13);
}

/** For each word: where it starts, where it ends, and the two halves of its fingerprint. */
export const tokens = changetype<List>(memory.data(LIST_BYTES, 4));
export const TOKEN_FIELDS = 4;

let classes: usize = 0;

/** `text/tokenizer.ts` calls this on an instance whose memory has not been used before, and so is zero. */
export function startTokenizer(): void {
  classes = allocate(CODE_POINT_COUNT);
}

@inline
export function classOf(codePoint: i32): i32 {
  if (load<u8>(classes + codePoint) == UNCLASSIFIED) store<u8>(classes + codePoint, classifyCharacter(codePoint));
  return load<u8>(classes + codePoint);
}

/** `text` is in UTF-16. A lone surrogate stands for itself. */
@inline
export function codePointAt(text: usize, position: i32, end: i32): i32 {
  const unit = <i32>load<u16>(text + (<usize>position << 1));
  if ((unit & 0xfc00) != 0xd800 || position + 1 == end) return unit;
  const next = <i32>load<u16>(text + (<usize>position << 1), 2);
  return (next & 0xfc00) == 0xdc00 ? 0x10000 + ((unit & 0x3ff) << 10) + (next & 0x3ff) : unit;
}

@inline
export function unitsOf(codePoint: i32): i32 {
  return codePoint > 0xffff ? 2 : 1;
}

/** Fills `tokens` with the words of the text from `position` up to `end`. */
export function splitWords(text: usize, position: i32, end: i32): void {
  tokens.length = 0;
  while (position < end) {
    const start = position;
    let codePoint = codePointAt(text, position, end);
    const wordClass = classOf(codePoint);
    position += unitsOf(codePoint);
    if (wordClass == SEPARATOR || wordClass == MARK) continue;
    let high = extendHigh(HIGH_SEED, codePoint);
    let low = extendLow(LOW_SEED, codePoint);
    for (; position < end; position += unitsOf(codePoint)) {
      codePoint = codePointAt(text, position, end);
      const found = classOf(codePoint);
      if (found != MARK && (found != wordClass || found == SYMBOL)) break;
      high = extendHigh(high, codePoint);
      low = extendLow(low, codePoint);
    }
    tokens.reserve(TOKEN_FIELDS);
    const at = tokens.length;
    tokens.set(at, start);
    tokens.set(at + 1, position);
    tokens.set(at + 2, high);
    tokens.set(at + 3, low);
    tokens.length = at + TOKEN_FIELDS;
  }
}
