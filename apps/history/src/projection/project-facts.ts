import type { AttemptReport, Fact, Job } from '#surehook/domain';
import {
  type DeliveryState,
  fold,
  genuineFacts,
  holdErasures,
  overruleCancellations,
  overrules,
  staleRecords,
} from '#surehook/ledger';
import { type Connections, rowSet } from '#surehook/postgres';
import { addToStats, histogramOf } from '../stats/histogram';

const RUN = { endpoint: 'int', sequence: 'bigint', run: 'int', attempt: 'int' } as const;
const STATES = rowSet<DeliveryState>({
  ...RUN,
  stream: 'int',
  status: 'text',
  reason: 'text',
  next_attempt_at: 'time',
  updated_at: 'time',
});
const ATTEMPTS = rowSet<Job & Omit<AttemptReport, 'shaping'> & { shaping?: string }>(
  {
    ...RUN,
    test: 'bool',
    traceparent: 'text',
    started_at: 'time',
    duration_ms: 'float8',
    url: 'text',
    status_code: 'int',
    error: 'text',
    response_body: 'text',
    response_truncated: 'bool',
    shaping: 'text',
  },
  STATES.next,
);

// Only attempts that are new reach the stats.
const PROJECT = {
  name: 'project_facts',
  text: `
    WITH folded AS (
      INSERT INTO surehook_history.deliveries AS d (${STATES.names}) SELECT ${STATES.names} FROM ${STATES.as('s')}
      ON CONFLICT (endpoint, sequence) DO UPDATE
      SET run = excluded.run, attempt = excluded.attempt, status = excluded.status, reason = excluded.reason,
          next_attempt_at = excluded.next_attempt_at, updated_at = excluded.updated_at
      WHERE ${overrules('excluded', 'd')}
      RETURNING 1
    ), logged AS (
      INSERT INTO surehook_history.attempts (${ATTEMPTS.names})
      SELECT ${ATTEMPTS.names} FROM ${ATTEMPTS.as('a')}
      ORDER BY endpoint, sequence, run, attempt, started_at
      ON CONFLICT DO NOTHING
      RETURNING endpoint, started_at, duration_ms, error, test
    ), counted AS (${addToStats(histogramOf('logged'))})
    SELECT count(*)::int AS folded FROM folded`,
};

/** Writes a batch of facts into the delivery log and the stats. Any of them may have been written before. */
export function projectFacts(database: Connections, batch: Fact[]): Promise<void> {
  return database.transaction(async (sql) => {
    await holdErasures(sql);
    const facts = await genuineFacts(sql, batch);
    staleRecords.inc({ kind: 'fact' }, batch.length - facts.length);
    if (facts.length === 0) return;
    const attempts = facts
      .filter((fact) => 'report' in fact)
      .map(({ job, report }) => Object.assign({}, job, report, { shaping: JSON.stringify(report.shaping) }));
    const states = fold(facts);
    const [written] = await sql.query<{ folded: number }>(PROJECT, [
      ...STATES.values(states),
      ...ATTEMPTS.values(attempts),
    ]);
    // A success and its cancellation come in either order. If the success is the later, the log has turned it down.
    if (written!.folded < states.length || states.some(({ status }) => status === 'cancelled')) {
      await overruleCancellations(sql, states);
    }
  });
}
