import type { OutboxTable } from '#surehook/outbox';
import type { Sql } from '#surehook/postgres';
import { pause } from '#surehook/runtime';
import { escapeIdentifier } from 'pg';
import { sees } from '../visibility/snapshot';

/** The values of a row's key columns, as text. */
export type RowKey = (string | null | undefined)[];

const LOOK_AGAIN_MS = 50;
const MAX_LOOKS = 200;

/** Sets `dispatched_at`, where the table has it. `xids` are the rows' transactions, if they came from the log. */
export async function markDispatched(sql: Sql, table: OutboxTable, keys: RowKey[], xids: number[] = []): Promise<void> {
  if (!table.fields.dispatched_at || keys.length === 0) return;
  const mark = escapeIdentifier(table.fields.dispatched_at.name);
  const { key } = table;
  const statement = `
    WITH marked AS (
      UPDATE ${table.table} t SET ${mark} = now()
      FROM unnest(${key.map((_, at) => `$${at + 1}::text[]`)}) AS sent (${key.map((_, at) => `k${at}`)})
      WHERE ${key.map(({ name, type }, at) => `t.${escapeIdentifier(name)} = sent.k${at}::${type}`).join(' AND ')}
        AND t.${mark} IS NULL)
    SELECT pg_current_snapshot()::text AS snapshot`;
  const values = key.map((_, at) => keys.map((each) => each[at]));
  // A commit is in the log before others can see it: by microseconds, or until the relay confirms it, if
  // Postgres takes the relay for a synchronous standby.
  for (let looks = 0; looks < MAX_LOOKS; looks++) {
    const [row] = await sql.query<{ snapshot: string }>(statement, values);
    if (xids.every((xid) => sees(row!.snapshot, xid))) return;
    await pause(LOOK_AGAIN_MS);
  }
  throw new Error('Committed rows are still invisible: check the synchronous standby of the database');
}
