import { Conflict } from '#surehook/domain';
import type { Caller } from '#surehook/http';
import { findEndpoint, recordEndpointActivity } from '#surehook/ledger';
import type { Database } from '#surehook/postgres';

const DISMISS = 'INSERT INTO surehook_recovery.dismissed_endpoints VALUES ($1) ON CONFLICT DO NOTHING RETURNING 1';

/** Only for a deleted endpoint. Any other's dead letters can still be replayed, so they stay in view. */
export async function dismissDeadLetters(database: Database, caller: Caller, endpointId: string): Promise<void> {
  const { endpoint, deleted } = await findEndpoint(database, caller, endpointId);
  if (!deleted) throw new Conflict('endpoint_not_deleted', 'Replay its dead letters, or delete the endpoint first');
  await database.transaction(async (sql) => {
    const [dismissed] = await sql.query(DISMISS, [endpoint]);
    if (dismissed) await recordEndpointActivity(sql, caller, endpoint, { action: 'dead_letters.dismissed' });
  });
}
