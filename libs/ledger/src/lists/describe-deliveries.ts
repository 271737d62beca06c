import { type DeliveryKey, deliveryId, traceIdOf } from '#surehook/domain';
import { rowSet, type Sql } from '#surehook/postgres';
import { firstInLine } from '../order';
import { currentState, eventAt, isErased, isOwed, isParked, latestRun } from '../rules';
import type { Delivery } from './delivery.schemas';

const KEYS = rowSet<DeliveryKey>({ endpoint: 'int', sequence: 'bigint' });

// Each LIMIT keeps its lookup a probe of the primary key, whatever the planner believes of the table.
// Attempts can overlap, so the last one of a succeeded delivery is its latest success, not the last to start.
const DESCRIBE = `
  SELECT k.endpoint, k.sequence, e.traceparent,
         p.tenant_id, e.id AS event_id, p.id AS endpoint_id, e.type, e.subject, e.test, e.accepted_at,
         ${isErased('e')} AS erased, e.tags, d.status, d.reason,
         CASE
           WHEN d.status <> 'pending' THEN NULL
           WHEN p.destination = 'pull' THEN 'reader'
           WHEN p.status = 'paused' AND NOT e.test THEN 'paused'
           WHEN d.next_attempt_at > now() THEN 'retry'
           WHEN line.first < k.sequence THEN 'order'
           ELSE coalesce(nullif(hold.waiting_on, 'order'), 'worker')
         END AS waiting_on,
         line.first,
         coalesce(a.count, 0) AS attempt_count,
         greatest(d.next_attempt_at, (
           SELECT until FROM surehook.retry_afters held
           WHERE d.status = 'pending' AND NOT e.test AND held.endpoint = k.endpoint AND until > now()
         )) AS next_attempt_at,
         a.started_at AS last_attempt_at, a.status_code AS last_status_code, a.error AS last_error
  FROM ${KEYS.as('k')}
  CROSS JOIN LATERAL (SELECT * FROM surehook.endpoints WHERE endpoint = k.endpoint LIMIT 1) p
  CROSS JOIN LATERAL ${eventAt('p.stream', 'k.sequence')} e
  CROSS JOIN ${currentState('k')} d
  LEFT JOIN LATERAL ${latestRun('k')} latest ON true
  LEFT JOIN LATERAL (
    SELECT *, count(*) OVER () FROM surehook.attempts WHERE endpoint = k.endpoint AND sequence = k.sequence
    ORDER BY d.status = 'succeeded' AND error IS NULL DESC, started_at DESC LIMIT 1
  ) a ON true
  LEFT JOIN LATERAL (
    SELECT h.waiting_on FROM surehook.holds h WHERE h.endpoint = k.endpoint AND ${isParked('k', 'coalesce(latest.run, 1)')} LIMIT 1
  ) hold ON true
  LEFT JOIN LATERAL (
    SELECT ${firstInLine('k.endpoint', 'p.ordering', 'e.subject')} AS first WHERE d.status = 'pending' AND NOT e.test LIMIT 1
  ) line ON true
  WHERE ${isOwed('k', 'e')}
  ORDER BY k.place`;

type Row = Omit<Delivery, 'id' | 'trace_id' | 'waiting_for' | 'erased' | 'tags'> &
  DeliveryKey & { traceparent: string; first: number | null; erased: boolean; tags: string[] | null };

/** Those of the deliveries that are owed, in the order given. */
export async function describeDeliveries(sql: Sql, keys: DeliveryKey[]): Promise<Delivery[]> {
  if (keys.length === 0) return [];
  const rows = await sql.query<Row>(DESCRIBE, KEYS.values(keys));
  return rows.map(({ endpoint, sequence, traceparent, first, erased, tags, ...fields }) => ({
    id: deliveryId({ endpoint, sequence }),
    ...fields,
    waiting_for: fields.waiting_on === 'order' ? deliveryId({ endpoint, sequence: first! }) : null,
    ...(tags && { tags }),
    ...(erased && { erased }),
    trace_id: traceIdOf(traceparent),
  }));
}
