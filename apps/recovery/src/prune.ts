import { OPERATOR_TENANT } from '#surehook/domain';
import { endpointExists, endpointIsLive, feedExists, hasEvent, isStored, passedByRetention } from '#surehook/ledger';
import type { Connections } from '#surehook/postgres';

const CHUNK = 1000;

const olderThan = (column: string, ms: number): string => `${column} < now() - interval '${ms} ms'`;

// An item that is still being followed has yet to be counted for its replay.
const ITEM_WITHOUT_EVENT = `
  endpoint = $1 AND sequence <= $3 AND ($2::int IS NULL OR follow_at IS NULL AND NOT ${isStored('$2', 't.sequence')})`;

function conditions(retentionMs: number): Record<string, string> {
  const endpointIsGone = `NOT ${endpointExists('t.endpoint')}`;
  return {
    replays: `${olderThan('finished_at', retentionMs)} OR ${endpointIsGone}`,
    endpoint_states: endpointIsGone,
    dismissed_endpoints: endpointIsGone,
    told_expiries: endpointIsGone,
    repair_rechecks: endpointIsGone,
    notices: `${olderThan('created_at', 3 * 24 * 3600_000)} OR NOT ${endpointIsLive('t.endpoint')}`,
    // Until then the row is what a relay that has lost its slot reads again.
    outbox: `${hasEvent(`'${OPERATOR_TENANT}'`, 't.event_id')} OR ${olderThan('created_at', retentionMs)}`,
  };
}

/** Deletes a chunk of each table's rows that have outlived their event, endpoint or use. Answers whether more remain. */
export async function prune(sql: Connections, retentionMs: number): Promise<boolean> {
  let more = false;
  const chunkOf = (table: string, condition: string): string => `
    DELETE FROM surehook_recovery.${table}
    WHERE ctid = ANY(ARRAY(SELECT ctid FROM surehook_recovery.${table} t WHERE ${condition} LIMIT ${CHUNK})) RETURNING 1`;
  const note = (deleted: unknown[]): boolean => (more ||= deleted.length === CHUNK);
  for (const { endpoint, stream, through } of await passedByRetention(sql, 'surehook_recovery.replay_items')) {
    note(await sql.query(chunkOf('replay_items', ITEM_WITHOUT_EVENT), [endpoint, stream, through]));
  }
  note(await sql.scan(chunkOf('repair_cursors', `NOT ${feedExists('t.stream')}`)));
  for (const [table, condition] of Object.entries(conditions(retentionMs)))
    note(await sql.query(chunkOf(table, condition)));
  return more;
}
