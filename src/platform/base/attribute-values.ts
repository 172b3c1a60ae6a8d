// The forms in which rules and filters compare an attribute's values.
import { nameKey, readPrice } from '../../engine/base.js';

/** Case and spacing do not matter, so "Heren>Schoenen" is "heren > schoenen". */
export function valueKey(value: string): string {
  const key = nameKey(value);
  return key.includes('>') ? key.replace(/ ?> ?/g, '>') : key;
}

/** Each form is worked out only if it is asked for. */
export class AttributeValue {
  #key: string | undefined;
  #number: number | undefined;

  constructor(private readonly given: string | number) {}

  get key(): string {
    return (this.#key ??= typeof this.given === 'number' ? String(this.given) : valueKey(this.given));
  }

  /** NaN unless the value is a number or a price. */
  get number(): number {
    return (this.#number ??= typeof this.given === 'number' ? this.given : (readPrice(this.given) ?? NaN));
  }
}
