import type { Sql } from '#surehook/postgres';
import type { Scope } from '../endpoints';
import { isOwed } from '../rules';
import type { FeedWindow } from './windows';

export interface FoundEvent {
  tenant_id: string;
  stream: number;
  sequence: number;
}

/**
 * The events with this id, or with it as the producer's original. Tenants may each have one. An endpoint's scope
 * has only those that it is owed.
 */
export function findEvents(sql: Sql, id: string, { tenantId, endpoint }: Scope = {}): Promise<FoundEvent[]> {
  return sql.query<FoundEvent>(
    `WITH found AS MATERIALIZED (SELECT stream, sequence, endpoints FROM surehook.events WHERE id = $1 OR original_id = $1)
     SELECT tenant_id, stream, found.sequence
     FROM found, LATERAL (SELECT tenant_id FROM surehook.streams WHERE stream = found.stream LIMIT 1) feed,
       LATERAL (SELECT $3::int AS endpoint, found.sequence) d
     WHERE ($2::text IS NULL OR tenant_id = $2) AND (d.endpoint IS NULL OR ${isOwed('d', 'found')})
     ORDER BY stream, found.sequence`,
    [id, tenantId, endpoint],
  );
}

/** Cuts feeds down to these events: one stretch for each, in order. */
export function narrowToEvents(feeds: FeedWindow[], events: FoundEvent[]): FeedWindow[] {
  const byStream = new Map(feeds.map((feed) => [feed.stream, feed]));
  return events.flatMap(({ stream, sequence }) => {
    const feed = byStream.get(stream);
    return feed && feed.first <= sequence && sequence <= feed.last ? { ...feed, first: sequence, last: sequence } : [];
  });
}
