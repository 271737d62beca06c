import type { Sql } from '#surehook/postgres';
import type { Parameters } from './in-index-order';
import type { FeedWindow } from './windows';

/**
 * An item of `FROM`: the events, or those with a tag. The index of tags has no order, so all that have the tag are read
 * and sorted. Without `OFFSET 0` the planner would rather walk a whole feed in order.
 */
export function eventsWith(tag: string | undefined, parameters: Parameters): string {
  if (tag === undefined) return 'surehook.events';
  return `(SELECT * FROM surehook.events WHERE tags @> ${parameters.add([tag])} OFFSET 0)`;
}

/** Leaves out the feeds in which no event has the tag. */
export async function narrowToTag(sql: Sql, feeds: FeedWindow[], tag: string): Promise<FeedWindow[]> {
  const [found] = await sql.query<{ streams: number[] | null }>(
    'SELECT array_agg(DISTINCT stream) AS streams FROM (SELECT stream FROM surehook.events WHERE tags @> $1 OFFSET 0) e',
    [[tag]],
  );
  const streams = new Set(found!.streams);
  return feeds.filter(({ stream }) => streams.has(stream));
}
