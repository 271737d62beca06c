import { Conflict, type Viewer } from '#surehook/domain';
import { findEndpoint } from '#surehook/ledger';
import type { Sql } from '#surehook/postgres';

/** Only for a deleted endpoint. Any other's dead letters can still be replayed, so they stay in view. */
export async function dismissDeadLetters(sql: Sql, viewer: Viewer, endpointId: string): Promise<void> {
  const { endpoint, deleted } = await findEndpoint(sql, viewer, endpointId);
  if (!deleted) throw new Conflict('endpoint_not_deleted', 'Replay its dead letters, or delete the endpoint first');
  await sql.query('INSERT INTO surehook_recovery.dismissed_endpoints VALUES ($1) ON CONFLICT DO NOTHING', [endpoint]);
}
