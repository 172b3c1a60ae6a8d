import { FormatError } from './errors.js';

export const MAX_TEXT_LENGTH = 100_000;
export const MAX_NAME_LENGTH = 255;
export const MAX_PATH_DEPTH = 16;
export const MAX_CATEGORIES = 100_000;
export const MAX_DESCRIPTION_LENGTH = 2000;
export const MAX_SYNONYMS = 50;
export const MAX_LABELS = 100;
export const MAX_ATTRIBUTES = 100;
/** Of one listing's attribute names and values together. */
export const MAX_ATTRIBUTES_LENGTH = 10_000;
/** Room for the longest text with every character escaped, and for fields that go unread. */
export const MAX_ROW_LENGTH = 2_000_000;
/**
 * Excel's limit. Empty cells add nothing to a row's length, so only this limit stops a line of nothing but delimiters.
 */
export const MAX_COLUMNS = 16_384;

export const MAX_WORKBOOK_BYTES = 512 * 2 ** 20;

/** Refuses an amount above its limit, as in "The text has 9 characters; the limit is 8." */
export function checkLimit(
  subject: string,
  amount: number,
  unit: string,
  limit: number,
  field?: string,
): void {
  if (amount <= limit) return;
  throw new FormatError(
    'LIMIT_EXCEEDED',
    `${subject} has ${amount.toLocaleString('en')} ${unit}; the limit is ${limit.toLocaleString('en')}.`,
    field,
  );
}

/** Real text compresses less than this, even if every row is the same. */
export const MAX_PACKING_RATIO = 700;
const ANY_RATIO_BYTES = 32 * 2 ** 20;

/** Checks the compression ratio too, which exposes a decompression bomb long before it reaches the size limit. */
export function checkUnpackedSize(size: number, packedSize: number, limit: number): void {
  checkLimit('Unpacked, the file', size, 'or more bytes', limit);
  if (size > ANY_RATIO_BYTES)
    checkLimit('Unpacked, the file', Math.floor(size / packedSize), 'times its size', MAX_PACKING_RATIO);
}
