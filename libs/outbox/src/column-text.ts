import { types } from 'pg';
import type { TableColumn } from './outbox-table';

/** Each column as Postgres prints it, by its name. */
export type OutboxRow = Record<string, string | null | undefined>;

// A row must read the same from the log as from a scan. So a scan has Postgres print each column as the log does,
// and `textOf` then serves both.

/** `concat` prints with the type's own output function. A cast to text may not: it gives an `inet` a mask, for one. */
export function printedSql(column: string): string {
  return `CASE WHEN num_nulls(${column}) = 0 THEN concat(${column}) END`;
}

/** What a column holds, as its owner would write it. Nothing for a null. */
export function textOf(row: OutboxRow, { name, base_type }: TableColumn): string | undefined {
  const printed = row[name] ?? undefined;
  if (printed === undefined) return undefined;
  // The spaces that pad a `char(n)` are no part of its value. The lookbehind keeps the search linear.
  if (base_type === 'character') return printed.replace(/(?<! ) +$/, '');
  return base_type === 'boolean' ? String(printed === 't') : printed;
}

const TEXT_ARRAY_OID: number = 1009;

/** As `textOf`, for channels or tags. An array becomes JSON. */
export function listTextOf(row: OutboxRow, column: TableColumn): string | undefined {
  const text = textOf(row, column);
  if (text === undefined) return undefined;
  if (column.base_type.endsWith('[]')) return JSON.stringify(types.getTypeParser(TEXT_ARRAY_OID)(text));
  // A table may have had a column of this name for another use, and an object there must not cost it its events.
  if (column.base_type.startsWith('json')) return /^\s*\[/.test(text) ? text : undefined;
  return text;
}
