// Finds the columns that are to be filled, or gives them a place after the file's own.
import { columnKey } from '../base/column-key.js';
import { FormatError, quote } from '../base/errors.js';
import { cleanName } from '../base/names.js';
import { withLayouts, type Survey } from '../documents/survey.js';
import type { RawRow } from '../rows/raw-row.js';
import { shopKey } from '../shops/shop-row.js';

export interface FillColumn {
  /** As the file spells it, if the file has it. */
  readonly name: string;
  /** The position in a table. Objects and items are searched by name. */
  readonly at: number;
  readonly isNew: boolean;
}

/** What to write into one of a row's cells. Only in JSON may it be something other than a string. */
export interface CellEdit {
  readonly column: FillColumn;
  readonly value: unknown;
}

const refusal = (message: string): FormatError => new FormatError('INVALID_INPUT', message, 'fill');

export const positionIn = ({ names, isKeyed }: RawRow, { name, at }: FillColumn): number =>
  isKeyed ? names.indexOf(name) : at;

export const valueIn = (raw: RawRow, column: FillColumn): unknown => raw.values[positionIn(raw, column)];

function positionOf(names: readonly string[], wanted: string, { shop, head }: Survey): number | undefined {
  if (/^\d+$/.test(wanted) && !head[0].isKeyed) {
    if (Number(wanted) >= 1 && Number(wanted) <= names.length + 1)
      return Number(wanted) <= names.length ? Number(wanted) - 1 : undefined;
    throw refusal(`--fill names column ${wanted}, but the table has ${names.length}.`);
  }
  const matches = [
    (name: string) => name === wanted,
    (name: string) => columnKey(name) === columnKey(wanted),
    // Such as "Categories" for "Categories (x,y,z...)", "facets" for "facets:en", and Google's column in Shopify's export.
    (name: string) =>
      shop?.notationOf(name) !== undefined && shopKey(name.replace(/^.*\/|\(.*/g, '')) === shopKey(wanted),
  ];
  const [exact, alike, short] = matches.map((match) =>
    names.flatMap((name, at) => (name && match(name) ? at : [])),
  );
  const found = exact.length > 0 ? exact : alike;
  if (found.length > 1)
    throw refusal(`--fill names ${quote(wanted)}, but several columns have that name. Give its number.`);
  return found.at(0) ?? short.at(0);
}

function checkNotRead(columns: readonly FillColumn[], survey: Survey): void {
  for (const { raw, layout } of withLayouts(survey.head, survey.layoutOf)) {
    for (const role of ['id', 'text', 'title', 'description'] as const) {
      const isRead = (column: FillColumn) => layout.columns[role].includes(positionIn(raw, column));
      const taken = columns.find(isRead);
      if (taken)
        throw refusal(
          `--fill names ${quote(taken.name || taken.at + 1)}, which holds the ${role}. Name a column for the category.`,
        );
    }
  }
}

/** The file must have a row. */
export function findFillColumns(wanted: readonly string[], survey: Survey): FillColumn[] {
  const { head } = survey;
  const names = head[0].isKeyed ? [...new Set(head.flatMap((row) => row.names))] : head[0].names;
  let next = names.length;
  const columns = wanted.map((given): FillColumn => {
    const at = positionOf(names, given, survey);
    if (at !== undefined) return { name: names[at], at, isNew: false };
    const name = cleanName(given, 'fill');
    return {
      name: head[0].item ? name.replace(/^g:/, '').replaceAll(' ', '_') : name,
      at: next++,
      isNew: true,
    };
  });
  if (new Set(columns.map(({ name, at, isNew }) => (isNew ? name : at))).size < columns.length)
    throw refusal('--fill names one column twice. Name one for each level, from the top down.');
  checkNotRead(columns, survey);
  return columns;
}
