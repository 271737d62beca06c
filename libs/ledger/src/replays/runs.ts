import type { DeliveryKey } from '#surehook/domain';
import { rowSet, type Sql } from '#surehook/postgres';
import type { DeliveryStatus } from '../lists/delivery.schemas';
import { eventAt, isErased, isOwed, isStored, latestRun, loggedStatus } from '../rules';

export interface NewRun extends DeliveryKey {
  /** The run that it follows; by default the latest. */
  after?: number;
}

export interface PreparedRun extends DeliveryKey {
  stream: number;
  run: number;
  /** False where a replay of everything is about to make it owed. */
  owed: boolean;
  /** Whether the latest run so far is a cancellation. */
  cancelled: boolean;
  erased: boolean;
  test: boolean;
  traceparent: string;
  event_id: string;
  endpoint_id: string;
  tenant_id: string;
}

const NEW_RUNS = rowSet<NewRun>({ endpoint: 'int', sequence: 'bigint', after: 'int' });

const PREPARE = `
  SELECT n.endpoint, n.sequence, p.stream, coalesce(n.after, latest.run, 1) + 1 AS run, ${isOwed('n', 'e')} AS owed,
    coalesce(latest.cancel, false) AS cancelled, ${isErased('e')} AS erased,
    e.test, e.traceparent, e.id AS event_id, p.id AS endpoint_id, p.tenant_id
  FROM ${NEW_RUNS.as('n')} JOIN surehook.endpoints p USING (endpoint)
  CROSS JOIN LATERAL ${eventAt('p.stream', 'n.sequence')} e LEFT JOIN LATERAL ${latestRun('n')} latest ON true
  ORDER BY n.endpoint, n.sequence`;

/** Numbers the runs, and leaves out those whose event or endpoint is gone. */
export function prepareRuns(sql: Sql, wanted: NewRun[]): Promise<PreparedRun[]> {
  return sql.query(PREPARE, NEW_RUNS.values(wanted));
}

/** A run after the first whose outcome recovery has yet to count. */
export interface OpenRun extends DeliveryKey {
  run: number;
  replay_id: string | null;
  /** Whether it has been counted as tried. */
  tried: boolean;
  /** Null until the delivery log hears of it. */
  status: DeliveryStatus | null;
  age_ms: number;
  /** From its start to its first attempt. */
  waited_ms: number | null;
}

const msSinceStart = (time: string): string => `date_part('epoch', ${time} - i.created_at) * 1000`;

const DUE = `
  SELECT endpoint, sequence, run, replay_id, tried, ${msSinceStart('now()')} AS age_ms,
    coalesce(${loggedStatus('i', 'i.run')}, CASE WHEN NOT ${isStored('i.stream', 'i.sequence')} THEN 'cancelled' END) AS status,
    (SELECT ${msSinceStart('min(started_at)')} FROM surehook.attempts
     WHERE endpoint = i.endpoint AND sequence = i.sequence AND run = i.run) AS waited_ms
  FROM surehook.replay_items i WHERE follow_at <= now() ORDER BY follow_at LIMIT $1`;

/** The open runs that are due to be looked at, with what the delivery log says of each. */
export function dueRuns(sql: Sql, limit: number): Promise<OpenRun[]> {
  return sql.query(DUE, [limit]);
}
