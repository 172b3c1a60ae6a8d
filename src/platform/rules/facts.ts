// What rules can ask about a listing, in the forms in which they compare it.
import { nameKey, wholeText, type TextInput } from '../../engine/base.js';
import { withoutMarkup } from '../../engine/inspect.js';
import { AttributeValue } from '../base/attribute-values.js';
import { wholeWordsOf } from '../base/whole-words.js';

/** The answer that the rules are asked about. */
export interface AnswerFacts {
  /** Of the first suggestion and its ancestors, and of the categories that were merged into them. */
  readonly branchIds: readonly number[];
  /** Null where the answer is a closed category, on which no rule about an answer fires. */
  readonly probability: number | null;
}

/** Each part is worked out only if a rule asks for it. */
export class ListingFacts {
  #words: string[] | undefined;
  #spacedWords: string | undefined;

  constructor(
    private readonly input: TextInput,
    readonly accountId: number | undefined,
    /** By the key of the attribute's name. */
    readonly attributes: ReadonlyMap<string, AttributeValue>,
  ) {}

  get words(): readonly string[] {
    return (this.#words ??= wholeWordsOf(withoutMarkup(wholeText(this.input))));
  }

  /** With a space before and after every word. */
  get spacedWords(): string {
    return (this.#spacedWords ??= ` ${this.words.join(' ')} `);
  }
}

const NO_ATTRIBUTES = new Map<string, AttributeValue>();

/** For one batch, whose listings mostly share their attributes' names. */
export function factsReader(attributeKeys: ReadonlySet<string>) {
  const keys = new Map<string, string>();
  return (input: TextInput, accountId: number | undefined): ListingFacts => {
    const given = attributeKeys.size > 0 && typeof input !== 'string' && input.attributes;
    if (!given) return new ListingFacts(input, accountId, NO_ATTRIBUTES);
    const attributes = new Map<string, AttributeValue>();
    for (const name in given) {
      const value: unknown = given[name];
      let key = keys.get(name);
      if (key === undefined) keys.set(name, (key = nameKey(name)));
      if (attributeKeys.has(key) && (typeof value === 'string' || typeof value === 'number'))
        attributes.set(key, new AttributeValue(value));
    }
    return new ListingFacts(input, accountId, attributes);
  };
}
