// The forms in which rules and filters compare an attribute's values.
import { nameKey, readPrice } from '../../engine/base.js';

export interface AttributeValue {
  readonly key: string;
  /** NaN unless the value is a number or a price. */
  readonly number: number;
}

/** Case and spacing do not matter, so "Heren>Schoenen" is "heren > schoenen". */
export const valueKey = (value: string): string => nameKey(value).replace(/ ?> ?/g, '>');

export const readValue = (value: string | number): AttributeValue =>
  typeof value === 'number'
    ? { key: String(value), number: value }
    : { key: valueKey(value), number: readPrice(value) ?? NaN };
