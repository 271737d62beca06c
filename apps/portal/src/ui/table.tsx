import type { ReactNode } from 'react';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** Takes the spare width, and cuts long text. */
  fluid?: boolean;
  end?: boolean;
  /** The narrowest screen that has room for it. */
  from?: 'tablet' | 'desktop';
}

export interface TableProps<Row> {
  label: string;
  columns: (Column<Row> | false)[];
  rows: Row[];
  keyOf: (row: Row) => string;
}

function classOf<Row>({ fluid, end, from }: Column<Row>): string {
  return [fluid && 'fluid', end && 'end', from && `from-${from}`].filter(Boolean).join(' ');
}

export function Table<Row>({ label, columns, rows, keyOf }: TableProps<Row>): ReactNode {
  const shown = columns.filter((column) => column !== false);
  return (
    <div className="table-frame">
      <table aria-label={label}>
        <thead>
          <tr>
            {shown.map((column) => (
              <th key={column.title} className={classOf(column)}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {shown.map((column) => (
                <td key={column.title} className={classOf(column)}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
