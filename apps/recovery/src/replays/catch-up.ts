import type { Pipeline } from '#surehook/ledger';
import type { Fact } from '#surehook/domain';
import { columns, type Sql } from '#surehook/postgres';
import { deadReasonOf } from '../health/health';
import { countSelected, type Selection } from './selection';

// When an endpoint is enabled, some of its dead letters may still be on their way to the delivery log. The replay that
// comes with it waits for them, and goes back for any that a worker makes later from the status that it had read.

const WAITING = `
  SELECT r.id, endpoint, r.include, r.type, r.fed_through, r.created_at, r.catch_up_to::text AS goal,
    stream, coalesce(s.last_sequence, 0) AS last_sequence
  FROM surehook_recovery.replays r JOIN surehook.endpoints p USING (endpoint) LEFT JOIN surehook.streams s USING (stream)
  WHERE r.status = 'running' AND r.catch_up_to IS NOT NULL`;

const REOPEN = `
  UPDATE surehook_recovery.replays r SET status = 'running', finished_at = NULL, catch_up_to = clock_timestamp(),
    fed_through = least(fed_through, late.first - 1)
  FROM (SELECT endpoint, min(sequence) AS first FROM unnest($1::int[], $2::bigint[]) fact (endpoint, sequence) GROUP BY endpoint) late
  JOIN surehook_recovery.endpoint_states s USING (endpoint)
  WHERE r.id = s.enable_replay_id AND s.status <> 'disabled' AND r.status <> 'cancelled'`;

/** Lets the waiting replays begin, once the delivery log has caught up. */
export async function catchUpReplays(sql: Sql, pipeline: Pipeline): Promise<void> {
  const waiting = await sql.query<Selection & { id: string; goal: string }>(WAITING);
  if (waiting.length === 0 || !(await pipeline.relay()) || !(await pipeline.delivery())) return;
  if (!(await Promise.all([pipeline.history(), pipeline.recovery()])).every(Boolean)) return;
  for (const replay of waiting) {
    await sql.query(
      `UPDATE surehook_recovery.replays SET catch_up_to = NULL, last_sequence = $3, total = fed + $4
       WHERE id = $1 AND catch_up_to = $2`,
      [replay.id, replay.goal, replay.last_sequence, await countSelected(sql, replay)],
    );
  }
}

export async function reopenForLateDeadLetters(sql: Sql, facts: Fact[]): Promise<void> {
  const jobs = facts.filter((fact) => deadReasonOf(fact) === 'endpoint_disabled').map(({ job }) => job);
  if (jobs.length > 0) await sql.query(REOPEN, columns(jobs, 'endpoint', 'sequence'));
}
