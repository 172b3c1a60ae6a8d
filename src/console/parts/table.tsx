import type { ReactNode } from 'react';

export interface Column<Row> {
  readonly title: string;
  readonly cell: (row: Row) => ReactNode;
  readonly kind?: 'number' | 'text' | 'controls';
  readonly isSortable?: boolean;
}

export interface Order {
  /** The title of the column to sort by. */
  readonly by: string;
  readonly isDescending: boolean;
}

interface TableProps<Row> {
  readonly label: string;
  readonly rows: readonly Row[];
  /** An entry of `false` is skipped, so that a column can be conditional. */
  readonly columns: readonly (Column<Row> | false)[];
  readonly keyOf?: (row: Row) => string;
  readonly order?: Order;
  readonly onOrder?: (order: Order) => void;
}

function Heading<Row>({
  column,
  order,
  onOrder,
}: { column: Column<Row> } & Pick<TableProps<Row>, 'order' | 'onOrder'>) {
  const { title, kind, isSortable } = column;
  const isSorted = order?.by === title;
  const sort = () =>
    onOrder?.({ by: title, isDescending: isSorted ? !order.isDescending : kind === 'number' });
  return (
    <th
      scope="col"
      className={kind}
      aria-sort={isSorted ? (order.isDescending ? 'descending' : 'ascending') : undefined}
    >
      {isSortable ? (
        <button onClick={sort}>{title}</button>
      ) : (
        <span className={kind === 'controls' ? 'unseen' : undefined}>{title}</span>
      )}
    </th>
  );
}

export function Table<Row>({ label, rows, columns, keyOf, order, onOrder }: TableProps<Row>) {
  const shown = columns.filter((column) => column !== false);
  return (
    // The wrapper is focusable so that the keyboard can scroll it on a narrow screen.
    <div className="scrolls" role="group" aria-label={label} tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {shown.map((column, at) => (
              <Heading key={at} column={column} order={order} onOrder={onOrder} />
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, place) => (
            <tr key={keyOf?.(row) ?? place}>
              {shown.map(({ title, kind, cell }, at) => (
                <td key={at} className={kind} data-title={title}>
                  {kind === 'controls' ? <div>{cell(row)}</div> : cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export const byId = ({ id }: { id: string }): string => id;
