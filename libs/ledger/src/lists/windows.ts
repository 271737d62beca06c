import type { Sql } from '#surehook/postgres';
import { isDismissed, type Scope } from '../endpoints';
import { hadReplays } from '../rules';

/** A tenant's events from `first` to `last`, both included. */
export interface FeedWindow {
  stream: number;
  first: number;
  last: number;
  /** Later events may have deliveries that the log has no row for. */
  listed_through: number;
  endpoints: number[];
  /** Those of the endpoints that have had a replay, which can owe them an event that was not routed to them. */
  replayed: number[];
}

const FEEDS = `
  SELECT s.stream, coalesce(l.listed_through, 0) AS listed_through,
         coalesce(surehook.sequence_at(s.stream, $3), 1) AS first,
         CASE WHEN s.last_accepted_at >= $4 THEN surehook.sequence_at(s.stream, $4) - 1 ELSE s.last_sequence END AS last,
         coalesce(p.endpoints, '{}') AS endpoints, coalesce(p.replayed, '{}') AS replayed
  FROM surehook.streams s LEFT JOIN surehook.listed_feeds l USING (stream), LATERAL (
    SELECT array_agg(endpoint) AS endpoints,
           array_agg(endpoint) FILTER (WHERE ${hadReplays('e.endpoint')}) AS replayed
    FROM surehook.endpoints e WHERE e.tenant_id = s.tenant_id AND ($2::integer IS NULL OR e.endpoint = $2)
      AND ($5 OR NOT ${isDismissed('e.endpoint')})
  ) p
  WHERE $1::text IS NULL OR s.tenant_id = $1`;

/** The feeds in a scope, each cut to what was accepted in [since, until). */
export function windowsOf(
  sql: Sql,
  scope: Scope,
  { since, until, dismissed = true }: { since?: Date; until?: Date; dismissed?: boolean },
): Promise<FeedWindow[]> {
  return sql.query<FeedWindow>(FEEDS, [scope.tenantId, scope.endpoint, since, until, dismissed]);
}
