export interface Skipping {
  /** A table or a view. */
  from: string;
  /** The column whose values it steps through. */
  each: string;
  columns: string;
  /** The columns of the index that it walks. Any that come before `each` must be fixed by `where`. */
  by: string;
  where?: string;
}

/** A subquery: the first row for each value of a column, by one probe of an index, however many rows have that value. */
export function firstRows({ from, each, columns, by, where = 'true' }: Skipping): string {
  const next = (after: string): string =>
    `(SELECT ${columns} FROM ${from} WHERE ${where} AND ${after} ORDER BY ${by} LIMIT 1)`;
  return `(
    WITH RECURSIVE firsts AS (${next('true')} UNION ALL SELECT next.* FROM firsts, LATERAL ${next(`${each} > firsts.${each}`)} next)
    TABLE firsts)`;
}
