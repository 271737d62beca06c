import { type DeliveryKey, deliveryId } from '#surehook/domain';
import { columns, type Sql } from '#surehook/postgres';
import { startSpan, traceparentOf } from '#surehook/runtime';

export interface NewRun extends DeliveryKey {
  /** The run that it follows; by default the latest. */
  after?: number;
}

export interface Cause {
  /** A repair does what the run that it follows was to do, be that a cancellation. */
  kind: 'replay' | 'cancel' | 'repair';
  replayId?: string;
}

interface PreparedRun extends DeliveryKey {
  stream: number;
  run: number;
  cancelled: boolean;
  test: boolean;
  traceparent: string;
  event_id: string;
  endpoint_id: string;
  tenant_id: string;
}

const PREPARE = `
  SELECT n.endpoint, n.sequence, p.stream, coalesce(n.after, latest.run, 1) + 1 AS run,
    coalesce(latest.cancel, false) AS cancelled, e.test, e.traceparent, e.id AS event_id, p.id AS endpoint_id, p.tenant_id
  FROM unnest($1::int[], $2::bigint[], $3::int[]) n (endpoint, sequence, after)
  JOIN surehook.endpoints p USING (endpoint)
  CROSS JOIN LATERAL (SELECT id, test, traceparent FROM surehook.events
                      WHERE stream = p.stream AND sequence = n.sequence LIMIT 1) e
  LEFT JOIN LATERAL (SELECT run, cancel FROM surehook_recovery.replay_items
                     WHERE endpoint = n.endpoint AND sequence = n.sequence ORDER BY run DESC LIMIT 1) latest ON true
  ORDER BY n.endpoint, n.sequence`;

const INSERT = `
  INSERT INTO surehook_recovery.replay_items (endpoint, sequence, stream, run, test, cancel, traceparent, replay_id)
  SELECT *, $8 FROM unnest($1::int[], $2::bigint[], $3::int[], $4::int[], $5::bool[], $6::bool[], $7::text[])
  ON CONFLICT DO NOTHING RETURNING run`;

/** Gives how many it started. Of two callers that follow the same run, one starts the next and the other nothing. */
export async function startRuns(sql: Sql, wanted: NewRun[], { kind, replayId }: Cause): Promise<number> {
  if (wanted.length === 0) return 0;
  const runs = await sql.query<PreparedRun>(PREPARE, columns(wanted, 'endpoint', 'sequence', 'after'));
  const cancels = (run: PreparedRun): boolean => kind === 'cancel' || (kind === 'repair' && run.cancelled);
  const traceparent = (run: PreparedRun): string => {
    const attributes = {
      'surehook.tenant.id': run.tenant_id,
      'surehook.event.id': run.event_id,
      'surehook.endpoint.id': run.endpoint_id,
      'surehook.delivery.id': deliveryId(run),
      'surehook.run': run.run,
      'surehook.replay.cause': kind,
      'surehook.replay.id': replayId,
    };
    const span = startSpan('replay', run.traceparent, { attributes });
    span.end();
    return traceparentOf(span);
  };
  const values = columns(runs, 'endpoint', 'sequence', 'stream', 'run', 'test', cancels, traceparent);
  return (await sql.query(INSERT, [...values, replayId])).length;
}
