import type { Sql } from '#surehook/postgres';
import { eventAt, eventsIn, firstRunsOf, isErased } from '../rules';

/** The portal asks every few seconds, so the count stops here. */
export const MOST_UNREAD_COUNTED = 100_000;

/** How far a pull endpoint's reader is behind: the events that came after the furthest that it has been given. */
export interface ReaderLag {
  endpoint: number;
  unread: number;
  oldest_unread_at: Date | null;
  last_read_at: Date | null;
}

// Unread deliveries have a row in the log up to `listed_through`. The few seconds of the feed after that are read once
// for all of its readers. `= ANY` keeps each walk on the index of statuses (see `walkBy`).
const LAG = `
  WITH readers AS MATERIALIZED (
    SELECT p.endpoint, p.stream, coalesce(f.listed_through, 0) AS listed_through,
           coalesce(furthest.sequence, 0) AS position, furthest.updated_at AS last_read_at
    FROM surehook.endpoints p LEFT JOIN surehook.listed_feeds f USING (stream) LEFT JOIN LATERAL (
      SELECT sequence, updated_at FROM surehook.deliveries WHERE status = ANY('{succeeded}') AND endpoint = p.endpoint
      ORDER BY status DESC, sequence DESC LIMIT 1
    ) furthest ON true
    WHERE p.endpoint = ANY($1)
  ), unread AS (
    SELECT r.endpoint, listed.sequence FROM readers r, LATERAL (
      SELECT sequence FROM surehook.listed_deliveries WHERE status = ANY('{pending}') AND endpoint = r.endpoint
        AND sequence > r.position AND sequence <= r.listed_through ORDER BY status, sequence LIMIT ${MOST_UNREAD_COUNTED}
    ) listed
    UNION ALL
    SELECT r.endpoint, d.sequence
    FROM (SELECT stream, min(greatest(listed_through, position)) AS above, ${Number.MAX_SAFE_INTEGER} AS through
          FROM readers GROUP BY stream) s,
         LATERAL ${eventsIn('s')} e, LATERAL ${firstRunsOf('e')} d JOIN readers r USING (endpoint)
    WHERE d.sequence > greatest(r.listed_through, r.position) AND NOT ${isErased('e')}
  )
  SELECT r.endpoint, least(coalesce(u.count, 0), ${MOST_UNREAD_COUNTED}) AS unread, e.accepted_at AS oldest_unread_at, r.last_read_at
  FROM readers r LEFT JOIN (SELECT endpoint, count(*), min(sequence) FROM unread GROUP BY endpoint) u USING (endpoint)
  LEFT JOIN LATERAL ${eventAt('r.stream', 'u.min')} e ON true`;

export function readerLags(sql: Sql, endpoints: number[]): Promise<ReaderLag[]> {
  return sql.query<ReaderLag>(LAG, [endpoints]);
}
