import { useState } from 'react';
import { More } from './states.js';
import { Table, type Column, type Order } from './table.js';
import { useParameter } from './url-state.js';

type Value = string | number | null | undefined;

export interface SortedColumn<Row> extends Column<Row> {
  /** The value to sort this column by. Rows without a value come last. */
  readonly value?: (row: Row) => Value;
}

interface SortedTableProps<Row> {
  readonly label: string;
  readonly rows: readonly Row[];
  readonly columns: readonly (SortedColumn<Row> | false)[];
  /** The initial sort order. */
  readonly order: Order;
  readonly pageSize?: number;
}

function compare(a: Value, b: Value, isDescending: boolean): number {
  if (a == null || b == null) return Number(a == null) - Number(b == null);
  const difference =
    typeof a === 'number' && typeof b === 'number' ? a - b : String(a).localeCompare(String(b));
  return isDescending ? -difference : difference;
}

/** Sorts and pages in the browser, so `rows` must be the complete list. */
export function SortedTable<Row>({
  label,
  rows,
  columns,
  order: initial,
  pageSize = 25,
}: SortedTableProps<Row>) {
  // A minus sign before the column's title marks a descending order.
  const [chosen, choose] = useParameter('sort');
  const order = chosen ? { by: chosen.replace(/^-/, ''), isDescending: chosen.startsWith('-') } : initial;
  const [shown, setShown] = useState(pageSize);
  const present = columns.filter((column) => column !== false);
  const value = present.find(({ title }) => title === order.by)?.value;
  const sorted = rows.toSorted((a, b) => compare(value?.(a), value?.(b), order.isDescending));
  return (
    <>
      <Table
        label={label}
        rows={sorted.slice(0, shown)}
        columns={present.map((column) => ({ ...column, isSortable: column.value !== undefined }))}
        order={order}
        onOrder={({ by, isDescending }) => choose(isDescending ? `-${by}` : by)}
      />
      <More
        shown={shown}
        total={rows.length}
        onMore={shown < rows.length ? () => setShown(2 * shown) : undefined}
      />
    </>
  );
}
