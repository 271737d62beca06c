/** Turns rows into one array for each column: the parameters of a statement that takes a batch through `unnest`. */
export function columns<Row>(rows: readonly Row[], ...fields: (keyof Row | ((row: Row) => unknown))[]): unknown[] {
  return fields.map((field) => {
    const values = rows.map(typeof field === 'function' ? field : (row) => row[field]);
    // The driver would quote and escape each number.
    return values.every(Number.isFinite) ? `{${values.join()}}` : values;
  });
}
