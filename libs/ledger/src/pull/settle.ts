import type { DeliveryKey } from '#surehook/domain';
import { rowSet, type Sql } from '#surehook/postgres';
import { overrules } from '../fold';
import { eventAt, isOwed, isPulled, latestRun } from '../rules';

// No worker makes a fact of a pull endpoint's delivery, so history ends it in the log by itself.

const CHUNK = 1000;

export type ReadDelivery = DeliveryKey & { stream: number };

const READ = rowSet<ReadDelivery>({ endpoint: 'int', sequence: 'bigint', stream: 'int' });

const MARK_READ = {
  name: 'mark_read',
  text: `
    INSERT INTO surehook_history.deliveries AS d (endpoint, sequence, stream, run, attempt, status, updated_at)
    SELECT k.endpoint, k.sequence, e.stream, coalesce(latest.run, 1), 0, 'succeeded', now()
    FROM (SELECT DISTINCT ON (endpoint, sequence) * FROM ${READ.as('given')}) k
    CROSS JOIN LATERAL ${eventAt('k.stream', 'k.sequence')} e LEFT JOIN LATERAL ${latestRun('k')} latest ON true
    WHERE ${isPulled('k.endpoint')} AND ${isOwed('k', 'e')} AND latest.cancel IS NOT TRUE
    ORDER BY k.endpoint, k.sequence
    ON CONFLICT (endpoint, sequence) DO UPDATE
    SET run = excluded.run, status = excluded.status, reason = NULL, next_attempt_at = NULL, updated_at = excluded.updated_at
    WHERE ${overrules('excluded', 'd')}`,
};

const CANCEL_UNREAD = `
  UPDATE surehook_history.deliveries SET run = greatest(run, 1), status = 'cancelled', next_attempt_at = NULL, updated_at = now()
  WHERE ctid = ANY(ARRAY(
    SELECT unread.ctid FROM surehook.endpoints p, LATERAL (
      SELECT ctid FROM surehook_history.deliveries WHERE status = 'pending' AND endpoint = p.endpoint
      LIMIT ${CHUNK} FOR UPDATE SKIP LOCKED) unread
    WHERE p.destination = 'pull' AND p.deleted_at IS NOT NULL LIMIT ${CHUNK}))
  RETURNING 1`;

/** Logs as succeeded the deliveries whose events their readers are being given, if their endpoints are pulled. */
export async function markRead(sql: Sql, deliveries: ReadDelivery[]): Promise<void> {
  await sql.query(MARK_READ, READ.values(deliveries));
}

/** Cancels a chunk of what deleted pull endpoints left unread. Gives whether there may be more. */
export async function cancelUnread(sql: Sql): Promise<boolean> {
  return (await sql.query(CANCEL_UNREAD)).length === CHUNK;
}
