import { isUnspaced, nameKey } from '../../engine/base.js';
import type { AttributeCondition, Rule } from '../database/rule-row.js';
import { valueKey, type AttributeValue } from '../base/attribute-values.js';
import { wholeWordsOf } from '../base/whole-words.js';
import type { AnswerFacts, ListingFacts } from './facts.js';

export interface Phrase {
  /** Null in a script without spaces, where the phrase may stand inside a longer run of letters. */
  readonly firstWord: string | null;
  /** As it stands in `ListingFacts.spacedWords`. */
  readonly spaced: string;
}

/** A rule, with its conditions in the forms of the facts. All have the same fields, which makes reading them quick. */
export interface PreparedRule {
  readonly rule: Rule;
  readonly position: number;
  readonly accountId: number | undefined;
  readonly branchId: number | undefined;
  readonly minProbability: number;
  readonly belowProbability: number;
  readonly attributes: readonly AttributeCondition[];
  readonly phrases: readonly Phrase[];
}

function phraseOf(text: string): Phrase {
  const words = wholeWordsOf(text);
  return words.some(isUnspaced)
    ? { firstWord: null, spaced: words.join(' ') }
    : { firstWord: words[0], spaced: ` ${words.join(' ')} ` };
}

export function prepareRule(rule: Rule): PreparedRule {
  const attributes = rule.conditions.attributes.map(({ name, equals, startsWith, min, max }) => ({
    name: nameKey(name),
    equals: equals && valueKey(equals),
    startsWith: startsWith && valueKey(startsWith),
    min,
    max,
  }));
  const { accountId, branchId, minProbability = 0, belowProbability = Infinity, words } = rule.conditions;
  const phrases = words.map(phraseOf);
  return {
    rule,
    position: rule.position,
    accountId,
    branchId,
    minProbability,
    belowProbability,
    attributes,
    phrases,
  };
}

export const asksAboutAnswer = ({ conditions }: Rule): boolean =>
  (conditions.branchId ?? conditions.minProbability ?? conditions.belowProbability) !== undefined;

function fits({ equals, startsWith, min, max }: AttributeCondition, value?: AttributeValue): boolean {
  if (!value) return false;
  if (equals !== undefined) return value.key === equals;
  if (startsWith !== undefined) return value.key.startsWith(startsWith);
  return value.number >= (min ?? -Infinity) && value.number <= (max ?? Infinity);
}

export function matches(
  { accountId, branchId, minProbability, belowProbability, attributes, phrases }: PreparedRule,
  listing: ListingFacts,
  answer: AnswerFacts,
): boolean {
  return (
    (accountId === undefined || accountId === listing.accountId) &&
    (answer.probability === null
      ? minProbability === 0 && belowProbability === Infinity
      : answer.probability >= minProbability && answer.probability < belowProbability) &&
    (branchId === undefined || answer.branchIds.includes(branchId)) &&
    attributes.every((condition) => fits(condition, listing.attributes.get(condition.name))) &&
    (phrases.length === 0 || phrases.some(({ spaced }) => listing.spacedWords.includes(spaced)))
  );
}
