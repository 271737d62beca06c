import type { Connections } from '#surehook/postgres';
import type { FeedRange } from './unheard';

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

/** The events that are new since repair's last pass, and those whose deliveries it could not yet tick off. */
export function uncheckedRanges(sql: Connections): Promise<FeedRange[]> {
  return sql.scan<FeedRange>(UNCHECKED);
}
