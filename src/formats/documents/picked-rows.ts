// Writes picked rows in forms that training reads back once a person has labelled them.
import type { PickMethod } from '../../engine/base.js';
import type { Classification } from '../../engine/library.js';
import { FormatError } from '../base/errors.js';
import { labelsInCell, pathInCell } from '../base/label-values.js';
import { openFile } from '../rows/open-file.js';
import type { Source } from '../streams/sources.js';
import { tableOf, toCsv } from '../tables/table.js';
import { ATTRIBUTES_NAME } from './attribute-columns.js';
import { meaningOf } from './column-names.js';
import { PICKED_NAME, pickMethodOf } from './columns.js';
import { EXPORTED_NAME } from './item-group-names.js';
import type { FileDocument } from './row.js';

export interface PickedRow {
  readonly document: FileDocument;
  readonly picked: PickMethod;
  readonly answer: Classification;
}

const SHOWN_DECIMALS = 2;

/** The column `category` holds the model's answer, for a person to correct. A column that no row fills is left out. */
export function pickedTable(rows: readonly PickedRow[]): string {
  const suggestion = (rank: number) => (row: PickedRow) => {
    const path = row.answer.suggestions.at(rank)?.category;
    return path && pathInCell(path);
  };
  const ifUsed = (name: string, read: (document: FileDocument) => string | null | undefined) =>
    rows.some(({ document }) => read(document)) && { [name]: ({ document }: PickedRow) => read(document) };
  return toCsv(
    tableOf(rows, {
      ...ifUsed('id', ({ externalId }) => externalId),
      ...ifUsed('title', ({ title }) => title),
      ...ifUsed('text', ({ text }) => text),
      category: ({ answer: { categories, suggestions } }) =>
        labelsInCell((categories ?? suggestions.slice(0, 1)).map(({ category }) => category)),
      probability: ({ answer: { probability } }) =>
        probability && Number(probability.toFixed(SHOWN_DECIMALS)),
      'second choice': suggestion(1),
      'third choice': suggestion(2),
      [PICKED_NAME]: ({ picked }) => picked.toLowerCase(),
      ...ifUsed('description', ({ description }) => description),
      ...ifUsed(ATTRIBUTES_NAME, ({ attributes }) => attributes && JSON.stringify(attributes)),
      ...ifUsed(EXPORTED_NAME, ({ itemGroup }) => itemGroup),
    }),
  );
}

/** With `labels` added, such a line is a document. */
export function pickedLine({ document, picked, answer }: PickedRow): string {
  const { externalId: id, line, text, title, description, attributes, itemGroup } = document;
  const parts = Object.entries({ text, title, description, attributes, itemGroup }).filter(
    ([, value]) => value != null,
  );
  return `${JSON.stringify({ id, line, ...Object.fromEntries(parts), picked, suggestions: answer.suggestions })}\n`;
}

/** Whether the file is one that `pickedTable` or `pickedLine` wrote, however it has been saved since. */
export async function isPickedTable(source: Source): Promise<boolean> {
  try {
    const { rows } = await openFile(source, {
      isKnown: (name) => meaningOf(name) !== undefined,
      onWarning: () => undefined,
    });
    for await (const row of rows) return pickMethodOf(row) !== undefined;
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
  }
  return false;
}
