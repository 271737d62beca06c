import type { FeedRange, Sweep } from '#surehook/ledger';
import { columns, type Sql } from '#surehook/postgres';

// A parked delivery can still be lost, as a fact, after it leaves the backlog. The feed's cursor passes it all the
// same, and its endpoint's recheck follows behind the backlog: a million that wait are not read again on each pass.
const UNCHECKED = `
  SELECT * FROM (
    SELECT p.stream, r.endpoint, r.first_sequence - 1 AS above,
      least(r.last_sequence, (SELECT min(sequence) - 1 FROM surehook.backlog b
                              WHERE b.endpoint = r.endpoint AND NOT b.tried AND b.sequence >= r.first_sequence)) AS through
    FROM surehook_recovery.repair_rechecks r JOIN surehook.endpoints p USING (endpoint) WHERE p.stream IS NOT NULL
    UNION ALL
    SELECT stream, NULL, coalesce(c.checked_through, 0), s.last_sequence
    FROM surehook.streams s LEFT JOIN surehook_recovery.repair_cursors c USING (stream)
  ) ranges WHERE above < through ORDER BY endpoint, stream`;

const RANGES = 'unnest($1::int[], $2::int[], $3::bigint[], $4::bigint[]) r (stream, endpoint, above, through)';

const ADVANCE = `
  WITH cursors AS (
    INSERT INTO surehook_recovery.repair_cursors AS c
    SELECT stream, max(through) FROM ${RANGES} WHERE endpoint IS NULL GROUP BY stream ORDER BY stream
    ON CONFLICT (stream) DO UPDATE SET checked_through = greatest(c.checked_through, excluded.checked_through)
  )
  UPDATE surehook_recovery.repair_rechecks k SET first_sequence = done.through + 1
  FROM (SELECT endpoint, min(above) AS above, max(through) AS through FROM ${RANGES} GROUP BY endpoint) done
  WHERE k.endpoint = done.endpoint AND k.first_sequence = done.above + 1`;

const RECHECK = `
  INSERT INTO surehook_recovery.repair_rechecks AS k
  SELECT endpoint, min(sequence), max(sequence) FROM unnest($1::int[], $2::bigint[]) u (endpoint, sequence)
  GROUP BY endpoint ORDER BY endpoint
  ON CONFLICT (endpoint) DO UPDATE SET first_sequence = least(k.first_sequence, excluded.first_sequence),
    last_sequence = greatest(k.last_sequence, excluded.last_sequence)`;

/** The events that are new since the last pass, and those whose deliveries it could not yet tick off. */
export function uncheckedRanges(sql: Sql): Promise<FeedRange[]> {
  return sql.query<FeedRange>(UNCHECKED);
}

/** Call it in a transaction. */
export async function markChecked(sql: Sql, { ranges, unheard }: Sweep): Promise<void> {
  await sql.query("SELECT pg_advisory_xact_lock(hashtext('surehook repair cursors'))");
  await sql.query(ADVANCE, columns(ranges, 'stream', 'endpoint', 'above', 'through'));
  await sql.query('DELETE FROM surehook_recovery.repair_rechecks WHERE first_sequence > last_sequence');
  await sql.query(RECHECK, columns(unheard, 'endpoint', 'sequence'));
}
