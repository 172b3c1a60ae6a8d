import { nameKey, type Attributes } from '../../../engine/base.js';
import { MAX_NAME_LENGTH } from '../../../formats/base/limits.js';
import { AttributeValue } from '../../base/attribute-values.js';

/** A listing's attributes as ListingAttribute holds them. A value that is too long for a filter is left out. */
export function attributeRowsOf(attributes: Attributes | null) {
  const byName = new Map(Object.entries(attributes ?? {}).map(([name, value]) => [nameKey(name), value]));
  return [...byName].flatMap(([name, value]) => {
    const { key, number } = new AttributeValue(value);
    if (Math.max(name.length, key.length) > MAX_NAME_LENGTH) return [];
    return { name, value: String(value), key, number: Number.isNaN(number) ? null : number };
  });
}
