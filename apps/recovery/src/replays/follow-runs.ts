import type { Database } from '#surehook/postgres';

/** The wait from the start of a run to its first attempt that a replay steers for: what it may add to a live event's. */
const TARGET_WAIT_S = 0.3;
const MAX_ALLOWANCE = 2000;

// The allowance moves as LEDBAT's window does: each first attempt adds up to one if it was prompt, and takes away up to
// a half if it had to queue. Counting answers instead would take a lagging delivery log for a slow endpoint.
const FOLLOW = `
  WITH due AS (
    SELECT i.endpoint, i.sequence, i.run, i.replay_id, i.tried AS was_tried,
      coalesce(
        (SELECT status FROM surehook.deliveries WHERE endpoint = i.endpoint AND sequence = i.sequence AND run >= i.run),
        CASE WHEN NOT EXISTS (SELECT FROM surehook.events WHERE stream = i.stream AND sequence = i.sequence OFFSET 0)
             THEN 'cancelled' END) AS status,
      (SELECT extract(epoch FROM min(started_at) - i.created_at) FROM surehook.attempts
       WHERE endpoint = i.endpoint AND sequence = i.sequence AND run = i.run) AS waited_s
    FROM surehook_recovery.replay_items i WHERE follow_at <= now() ORDER BY follow_at LIMIT ${2 * MAX_ALLOWANCE}
  ), items AS (
    UPDATE surehook_recovery.replay_items i SET tried = was_tried OR status IS NOT NULL,
      follow_at = CASE WHEN coalesce(status, 'pending') = 'pending'
                       THEN now() + least((now() - created_at) / 10, interval '5 min') END
    FROM due WHERE (i.endpoint, i.sequence, i.run) = (due.endpoint, due.sequence, due.run)
  ), news AS (
    SELECT replay_id, count(*) FILTER (WHERE NOT was_tried) AS tried,
      count(*) FILTER (WHERE status = 'succeeded') AS succeeded,
      count(*) FILTER (WHERE status IN ('dead', 'cancelled')) AS failed,
      sum(least(1, greatest(-0.5, 1 - waited_s / ${TARGET_WAIT_S}))) FILTER (WHERE NOT was_tried) AS gain
    FROM due WHERE status <> 'pending' OR (status = 'pending' AND NOT was_tried) GROUP BY replay_id
  ), replays AS (
    UPDATE surehook_recovery.replays r
    SET tried = r.tried + news.tried, succeeded = r.succeeded + news.succeeded, failed = r.failed + news.failed,
      allowance = least(${MAX_ALLOWANCE}, greatest(0, allowance + coalesce(gain, 0)))
    FROM news WHERE r.id = news.replay_id
  )
  SELECT count(*) FROM due`;

/**
 * Reads from the delivery log what became of the open runs, and counts it for their replays. A run is looked at less
 * often as it ages, so that many that wait for a retry cost little. Answers whether there were any to look at.
 */
export async function followRuns(database: Database): Promise<boolean> {
  const due = await database.query('SELECT FROM surehook_recovery.replay_items WHERE follow_at <= now() LIMIT 1');
  if (due.length === 0) return false;
  await database.transaction(async (sql) => {
    // One copy at a time, or an outcome would be counted twice.
    const [lock] = await sql.query("SELECT pg_try_advisory_xact_lock(hashtext('surehook follow runs')) AS held");
    if (lock!.held) await sql.query(FOLLOW);
  });
  return true;
}
