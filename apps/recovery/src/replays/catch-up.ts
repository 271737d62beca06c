import { countSelected, type Pipeline, runningReplays, genuineFacts } from '#surehook/ledger';
import { deadReasonOf, type Fact, type Job } from '#surehook/domain';
import { rowSet, type Sql } from '#surehook/postgres';

// When an endpoint is enabled, some of its dead letters may still be on their way to the delivery log. The replay that
// comes with it waits for them, and goes back for any that a worker makes later from the status that it had read.

const DELIVERIES = rowSet<Job>({ endpoint: 'int', sequence: 'bigint' });

const REOPEN = `
  UPDATE surehook_recovery.replays r SET status = 'running', finished_at = NULL, catch_up_to = clock_timestamp(),
    fed_through = least(fed_through, late.first - 1)
  FROM (SELECT endpoint, min(sequence) AS first FROM ${DELIVERIES.as('fact')} GROUP BY endpoint) late
  JOIN surehook_recovery.endpoint_states s USING (endpoint)
  WHERE r.id = s.enable_replay_id AND s.status <> 'disabled' AND r.status <> 'cancelled'`;

/** Lets the waiting replays begin, once the delivery log has caught up. */
export async function catchUpReplays(sql: Sql, pipeline: Pipeline): Promise<void> {
  const waiting = (await runningReplays(sql)).filter(({ catch_up_to }) => catch_up_to !== null);
  if (waiting.length === 0 || !(await pipeline.relay()) || !(await pipeline.delivery())) return;
  if (!(await Promise.all([pipeline.history(), pipeline.recovery()])).every(Boolean)) return;
  for (const replay of waiting) {
    await sql.query(
      `UPDATE surehook_recovery.replays SET catch_up_to = NULL, last_sequence = $3, total = fed + $4
       WHERE id = $1 AND catch_up_to = $2`,
      [
        replay.id,
        replay.catch_up_to,
        replay.feed_end,
        await countSelected(sql, { ...replay, last_sequence: replay.feed_end }),
      ],
    );
  }
}

export async function reopenForLateDeadLetters(sql: Sql, facts: Fact[]): Promise<void> {
  const late = await genuineFacts(
    sql,
    facts.filter((fact) => deadReasonOf(fact) === 'endpoint_disabled'),
  );
  if (late.length > 0) await sql.query(REOPEN, DELIVERIES.values(late.map(({ job }) => job)));
}
