// Whether a person's decision still holds once a listing has another text.
import { z } from 'zod';
import { wholeText, type TextParts } from '../../../engine/base.js';
import { withoutMarkup } from '../../../engine/inspect.js';
import { plainWords } from '../../../formats/base/names.js';
import { isWithinOneTypo } from '../../base/typos.js';
import { withAttributes } from '../../database/attributes-column.js';
import { storedAs } from '../../database/json-column.js';
import type { ListingState } from '../listings/listing-state.js';
import type { Classification } from './classification.js';

const part = z.string().nullable();
export const DECIDED_TEXT = storedAs(z.object({ text: part, title: part, description: part })).column<
  Pick<ListingState, 'text' | 'title' | 'description'>
>('Listing.decidedText');

const MOST_TYPOS = 5;

/** The text that the person saw. Edits are compared with it, so that many small ones cannot add up unnoticed. */
export function decidedTextOf({ decidedText, text, title, description }: ListingState) {
  return decidedText === null ? { text, title, description } : DECIDED_TEXT.read(decidedText);
}

const wordsOf = (parts: TextParts): string[] =>
  plainWords(withoutMarkup(wholeText(parts))).filter((word) => !/^\d/.test(word));

/** Whether the texts differ only in numbers, punctuation, the order of words and a few typing mistakes. */
function isMendedFrom(before: TextParts, after: TextParts): boolean {
  const [old, now] = [new Set(wordsOf(before)), new Set(wordsOf(after))];
  const [removed, added] = [
    [...old].filter((word) => !now.has(word)),
    [...now].filter((word) => !old.has(word)),
  ];
  if (Math.max(removed.length, added.length) > MOST_TYPOS) return false;
  if (removed.join('') === added.join('')) return true;
  return removed.length === added.length && removed.every((word, at) => isWithinOneTypo(word, added[at]));
}

const firstSuggestionOf = ({ suggestions }: Classification) => suggestions.at(0)?.category.id;
const categoryOf = (answer: Classification) => answer.category?.id ?? firstSuggestionOf(answer);
const holderOf = ({ abstention, rule }: Classification) =>
  abstention === 'HELD_BY_RULE' ? rule?.id : undefined;

/** `decided` is the same model's answer for the text that the person saw. */
export function outlivesEdit(
  listing: ListingState,
  decided: Classification | undefined,
  edited: Classification,
): boolean {
  const { abstention, rule } = edited;
  const isNewlyHeld = holderOf(edited) !== undefined && holderOf(edited) !== (decided && holderOf(decided));
  // A typing mistake may hide a word from a rule, but may not shake a decision by moving a probability.
  if (isNewlyHeld && (rule?.conditions.words.length ?? 0) > 0) return false;
  if (isMendedFrom(decidedTextOf(listing), withAttributes(listing))) return true;
  if (abstention === 'CLOSED_CATEGORY' && decided?.abstention !== abstention) return false;
  // A rule on the brand or the account gives any text the same category, so the model must agree too.
  return [categoryOf, firstSuggestionOf].every(
    (read) =>
      read(edited) === listing.categoryId || (decided !== undefined && read(edited) === read(decided)),
  );
}
