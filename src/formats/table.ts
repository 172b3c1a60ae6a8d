import { stringify } from 'csv-stringify/sync';

export type Cell = string | number | boolean | null;

export interface Table {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
}

/** A table with a row for each item, and a column for each of the named ways to read one. */
export function tableOf<Item>(
  items: readonly Item[],
  columns: Readonly<Record<string, (item: Item) => Cell | undefined>>,
): Table {
  const readers = Object.values(columns);
  return {
    columns: Object.keys(columns),
    rows: items.map((item) => readers.map((read) => read(item) ?? null)),
  };
}

type Readers<Name extends string> = Record<Name, (item: Record<Name, Cell>) => Cell>;

/** Columns that are the items' own properties. */
export function properties<Name extends string>(...names: Name[]): Readers<Name> {
  return Object.fromEntries(
    names.map((name) => [name, (item: Record<Name, Cell>) => item[name]]),
  ) as Readers<Name>;
}

/**
 * For a spreadsheet: the byte-order mark says UTF-8, quotes keep text whole where the separator is taken to be a
 * semicolon, and an apostrophe keeps it from running as a formula.
 */
export function toCsv({ columns, rows }: Table): string {
  return stringify([columns, ...rows] as unknown[][], {
    bom: true,
    quoted_string: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    cast: { boolean: String },
  });
}
