import type { Fact } from '#surehook/domain';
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
import { type Attempt, withFirstAttempts } from './first-attempts';

const RUN = { endpoint: 'int', sequence: 'bigint', run: 'int', attempt: 'int' } as const;
const STATE = {
  ...RUN,
  stream: 'int',
  status: 'text',
  reason: 'text',
  next_attempt_at: 'time',
  updated_at: 'time',
} as const;
const ANSWER = {
  started_at: 'time',
  duration_ms: 'float8',
  url: 'text',
  status_code: 'int',
  response_body: 'text',
} as const;
const MAKING = { traceparent: 'text', shaping: 'text' } as const;

const ROWS = rowSet<DeliveryState & Partial<Attempt>>({ ...STATE, ...ANSWER, ...MAKING });
const ATTEMPTS = rowSet<Attempt>(
  { ...RUN, ...ANSWER, ...MAKING, error: 'text', test: 'bool', response_truncated: 'bool' },
  ROWS.next,
);
const AS_SENT = Object.keys({ ...STATE, ...ANSWER });

// A first attempt whose delivery has a row already goes with the others. Only attempts that are new reach the stats.
const PROJECT = {
  name: 'project_facts',
  text: `
    WITH states AS (SELECT * FROM ${ROWS.as('s')}), folded AS (
      INSERT INTO surehook_history.deliveries AS d (${AS_SENT}, trace, shaping)
      SELECT ${AS_SENT}, decode(replace(substr(traceparent, 4), '-', ''), 'hex'), nullif(shaping, '{"payload":"full"}') FROM states
      ON CONFLICT (endpoint, sequence) DO UPDATE
      SET run = excluded.run, attempt = excluded.attempt, status = excluded.status, reason = excluded.reason,
          next_attempt_at = excluded.next_attempt_at, updated_at = excluded.updated_at
      WHERE ${overrules('excluded', 'd')}
      RETURNING endpoint, sequence, started_at, duration_ms, xmax = 0 AS is_new
    ), firsts AS (
      SELECT * FROM folded WHERE is_new AND started_at IS NOT NULL
    ), logged AS (
      INSERT INTO surehook_history.attempts (${ATTEMPTS.names})
      SELECT endpoint, sequence, 1, 1, ${Object.keys({ ...ANSWER, ...MAKING })}, NULL, false, false FROM states
      WHERE (endpoint, sequence) NOT IN (SELECT endpoint, sequence FROM firsts) AND started_at IS NOT NULL
      UNION ALL SELECT ${ATTEMPTS.names} FROM ${ATTEMPTS.as('a')}
      ORDER BY 1, 2, 3, 4, 5
      ON CONFLICT DO NOTHING
      RETURNING endpoint, started_at, duration_ms, error, test
    ), made AS (
      SELECT * FROM logged UNION ALL SELECT endpoint, started_at, duration_ms, NULL, false FROM firsts
    ), counted AS (${addToStats(histogramOf('made'))})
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
    const { rows, others } = withFirstAttempts(states, attempts);
    const [written] = await sql.query<{ folded: number }>(PROJECT, [...ROWS.values(rows), ...ATTEMPTS.values(others)]);
    // A success and its cancellation come in either order. If the success is the later, the log has turned it down.
    if (written!.folded < states.length || states.some(({ status }) => status === 'cancelled')) {
      await overruleCancellations(sql, states);
    }
  });
}
