import { rowSet, type Sql } from '#surehook/postgres';
import { eventsIn, firstRunsOf } from '../rules';

/** A tenant's feed, as far as somebody has seen it. */
export interface SeenFeed {
  tenant_id: string;
  above: number;
}

export interface FeedNews {
  /** Its index in the list that was asked about. */
  at: number;
  /** The feed's last sequence. After a failover or the tenant's erasure, it can be less than what was seen. */
  through: number;
  /** The endpoints that the new events were routed to. */
  endpoints: number[];
}

const SEEN = rowSet<SeenFeed>({ tenant_id: 'text', above: 'bigint' });

const NEWS = {
  name: 'feed_news',
  text: `
    SELECT at, through, ARRAY(SELECT DISTINCT d.endpoint FROM ${eventsIn('s')} e, LATERAL ${firstRunsOf('e')} d) AS endpoints
    FROM (
      SELECT seen.place - 1 AS at, seen.above, feed.stream, coalesce(feed.last_sequence, 0) AS through FROM ${SEEN.as('seen')}
      LEFT JOIN LATERAL (SELECT * FROM surehook.streams WHERE tenant_id = seen.tenant_id LIMIT 1) feed ON true
    ) s WHERE through <> above`,
};

/** Those of the feeds that no longer end where they were seen to. */
export function feedNews(sql: Sql, seen: SeenFeed[]): Promise<FeedNews[]> {
  return sql.query<FeedNews>(NEWS, SEEN.values(seen));
}
