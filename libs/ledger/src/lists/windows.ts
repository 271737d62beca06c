import type { Sql } from '#surehook/postgres';
import { isDismissed, type Scope } from '../endpoints';
import { hadReplays } from '../rules';
import { Parameters } from './in-index-order';
import { eventsAbout, eventsWith } from './unordered-events';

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
  WHERE ($1::text IS NULL OR s.tenant_id = $1) AND ($6::int[] IS NULL OR s.stream = ANY($6))`;

export interface Bounds {
  /** Of acceptance, from this time and before that one. */
  since?: Date;
  until?: Date;
  /** With false, endpoints whose dead letters were dismissed are left out. */
  dismissed?: boolean;
}

/** The feeds in a scope, or these among them, each cut to the bounds. */
export function windowsOf(
  sql: Sql,
  scope: Scope,
  { since, until, dismissed = true }: Bounds,
  streams?: number[],
): Promise<FeedWindow[]> {
  return sql.query<FeedWindow>(FEEDS, [scope.tenantId, scope.endpoint, since, until, dismissed, streams]);
}

/**
 * The windows that hold so many of all tenants' newest events within the bounds, or of those with a subject or a tag.
 * Any other such event is from before `rest`.
 */
export async function newestWindows(
  sql: Sql,
  { since, until, dismissed, subject, tag }: Bounds & { subject?: string; tag?: string },
  events: number,
): Promise<{ feeds: FeedWindow[]; rest?: Date }> {
  const parameters = new Parameters();
  const found = await sql.query<Pick<FeedWindow, 'stream' | 'first' | 'last'> & { count: number; oldest: Date }>(
    `SELECT stream, min(sequence) AS first, max(sequence) AS last, count(*), min(accepted_at) AS oldest FROM (
       SELECT stream, sequence, accepted_at FROM ${subject === undefined ? eventsWith(tag, parameters) : eventsAbout(subject, parameters)} e
       WHERE accepted_at >= ${parameters.add(since ?? '-infinity')} AND accepted_at < ${parameters.add(until ?? 'infinity')}
       ORDER BY accepted_at DESC FETCH FIRST ${events} ROWS WITH TIES) newest
     GROUP BY stream`,
    parameters.values,
  );
  const byStream = new Map(found.map(({ stream, first, last }) => [stream, { first, last }]));
  const feeds = await windowsOf(sql, {}, { dismissed }, [...byStream.keys()]);
  const areAll = found.reduce((sum, { count }) => sum + count, 0) < events;
  return {
    feeds: feeds.map((feed) => Object.assign(feed, byStream.get(feed.stream))),
    rest: areAll ? undefined : found.map(({ oldest }) => oldest).reduce((a, b) => (a < b ? a : b)),
  };
}
