import type { Sql } from '#surehook/postgres';
import type { FeedWindow } from './windows';

export interface FoundEvent {
  tenant_id: string;
  stream: number;
  sequence: number;
}

/** The events with this id, or with it as the producer's original. Tenants may each have one. */
export function findEvents(sql: Sql, id: string, tenantId?: string): Promise<FoundEvent[]> {
  return sql.query<FoundEvent>(
    `WITH found AS MATERIALIZED (SELECT stream, sequence FROM surehook.events WHERE id = $1 OR original_id = $1)
     SELECT tenant_id, stream, sequence FROM found JOIN surehook.streams USING (stream)
     WHERE $2::text IS NULL OR tenant_id = $2 ORDER BY stream, sequence`,
    [id, tenantId],
  );
}

/** Cuts feeds down to the events with this id: one stretch for each, in order. */
export async function narrowToEvents(sql: Sql, feeds: FeedWindow[], id: string): Promise<FeedWindow[]> {
  const byStream = new Map(feeds.map((feed) => [feed.stream, feed]));
  return (await findEvents(sql, id)).flatMap(({ stream, sequence }) => {
    const feed = byStream.get(stream);
    return feed && feed.first <= sequence && sequence <= feed.last ? { ...feed, first: sequence, last: sequence } : [];
  });
}
