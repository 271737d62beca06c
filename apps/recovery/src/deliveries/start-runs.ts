import { deliveryId } from '#surehook/domain';
import { type NewRun, type PreparedRun, prepareRuns } from '#surehook/ledger';
import { rowSet, type Sql } from '#surehook/postgres';
import { startSpan, traceparentOf } from '#surehook/runtime';

export interface Cause {
  /** A repair does what the run that it follows was to do, be that a cancellation. */
  kind: 'replay' | 'cancel' | 'repair';
  replayId?: string;
}

const ITEMS = rowSet<PreparedRun & { cancel: boolean }>({
  endpoint: 'int',
  sequence: 'bigint',
  stream: 'int',
  run: 'int',
  test: 'bool',
  cancel: 'bool',
  traceparent: 'text',
});

const INSERT = `
  INSERT INTO surehook_recovery.replay_items (${ITEMS.names}, replay_id)
  SELECT ${ITEMS.names}, $${ITEMS.next} FROM ${ITEMS.as('i')} ON CONFLICT DO NOTHING RETURNING run`;

/** Gives how many it started. Of two callers that follow the same run, one starts the next and the other nothing. */
export async function startRuns(sql: Sql, wanted: NewRun[], { kind, replayId }: Cause): Promise<number> {
  if (wanted.length === 0) return 0;
  // What an audit found before a failover may name another event by now, so a repair never adds to what is owed.
  const runs = (await prepareRuns(sql, wanted)).filter(({ owed }) => owed || kind !== 'repair');
  const cancels = (run: PreparedRun): boolean =>
    kind === 'cancel' || run.erased || (kind === 'repair' && run.cancelled);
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
  const items = runs.map((run) => ({ ...run, cancel: cancels(run), traceparent: traceparent(run) }));
  return (await sql.query(INSERT, [...ITEMS.values(items), replayId])).length;
}
