import type { Sql } from '#surehook/postgres';
import { OPERATOR_TENANT } from './notices/notice';

const CHUNK = 1000;

const endpointIsGone = 'NOT EXISTS (SELECT FROM surehook.endpoints p WHERE p.endpoint = t.endpoint)';
const olderThan = (column: string, ms: number): string => `${column} < now() - interval '${ms} ms'`;

// Hops from endpoint to endpoint through the key, and reads only what lies under each feed's purge mark.
const ITEMS_WITHOUT_EVENT = `
  WITH RECURSIVE replayed (endpoint) AS (
    SELECT min(endpoint) FROM surehook_recovery.replay_items
    UNION ALL
    SELECT (SELECT min(endpoint) FROM surehook_recovery.replay_items WHERE endpoint > r.endpoint)
    FROM replayed r WHERE r.endpoint IS NOT NULL
  )
  SELECT item.ctid FROM replayed r
  LEFT JOIN surehook.endpoints p USING (endpoint) LEFT JOIN surehook.streams s USING (stream),
  LATERAL (SELECT ctid FROM surehook_recovery.replay_items i
           WHERE i.endpoint = r.endpoint AND i.sequence <= coalesce(s.purged_through, ${Number.MAX_SAFE_INTEGER})
             AND (s.stream IS NULL OR i.follow_at IS NULL AND NOT EXISTS (
               SELECT FROM surehook.events e WHERE e.stream = i.stream AND e.sequence = i.sequence OFFSET 0))
           LIMIT ${CHUNK}) item`;

function conditions(retentionMs: number): Record<string, string> {
  const isStored = `EXISTS (SELECT FROM surehook.events e JOIN surehook.streams s USING (stream)
                            WHERE e.id = t.event_id COLLATE "C" AND s.tenant_id = '${OPERATOR_TENANT}')`;
  const endpointIsDeleted =
    'NOT EXISTS (SELECT FROM surehook.endpoints p WHERE p.endpoint = t.endpoint AND p.deleted_at IS NULL)';
  return {
    replays: `${olderThan('finished_at', retentionMs)} OR ${endpointIsGone}`,
    endpoint_states: endpointIsGone,
    repair_rechecks: endpointIsGone,
    repair_cursors: 'NOT EXISTS (SELECT FROM surehook.streams s WHERE s.stream = t.stream)',
    notices: `${olderThan('created_at', 3 * 24 * 3600_000)} OR ${endpointIsDeleted}`,
    // Until then the row is what a relay that has lost its slot reads again.
    outbox: `${isStored} OR ${olderThan('created_at', retentionMs)}`,
  };
}

/** Deletes a chunk of each table's rows that have outlived their event, endpoint or use. Answers whether more remain. */
export async function prune(sql: Sql, retentionMs: number): Promise<boolean> {
  const doomed = Object.entries(conditions(retentionMs)).map(([table, condition]) => ({
    table,
    rows: `SELECT ctid FROM surehook_recovery.${table} t WHERE ${condition}`,
  }));
  let more = false;
  for (const { table, rows } of [{ table: 'replay_items', rows: ITEMS_WITHOUT_EVENT }, ...doomed]) {
    const deleted = await sql.query(
      `DELETE FROM surehook_recovery.${table} WHERE ctid = ANY(ARRAY(${rows} LIMIT ${CHUNK})) RETURNING 1`,
    );
    more ||= deleted.length === CHUNK;
  }
  return more;
}
