import { countSelected, type Pipeline, runningReplays, genuineFacts } from '#surehook/ledger';
import { deadReasonOf, type Fact, type Job } from '#surehook/domain';
import { rowSet, type Sql } from '#surehook/postgres';
import { COUNT_MS } from './count-replays';

// When an endpoint is enabled, some of its failures may still be on their way to the delivery log. The replay that
// comes with it waits for them. It goes back for those that come later: a dead letter that a worker makes from the
// status that it had read, and the failure of a request that was in flight.

/** `started_at` is left out where the endpoint's being disabled was the cause, which is late whenever it comes. */
const FAILURES = rowSet<Job & { started_at?: number }>({ endpoint: 'int', sequence: 'bigint', started_at: 'time' });

const REOPEN = `
  UPDATE surehook_recovery.replays r SET status = 'running', finished_at = NULL, catch_up_to = clock_timestamp(),
    fed_through = least(fed_through, late.first - 1)
  FROM (
    SELECT own.id, min(fact.sequence) AS first
    FROM ${FAILURES.as('fact')} JOIN surehook_recovery.endpoint_states s USING (endpoint)
    JOIN surehook_recovery.replays own ON own.id = s.enable_replay_id
    WHERE s.status <> 'disabled' AND (fact.started_at >= own.created_at) IS NOT TRUE GROUP BY own.id
  ) late
  WHERE r.id = late.id AND r.status <> 'cancelled'`;

const BEGIN = `
  UPDATE surehook_recovery.replays SET catch_up_to = NULL, last_sequence = $3, total = fed + $4, counted_through = $5
  WHERE id = $1 AND catch_up_to = $2`;

/** Lets the waiting replays begin, once the delivery log has caught up. */
export async function catchUpReplays(sql: Sql, pipeline: Pipeline): Promise<void> {
  const waiting = (await runningReplays(sql)).filter(({ catch_up_to }) => catch_up_to !== null);
  if (waiting.length === 0 || !(await pipeline.relay()) || !(await pipeline.delivery())) return;
  if (!(await Promise.all([pipeline.history(), pipeline.recovery()])).every(Boolean)) return;
  for (const replay of waiting) {
    const count = await countSelected(sql, { ...replay, last_sequence: replay.feed_end }, COUNT_MS);
    await sql.query(BEGIN, [replay.id, replay.catch_up_to, replay.feed_end, count.total, count.counted_through]);
  }
}

export async function reopenForLateFailures(sql: Sql, facts: Fact[]): Promise<void> {
  const wasDisabled = (fact: Fact): boolean => deadReasonOf(fact) === 'endpoint_disabled';
  const failures = await genuineFacts(
    sql,
    facts.filter((fact) => fact.kind === 'attempt_failed' || wasDisabled(fact)),
  );
  const rows = failures.map((fact) =>
    'report' in fact && !wasDisabled(fact) ? { ...fact.job, started_at: fact.report.started_at } : fact.job,
  );
  if (rows.length > 0) await sql.query(REOPEN, FAILURES.values(rows));
}
