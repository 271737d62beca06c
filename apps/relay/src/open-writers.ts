import type { Sql } from '#surehook/postgres';
import { pause } from '#surehook/runtime';

const LOOK_AGAIN_MS = 100;

// A transaction keeps a lock on its own id, and one on each table that it has written, until others can see its rows.
const WRITERS = `
  WITH locks AS MATERIALIZED (SELECT * FROM pg_locks)
  SELECT DISTINCT own.transactionid::text AS xid
  FROM pg_publication_tables
  JOIN pg_namespace n ON nspname = schemaname
  JOIN pg_class c ON relnamespace = n.oid AND relname = tablename
  JOIN locks written ON written.mode = 'RowExclusiveLock'
    AND written.database = (SELECT oid FROM pg_database WHERE datname = current_database())
    AND (written.relation = c.oid OR c.oid IN (SELECT relid FROM pg_partition_ancestors(written.relation)))
  JOIN locks own ON own.virtualtransaction = written.virtualtransaction
    AND own.locktype = 'transactionid' AND own.mode = 'ExclusiveLock'
  WHERE pubname = $1`;

const STILL_OPEN = "SELECT FROM pg_locks WHERE mode = 'ExclusiveLock' AND transactionid::text = ANY ($1)";

/**
 * Waits out the transactions that have written to a publication's tables and are still open. A row that one of them
 * wrote before the publication was whole never comes through the slot, and a scan sees it only after its commit.
 */
export async function waitForOpenWriters(sql: Sql, publication: string, stop: AbortSignal): Promise<void> {
  const xids = (await sql.query<{ xid: string }>(WRITERS, [publication])).map(({ xid }) => xid);
  if (xids.length === 0) return;
  while (!stop.aborted && (await sql.query(STILL_OPEN, [xids])).length > 0) await pause(LOOK_AGAIN_MS, stop);
}
