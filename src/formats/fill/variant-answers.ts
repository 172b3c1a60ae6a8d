// A feed has a row for each size and colour, and wants them all in one category. Alone, "Kurta - Olive" may pass for food.
import { columnKey } from '../base/column-key.js';
import { keyIn } from '../documents/item-groups.js';
import type { RowAnswer } from '../documents/row-answers.js';
import type { RawRow } from '../rows/raw-row.js';

/** Other names of an item group may also hold something else, which only the labels would show. */
const ITEM_GROUP = 'itemgroupid';

const groupIn = ({ names, values }: RawRow, column: string) => keyIn(values[names.indexOf(column)]);

/** The column of the item groups. One value for the whole file says nothing about variants. */
export function variantColumnOf(head: readonly RawRow[]): string | undefined {
  const name = [...new Set(head.flatMap(({ names }) => names))].find(
    (each) => columnKey(each) === ITEM_GROUP,
  );
  return name && new Set(head.map((raw) => groupIn(raw, name))).size > 1 ? name : undefined;
}

/** Returns a function that gives the rows of a batch the surest answer of their item group. */
export function variantAnswers(column: string | undefined) {
  /** A batch may end in the middle of a group, whose answer has then been written. */
  let written = new Map<string | null, RowAnswer>();
  return (rows: readonly RawRow[], answers: readonly RowAnswer[]): readonly RowAnswer[] => {
    if (column === undefined) return answers;
    // A rule decides about its own row alone.
    const groups = rows.map((raw, at) => (answers[at].rule ? null : groupIn(raw, column)));
    const surest = new Map<string | null, RowAnswer>();
    groups.forEach((group, at) => {
      const { category, probability } = answers[at];
      if (group !== null && category && (probability ?? 0) > (surest.get(group)?.probability ?? 0))
        surest.set(group, answers[at]);
    });
    for (const group of groups) if (written.has(group)) surest.set(group, written.get(group) as RowAnswer);
    written = surest;
    return groups.map((group, at) => surest.get(group) ?? answers[at]);
  };
}
