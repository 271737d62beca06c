import { type OutboxTable, rowOf, textsSql } from '#surehook/outbox';
import type { Sql } from '#surehook/postgres';
import { escapeIdentifier } from 'pg';
import { type Courier, Parcel } from '../courier';
import type { TextRow } from '../tail/tail';
import { addRow } from './add-row';
import { markDispatched, type RowKey } from './mark-dispatched';

/** All that it takes to move an outbox's rows to Kafka. */
export interface OutboxTransfer {
  sql: Sql;
  table: OutboxTable;
  courier: Courier;
  topic: string;
}

const FIRST_PAGE_ROWS = 100;
const MAX_PAGE_ROWS = 2000;
const MAX_PAGE_BYTES = 4 * 2 ** 20;

export function keyOf({ key }: OutboxTable, row: TextRow): RowKey {
  return key.map(({ name }) => row[name]);
}

/** Sends and marks every undispatched row, in the key's order. With no `dispatched_at`, that is every row. */
export async function scan({ sql, table, courier, topic }: OutboxTransfer, signal: AbortSignal): Promise<void> {
  let after: RowKey | undefined;
  for (let limit = FIRST_PAGE_ROWS; !signal.aborted;) {
    const page = await sql.query<{ values: (string | null)[]; found: number }>(pageSql(table, limit, after), after);
    if (page.length === 0) return;
    const rows = page.map(({ values }) => rowOf(table, values));
    const parcel = new Parcel();
    for (const row of rows) addRow(parcel, topic, table, row);
    await courier.send(parcel).done;
    const keys = rows.map((row) => keyOf(table, row));
    await markDispatched(sql, table, keys);
    if (page.length < limit && page.length === page[0]!.found) return;
    after = keys.at(-1);
    // Rows past the limit in bytes were rendered for nothing, so the next page asks for about what fits.
    limit = Math.min(page.length * 2, MAX_PAGE_ROWS);
  }
}

function pageSql(table: OutboxTable, limit: number, after?: RowKey): string {
  const key = table.key.map(({ name }) => escapeIdentifier(name));
  const order = key.map((_, at) => `k${at}`);
  const conditions = [
    table.fields.dispatched_at && `${escapeIdentifier(table.fields.dispatched_at.name)} IS NULL`,
    after && `(${key}) > (${table.key.map(({ type }, at) => `$${at + 1}::${type}`)})`,
  ].filter(Boolean);
  return `
    SELECT "values", found FROM (
      SELECT *, count(*) OVER ()::int AS found, sum(bytes) OVER (ORDER BY ${order}) - bytes AS bytes_before
      FROM (SELECT ${key.map((name, at) => `${name} AS k${at}`)}, ${textsSql(table)} AS texts
            FROM ${table.table} WHERE ${conditions.join(' AND ') || 'true'} ORDER BY ${order} LIMIT ${limit}) page,
           to_json(texts) AS "values", pg_column_size(texts) AS bytes) sized
    WHERE bytes_before < ${MAX_PAGE_BYTES} ORDER BY ${order}`;
}
